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

} // namespace

TEST_CASE("a child gets its arguments and variables whole") {
  const ChildResult result = child({"echo", "C:\\a b\\", "", "q\"q", "日本"});
  CHECK(result.failure.empty());
  CHECK(result.output == "--child|echo|C:\\a b\\||q\"q|日本|é");
}

TEST_CASE("each way for a child to fail is named") {
  CHECK(child({"fail"}).failure == "exited with status 3");
  CHECK(child({"hang"}, 300).failure == "gave no answer within 300 ms");
  CHECK(child({"flood"}).failure == "printed more than 16 MiB");
  CHECK(child({"abort"}).failure == (this_machine().host.windows() ? "exited with status 3" : "crashed with signal 6"));
  CHECK_THAT(child_runner(std::chrono::seconds(5))({"/no/such/program"}, {}).failure, has_text("could not be started"));
}
