// Defined here, and not inline, so that their type information is hidden with the rest of the loader.
#include <cuda_pathfinder/cuda_pathfinder.hpp>

namespace cuda_pathfinder {

Error::Error(Code code, const std::string& message) : std::runtime_error(message), code_(code) {}
Error::Error(const Error& other) noexcept = default;
Error& Error::operator=(const Error& other) noexcept = default;
Error::~Error() = default;

UnknownNameError::UnknownNameError(const std::string& message) : Error(Code::unknown_name, message) {}
UnknownNameError::~UnknownNameError() = default;
NotFoundError::NotFoundError(const std::string& message) : Error(Code::not_found, message) {}
NotFoundError::~NotFoundError() = default;
WrongMajorError::WrongMajorError(const std::string& message) : Error(Code::wrong_major, message) {}
WrongMajorError::~WrongMajorError() = default;
LoadError::LoadError(const std::string& message) : Error(Code::load_failed, message) {}
LoadError::~LoadError() = default;
SymbolError::SymbolError(const std::string& message) : Error(Code::missing_symbol, message) {}
SymbolError::~SymbolError() = default;

} // namespace cuda_pathfinder
