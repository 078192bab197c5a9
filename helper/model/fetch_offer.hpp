// The words in which a message offers to fetch what is missing.
#pragma once

namespace cuda_pathfinder::core {

enum class FetchOffer { none, cmake_option, command_line_flag };

} // namespace cuda_pathfinder::core
