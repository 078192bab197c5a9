// calls <verb> <name> [<verb> <name>]...: calls the loader, and prints each answer on a line.
#include <cuda_pathfinder/cuda_pathfinder.hpp>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace {

using namespace cuda_pathfinder;

std::string describe(const LocatedLibrary& library) {
  return library.path.generic_u8string() + " " + library.version + " " + library.found_via +
         (library.was_already_loaded ? " already" : "");
}

std::string describe(const std::optional<std::filesystem::path>& path) {
  return path ? path->generic_u8string() : "nothing";
}

std::string load_from_threads(const std::string& name) {
  std::vector<const LoadedLibrary*> results(16);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (auto& result : results) {
    threads.emplace_back([&] {
      try_load_library("cutensor");
      locate_library("nvrtc");
      find_header_directory("profiler");
      load_library("cudart");
      result = &load_library(name);
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  return std::count(results.begin(), results.end(), results[0]) == 16 ? describe(*results[0]) : "the threads differ";
}

std::string answer(const std::string& verb, const std::string& name) {
  if (verb == "open") {
#ifdef _WIN32
    return LoadLibraryW(std::filesystem::u8path(name).make_preferred().c_str()) != nullptr ? "ok" : "failed";
#else
    return dlopen(name.c_str(), RTLD_NOW) != nullptr ? "ok" : "failed";
#endif
  }
  if (verb == "time") {
    const auto start = std::chrono::steady_clock::now();
    locate_library(name);
    return std::to_string(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  if (verb == "major") {
    return std::to_string(cuda_major());
  }
  if (verb == "symbol") {
    return load_library("cudart").symbol<void()>(name) != nullptr ? "ok" : "null";
  }
  if (verb == "load" || verb == "locate") {
    return describe(verb == "load" ? load_library(name) : locate_library(name));
  }
  if (verb == "header" || verb == "static") {
    return describe(verb == "header" ? find_header_directory(name) : find_static_library(name));
  }
  return verb == "threads" ? load_from_threads(name)
                           : describe(verb == "tool" ? find_tool(name) : find_bitcode_library(name));
}

} // namespace

int main(int count, char** values) {
  for (int index = 1; index + 1 < count; index += 2) {
    std::string text;
    try {
      text = answer(values[index], values[index + 1]);
    } catch (const UnknownNameError& error) {
      text = std::string("UnknownNameError ") + error.what();
    } catch (const Error& error) {
      text = "Error " + std::to_string(static_cast<int>(error.code())) + " " + error.what();
    }
    std::cout << values[index] << ' ' << values[index + 1] << ": " << text << '\n';
  }
}
