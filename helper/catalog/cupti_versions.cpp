#include "catalog/cupti_versions.hpp"

namespace cuda_pathfinder::core {
namespace {

struct CuptiRelease {
  Version cupti;
  Version cuda;
};

Version cuda_release_in(const std::vector<CuptiRelease>& table, const Version& cupti) {
  for (const CuptiRelease& row : table) {
    if (row.cupti == cupti) {
      return row.cuda;
    }
  }
  return {};
}

} // namespace

Version release_of_cupti_api(int api_version) {
  // Since CUDA 13 the number spells the release: 130201 is CUDA 13.2.
  if (api_version >= 130000) {
    return {api_version / 10000, api_version / 100 % 100};
  }
  // The numbers 15, 17 and 19 each cover several minors. 18 covers CUDA 11.8 to 12.1, so it tells nothing.
  const std::vector<CuptiRelease> table = {
      {{13}, {11, 0}}, {{14}, {11, 1}}, {{15}, {11}},    {{16}, {11, 5}}, {{17}, {11}},
      {{19}, {12}},    {{20}, {12, 2}}, {{21}, {12, 3}}, {{22}, {12, 4}}, {{23}, {12, 5}},
      {{24}, {12, 6}}, {{26}, {12, 8}}, {{27}, {12, 9}}, {{28}, {12, 9}},
  };
  return cuda_release_in(table, {api_version});
}

Version release_of_cupti_file(const Version& file_version) {
  const std::vector<CuptiRelease> table = {
      {{2020, 1}, {11, 0}}, {{2020, 2}, {11, 1}}, {{2020, 3}, {11, 2}}, {{2021, 1}, {11, 3}}, {{2021, 2}, {11, 4}},
      {{2021, 3}, {11, 5}}, {{2022, 1}, {11, 6}}, {{2022, 2}, {11, 7}}, {{2022, 3}, {11, 8}}, {{2022, 4}, {12, 0}},
      {{2023, 1}, {12, 1}}, {{2023, 2}, {12, 2}}, {{2023, 3}, {12, 3}}, {{2024, 1}, {12, 4}}, {{2024, 2}, {12, 5}},
      {{2024, 3}, {12, 6}}, {{2025, 1}, {12, 8}}, {{2025, 2}, {12, 9}}, {{2025, 3}, {13, 0}}, {{2025, 4}, {13, 1}},
      {{2026, 1}, {13, 2}}, {{2026, 2}, {13, 3}}, {{2026, 3}, {13, 4}},
  };
  return cuda_release_in(table, file_version.release());
}

} // namespace cuda_pathfinder::core
