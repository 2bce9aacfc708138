// Host functions, and work that does not wait for other work.
#include "emulator/cuda/runtime/streams/footprint.hpp"
#include "tests/cuda/exec.hpp"

namespace halfwarp::testing {
namespace {

bool is_at_comment(const Json& place, const std::string& comment) {
  return place_of("ordering", comment).ends_with(':' + place.at("line").dump());
}

TEST_CASE("a set of bytes gives its runs, and two lists of runs their first common byte", "[ordering]") {
  cuda::ByteSet set;
  for (const cuda::ByteRange bytes : cuda::ByteRuns{{5000, 5001}, {60, 64}, {64, 2100}, {3, 4}}) set.add(bytes);
  const cuda::ByteRuns runs = set.runs();
  CHECK(runs == cuda::ByteRuns{{3, 4}, {60, 2100}, {5000, 5001}});
  CHECK_FALSE(cuda::first_in_both(runs, {{4, 60}, {2100, 5000}}).has_value());
  CHECK(cuda::first_in_both(runs, {{0, 3}, {2100, 6000}}) == 5000U);
}

TEST_CASE("host functions come in the card's order, and any wait for one takes its time", "[ordering][long]") {
  const Executed run = execute("ordering", "waits", "--check");
  CHECK(run.out == "0.2 0.2 0.2 quick slow 42 end\n");
  CHECK(run.err.empty());
  CHECK(run.json["defects"].empty());
}

TEST_CASE("neither a host function nor a system call hides a host that has not waited", "[ordering][long]") {
  const Scratch scratch;
  const Executed run = execute("ordering", "hasty " + scratch.path("data"), "--check");
  CHECK(run.out == "3 called 4096 16384 16384\n");
  const std::array comments = {"reads past a function", "saves", "loads"};
  REQUIRE(run.json["defects"].size() == comments.size());
  for (std::size_t i = 0; i < comments.size(); ++i)
    CHECK(is_at_comment(run.json["defects"][i]["places"][1], comments.at(i)));
}

TEST_CASE("a host function that is stuck, or that is never reached, gets a warning", "[ordering][long]") {
  const Scratch scratch;
  const std::string messages = scratch.path("messages");
  run_shell("(halfwarp exec " + built_program("ordering") + " -- stuck " + messages + " 2>" + messages + ')');
  CHECK_CONTAINS(read_file(messages), place_of("ordering", "sticks") + " has not returned");
  CHECK_CONTAINS(execute("ordering", "abandoned").err, place_of("ordering", "abandons") + " has been called");
}

TEST_CASE("a query does not wait for a host function", "[ordering][long]") {
  CHECK(execute("ordering", "queried").out == "0 ready too soon\n");
}

TEST_CASE("CUDA_LAUNCH_BLOCKING makes the host wait for each launch", "[ordering][long]") {
  const std::string command = "halfwarp exec " + built_program("ordering") + " -- blocking";
  CHECK(run_shell(command).out == "cudaErrorNotReady\n");
  CHECK(run_shell("export CUDA_LAUNCH_BLOCKING=1; " + command).out == "cudaSuccess\n");
}

TEST_CASE("--check finds a missing wait between streams, with both places", "[ordering][long]") {
  const Executed run = execute("ordering", "races", "--check");
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.report, "the memset does not wait for the kernel add");
  CHECK_CONTAINS(run.report, "race between streams on byte 124 of");
  CHECK_CONTAINS(run.report, "race between a graph's branches");
  const std::array comments = {"produces", "consumes", "reads",      "clears",
                               "computes", "fetches",  "one branch", "another branch"};
  REQUIRE(run.json["defects"].size() == comments.size() / 2);
  for (std::size_t i = 0; i < comments.size(); ++i)
    CHECK(is_at_comment(run.json["defects"][i / 2]["places"][i % 2], comments.at(i)));
}

TEST_CASE("streams may share a buffer in any pattern, and may be ordered in any way", "[ordering][long]") {
  CHECK_CONTAINS(execute("ordering", "orderly", "--check").report, "checks: 0 errors, 0 warnings");
}

TEST_CASE("a launch's priority comes before its stream's", "[ordering][long]") {
  const Json work =
      execute("ordering", "urgent", "--set clusters=1 --set sms_per_cluster=2").json.at("timeline").at("work");
  REQUIRE(work.size() == 4);
  CHECK(work[3]["end"] < work[1]["end"]);
}

TEST_CASE("a graph's nodes can be read back and changed, and a program can have a pool", "[ordering][long]") {
  CHECK(execute("ordering", "nodes").out == "6 8 2 cudaSuccess cudaErrorInvalidValue\n");
}

TEST_CASE("a default stream for each thread in only some files gets a warning", "[ordering][long]") {
  const Scratch scratch;
  write_file(scratch.path("own.cu"), "void wait() { cudaStreamSynchronize(0); }\n");
  write_file(scratch.path("main.cu"), "int main() { return cudaStreamSynchronize(0); }\n");
  run_shell("halfwarp cc --default-stream per-thread -c " + scratch.path("own.cu") + " -o " + scratch.path("own.o"));
  CHECK_CONTAINS(run_shell("halfwarp exec " + scratch.path("main.cu") + ' ' + scratch.path("own.o")).err,
                 "only some files were built with --default-stream per-thread");
}

}  // namespace
}  // namespace halfwarp::testing
