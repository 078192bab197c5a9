// Also a child for the tests of child processes, so that they need no shell.
#if CATCH2_MAJOR >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "platform/console.hpp"
#include "platform/process.hpp"

#include <cstdio>
#include <cstdlib>
#include <thread>

namespace {

using namespace cuda_pathfinder::core;

int act(const Strings& arguments) {
  const std::string& role = arguments.at(1);
  if (role == "hang") {
    std::this_thread::sleep_for(std::chrono::hours(1));
  } else if (role == "abort") {
    std::abort();
  }
  const std::string text =
      role == "flood" ? std::string(1U << 20U, 'x') : join(arguments, "|") + "|" + this_machine().variable("GIVEN");
  for (bool again = true; again; again = role == "flood") {
    static_cast<void>(std::fputs(text.c_str(), stdout));
  }
  return role == "fail" ? 3 : 0;
}

} // namespace

int main(int count, char** values) {
  const Strings arguments = program_arguments(count, values);
  return !arguments.empty() && arguments[0] == "--child" ? act(arguments) : Catch::Session().run(count, values);
}
