// The released declarations of the loader. Overloads, members and error codes may be added.
#include <cuda_pathfinder/cuda_pathfinder.hpp>

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace {

using cuda_pathfinder::Error;
using cuda_pathfinder::LoadedLibrary;
using cuda_pathfinder::LoadResult;
using cuda_pathfinder::LocatedLibrary;
using Path = std::filesystem::path;

/// Compiles only where the function, or one of its overloads, has this signature.
template <class Signature> constexpr bool has_signature(Signature* /*function*/) { return true; }

/// The same for a member function.
template <class Class, class Signature> constexpr bool has_member_signature(Signature Class::* /*function*/) {
  return true;
}

// Functions
static_assert(has_signature<const LoadedLibrary&(std::string_view)>(&cuda_pathfinder::load_library));
static_assert(has_signature<LoadResult(std::string_view) noexcept>(&cuda_pathfinder::try_load_library));
static_assert(has_signature<const LocatedLibrary&(std::string_view)>(&cuda_pathfinder::locate_library));
static_assert(has_signature<std::optional<Path>(std::string_view)>(&cuda_pathfinder::find_header_directory));
static_assert(has_signature<std::vector<Path>(std::string_view)>(&cuda_pathfinder::find_include_directories));
static_assert(has_signature<std::optional<Path>(std::string_view)>(&cuda_pathfinder::find_static_library));
static_assert(has_signature<std::optional<Path>(std::string_view)>(&cuda_pathfinder::find_bitcode_library));
static_assert(has_signature<std::optional<Path>(std::string_view)>(&cuda_pathfinder::find_tool));

// LocatedLibrary
static_assert(std::is_same_v<decltype(LocatedLibrary::name), std::string>);
static_assert(std::is_same_v<decltype(LocatedLibrary::path), Path>);
static_assert(std::is_same_v<decltype(LocatedLibrary::found_via), std::string>);
static_assert(std::is_same_v<decltype(LocatedLibrary::version), std::string>);
static_assert(std::is_same_v<decltype(LocatedLibrary::was_already_loaded), bool>);
static_assert(std::is_default_constructible_v<LocatedLibrary> && std::is_copy_constructible_v<LocatedLibrary>);

// LoadedLibrary
using Function = int(int*);
static_assert(std::is_convertible_v<const LoadedLibrary*, const LocatedLibrary*>);
static_assert(std::is_same_v<decltype(LoadedLibrary::handle), void*>);
static_assert(std::is_default_constructible_v<LoadedLibrary> && std::is_copy_constructible_v<LoadedLibrary>);
static_assert(has_member_signature<LoadedLibrary, Function*(std::string_view) const>(&LoadedLibrary::symbol<Function>));
static_assert(
    has_member_signature<LoadedLibrary, Function*(std::string_view) const>(&LoadedLibrary::try_symbol<Function>));

// LoadResult
static_assert(std::is_same_v<decltype(LoadResult::library), const LoadedLibrary*>);
static_assert(std::is_same_v<decltype(LoadResult::error), const Error*>);
static_assert(std::is_nothrow_constructible_v<bool, const LoadResult&> && !std::is_convertible_v<LoadResult, bool>);
static_assert(has_member_signature<LoadResult, const LoadedLibrary*() const noexcept>(&LoadResult::operator->));

// Error
static_assert(std::is_convertible_v<const Error*, const std::runtime_error*>);
static_assert(std::is_constructible_v<Error, Error::Code, const std::string&>);
static_assert(std::is_nothrow_copy_constructible_v<Error> && std::is_nothrow_copy_assignable_v<Error>);
static_assert(has_member_signature<Error, Error::Code() const noexcept>(&Error::code));

static_assert(static_cast<int>(Error::Code::unknown_name) == 0);
static_assert(static_cast<int>(Error::Code::not_found) == 1);
static_assert(static_cast<int>(Error::Code::wrong_major) == 2);
static_assert(static_cast<int>(Error::Code::load_failed) == 3);
static_assert(static_cast<int>(Error::Code::missing_symbol) == 4);

template <class Type>
constexpr bool is_error_type =
    std::is_convertible_v<const Type*, const Error*> && std::is_constructible_v<Type, const std::string&>;

static_assert(is_error_type<cuda_pathfinder::UnknownNameError>);
static_assert(is_error_type<cuda_pathfinder::NotFoundError>);
static_assert(is_error_type<cuda_pathfinder::WrongMajorError>);
static_assert(is_error_type<cuda_pathfinder::LoadError>);
static_assert(is_error_type<cuda_pathfinder::SymbolError>);

} // namespace
