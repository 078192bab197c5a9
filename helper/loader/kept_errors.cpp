#include "loader/kept_errors.hpp"

#include "loader/kept_list.hpp"

namespace cuda_pathfinder::run_time {

const Error& keep_error(const std::exception& error) {
  static KeptList<Error> errors;
  const auto* own = dynamic_cast<const Error*>(&error);
  return errors.add_unless_any(Error(own != nullptr ? own->code() : Error::Code::load_failed, error.what()),
                               [&](const Error& kept) { return std::string_view(kept.what()) == error.what(); });
}

} // namespace cuda_pathfinder::run_time
