// calls <function> <argument> [<function> <argument>]...
//
// Calls each of the loader's functions that is named, and prints what it gives as lines of the form <name>=<value>.
// `dlopen <file>` loads a file without the loader, and `list_loaded <text>` prints the loaded files with that in their
// path.
#include <cuda_pathfinder/cuda_pathfinder.hpp>
#include <nvrtc.h>

#include <dlfcn.h>
#include <iostream>
#include <link.h>

namespace {

using cuda_pathfinder::Error;

void print_library(const cuda_pathfinder::LocatedLibrary& library) {
  std::cout << "name=" << library.name << '\n';
  std::cout << "path=" << library.path.string() << '\n';
  std::cout << "found_via=" << library.found_via << '\n';
  std::cout << "version=" << library.version << '\n';
  std::cout << "was_already_loaded=" << library.was_already_loaded << '\n';
}

void print_path(const std::optional<std::filesystem::path>& path) {
  std::cout << "path=" << path.value_or("none").string() << '\n';
}

const char* code_name(Error::Code code) {
  switch (code) {
  case Error::Code::unknown_name:
    return "unknown_name";
  case Error::Code::not_found:
    return "not_found";
  case Error::Code::wrong_major:
    return "wrong_major";
  case Error::Code::load_failed:
    return "load_failed";
  case Error::Code::missing_symbol:
    return "missing_symbol";
  default:
    return "another code";
  }
}

void print_error(const Error& error) {
  std::cout << "code=" << code_name(error.code()) << '\n';
  std::cout << "what=" << error.what() << '\n';
}

void print_thrown(const char* type, const Error& error) {
  std::cout << "thrown=" << type << '\n';
  print_error(error);
}

void print_result(const cuda_pathfinder::LoadResult& result) {
  if (result && result.error == nullptr && result->handle != nullptr) {
    print_library(*result.library);
  } else if (!result && result.library == nullptr && result.error != nullptr) {
    print_error(*result.error);
  } else {
    throw std::logic_error("A LoadResult must hold either a library or an error.");
  }
}

void print_nvrtc_version(decltype(nvrtcVersion)* get_version) {
  int major = 0;
  int minor = 0;
  if (get_version != nullptr && get_version(&major, &minor) == NVRTC_SUCCESS) {
    std::cout << "nvrtc_version=" << major << '.' << minor << '\n';
  } else {
    std::cout << "nvrtc_version=none\n";
  }
}

int print_loaded_file(dl_phdr_info* library, size_t /*size*/, void* text) {
  if (std::string(library->dlpi_name).find(*static_cast<std::string*>(text)) != std::string::npos) {
    std::cout << "loaded: " << library->dlpi_name << '\n';
  }
  return 0;
}

void call(const std::string& function, const std::string& argument) {
  if (function == "load_library") {
    const cuda_pathfinder::LoadedLibrary& library = cuda_pathfinder::load_library(argument);
    print_library(library);
    std::cout << "has_handle=" << (library.handle != nullptr) << '\n';
  } else if (function == "try_load_library") {
    print_result(cuda_pathfinder::try_load_library(argument));
  } else if (function == "locate_library") {
    print_library(cuda_pathfinder::locate_library(argument));
  } else if (function == "symbol") {
    print_nvrtc_version(cuda_pathfinder::load_library("nvrtc").symbol<decltype(nvrtcVersion)>(argument));
  } else if (function == "try_symbol") {
    print_nvrtc_version(cuda_pathfinder::load_library("nvrtc").try_symbol<decltype(nvrtcVersion)>(argument));
  } else if (function == "find_header_directory") {
    print_path(cuda_pathfinder::find_header_directory(argument));
  } else if (function == "find_include_directories") {
    for (const std::filesystem::path& directory : cuda_pathfinder::find_include_directories(argument)) {
      print_path(directory);
    }
  } else if (function == "find_static_library") {
    print_path(cuda_pathfinder::find_static_library(argument));
  } else if (function == "find_bitcode_library") {
    print_path(cuda_pathfinder::find_bitcode_library(argument));
  } else if (function == "find_tool") {
    print_path(cuda_pathfinder::find_tool(argument));
  } else if (function == "dlopen") {
    if (dlopen(argument.c_str(), RTLD_NOW) == nullptr) {
      throw std::runtime_error("Cannot open " + argument);
    }
  } else if (function == "list_loaded") {
    std::string text = argument;
    dl_iterate_phdr(print_loaded_file, &text);
  } else {
    throw std::invalid_argument("Unknown function " + function);
  }
}

} // namespace

int main(int count, char** arguments) {
  std::cout << std::boolalpha;
  try {
    for (int index = 1; index + 1 < count; index += 2) {
      call(arguments[index], arguments[index + 1]);
    }
  } catch (const cuda_pathfinder::UnknownNameError& error) {
    print_thrown("UnknownNameError", error);
  } catch (const cuda_pathfinder::NotFoundError& error) {
    print_thrown("NotFoundError", error);
  } catch (const cuda_pathfinder::WrongMajorError& error) {
    print_thrown("WrongMajorError", error);
  } catch (const cuda_pathfinder::LoadError& error) {
    print_thrown("LoadError", error);
  } catch (const cuda_pathfinder::SymbolError& error) {
    print_thrown("SymbolError", error);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
