#include "platform/child_process.hpp"
#include "platform/process.hpp"
#include "support/catch.hpp"

using namespace cuda_pathfinder::core;

namespace {

ChildResult child(Strings arguments, int limit = 60000) {
  arguments.insert(arguments.begin(), {own_module(), "--child"});
  Variables variables = this_machine().variables;
  variables["GIVEN"] = "é";
  return child_runner(std::chrono::milliseconds(limit))(arguments, variables);
}

std::string failure_of(const ChildResult& result) { return result.failure.value().what; }

} // namespace

TEST_CASE("a child gets its arguments and variables whole") {
  const ChildResult result = child({"echo", "C:\\a b\\", "", "q\"q", "日本"});
  CHECK_FALSE(result.failure);
  CHECK(result.output == "--child|echo|C:\\a b\\||q\"q|日本|é");
}

TEST_CASE("each way for a child to fail is named") {
  CHECK(failure_of(child({"fail"})) == "exited with status 3");
  CHECK(failure_of(child({"hang"}, 300)) == "gave no answer within 300 ms");
  CHECK(failure_of(child({"flood"})) == "printed more than 16 MiB");
  CHECK(failure_of(child({"abort"})) ==
        (this_machine().host.windows() ? "exited with status 3" : "crashed with signal 6"));
  CHECK_THAT(failure_of(child_runner(std::chrono::seconds(5))({"/no/such/program"}, {})),
             has_text("could not be started"));
}

TEST_CASE("a build tool gets its arguments whole, and its status is passed on") {
  const ChildResult result =
      run_build_tool({own_module(), "--child", "fail", "/a", "b c\\", "q\"q"}, KeptOutput::standard_output);
  CHECK(result.output == "--child|fail|/a|b c\\|q\"q|");
  CHECK(failure_of(result) == "exited with status 3");
  CHECK_THAT(failure_of(run_build_tool({"no-such-compiler"}, KeptOutput::none)), has_text("could not be started"));
}
