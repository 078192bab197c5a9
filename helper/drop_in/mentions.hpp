// Which of NVIDIA's components a text names. A name too many costs a download; one too few fails a build.
#pragma once

#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// The component that has a header, as it is written in an #include. Null if none is likely to.
const Component* component_with_header(std::string_view header);

/// The headers that a C, C++ or CUDA source includes, each with its opening quote or bracket.
Strings includes_in_source(std::string_view text);

/// The file names of NVIDIA's shared libraries with which a source's strings start, apart from the driver's.
Strings libraries_in_strings(std::string_view text);

/// The components that a build script or a command names in any usual way, as in `-lcublas`, `CUDA::cublas` or
/// `WITH_CUBLAS`. If it asks for the static library of one, `<name>_static` is among them too.
Strings components_in_script(std::string_view text);

} // namespace cuda_pathfinder::core
