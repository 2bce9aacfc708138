// What a wrong program is told, and how each way to end shows in the exit status and the JSON.
#include "tests/cuda/exec.hpp"

namespace halfwarp::testing {
namespace {

std::string at(const std::string& comment) { return place_of("mistakes", comment); }

TEST_CASE("a fault has a plain message, and turns status 0 into 1", "[exec][long]") {
  const std::string buffer = "the 256 bytes allocated at " + at("the allocation");
  const std::pair<std::string, std::string> cases[] = {
      {"host_pointer", at("the access") + ": argument 'in' is a host pointer"},
      {"host_pointer", "in launch 1 at " + at("the launch")},
      {"heap_pointer", "argument 'in' is a host pointer"},
      {"null_pointer", "argument 'in' is a null pointer"},
      {"device_pointer", at("the read") + ": host code uses a device pointer, to " + buffer},
      {"device_pointer_in_thread", "host code uses a device pointer"},
      {"device_pointer_to_free", "as free and delete do; these are freed by cudaFree"},
      {"freed_in_kernel", "use after free: the kernel uses " + buffer + " and freed at " + at("the release")},
      {"freed_on_host", "use after free: host code uses the 256 bytes"},
      {"overrun", "load at in[64]; in has 64 elements"},
      {"overrun", "'in' is " + buffer},
      {"shared_overrun", "store at tile[32]; tile has 32 elements"},
      {"null_in_table", "at address 0x0, which is in no buffer"},
      {"assertion", "assertion 'value == 0' failed"}};
  for (const auto& [scenario, message] : cases) {
    const Executed run = execute("mistakes", scenario);
    CAPTURE(scenario);
    CHECK_CONTAINS(run.err, message);
    CHECK_CONTAINS(run.report, "what went wrong");
    CHECK(run.out.starts_with("started\n"));
    CHECK(run.status == 1);
    CHECK(run.json["status"] == "fault");
  }
  CHECK_CONTAINS(execute("mistakes", "overrun").report, "halfwarp: 2 launches on hopper (1 did not finish)");
  CHECK(execute("mistakes", "null_pointer 7").status == 7);
  CHECK(execute("mistakes", "null_pointer 256").status == 1);
  CHECK(execute("mistakes", "assertion").out == "started\ncudaErrorAssert\n");

  const Executed reset = execute("mistakes", "reset");
  CHECK(reset.out == "started\ncudaSuccess\n");
  CHECK(reset.status == 1);

  const Executed endless = execute("mistakes", "endless_kernel", "--max-cycles 5000");
  CHECK(endless.out == "started\ncudaErrorLaunchTimeout\n");
  CHECK(endless.json["status"] == "timeout");
}

TEST_CASE("a first launch that faults is counted, and its line is found under /usr too", "[exec][long]") {
  const Scratch scratch;
  // Any text that every system has there can stand for an installed example.
  const Output run = run_shell("halfwarp exec " + scratch.write("first.cu", R"(
__global__ void fill(int* out) { *out = 1; }
#line 2 "/usr/bin/ldd"
int main() { fill<<<1, 1>>>(nullptr); }
)"));
  CHECK_CONTAINS(run.err, "halfwarp: 1 launch on hopper (1 did not finish)");
  CHECK_CONTAINS(run.err, "usr/bin/ldd:2");
}

TEST_CASE("like launches on two branches keep their lines, and a checked fault has its page", "[exec][long]") {
  const Scratch scratch;
  const std::string source = scratch.write("either.cu", R"(__global__ void fill(int* out) { *out = 1; }
int main(int words, char**) {
  if (words == 1)
    fill<<<1, 32>>>(nullptr);
  else
    fill<<<2, 64>>>(nullptr);
})");
  CHECK_CONTAINS(run_shell("halfwarp exec " + source).err, "either.cu:4");
  CHECK_CONTAINS(run_shell("halfwarp exec " + source + " -- more").err, "either.cu:6");
  CHECK(run_shell("halfwarp exec --check --html " + scratch.path("page.html") + ' ' + source).status == 1);
  CHECK_CONTAINS(read_file(scratch.path("page.html")), "null pointer");
}

TEST_CASE("a call that fails is reported once a line, and leaves the status to the program", "[exec][long]") {
  const std::tuple<std::string, std::string, int> cases[] = {
      {"long_copy", at("the copy") + ": cudaMemcpy: 256 bytes from byte 4 overrun the destination", 1},
      {"short_malloc", "256 bytes overrun the destination, which is at most 72 from the host's malloc", 1},
      {"short_new", "256 bytes overrun the destination", 1},
      {"short_realloc", "256 bytes overrun the destination", 1},
      {"short_large_malloc", "1572864 bytes overrun the destination", 1},
      {"swapped_copy", "the destination comes first", 1},
      {"freed_in_copy", "use after free: the source", 1},
      {"freed_twice", "cudaFree: freed twice", 1},
      {"freed_often", "cudaFree: freed twice", 5000},
      {"large_block", at("the refusal") + ": copy<<<1, 1024>>> did not run", 3}};
  for (const auto& [scenario, message, count] : cases) {
    const Executed run = execute("mistakes", scenario, "--gpu gt200");
    CAPTURE(scenario, run.err);
    CHECK(times_in(run.err, message) == 1);
    CHECK_CONTAINS(run.report, message);
    CHECK(run.status == 0);
    CHECK(run.json["failed_calls"].at(0)["count"] == count);
  }
  CHECK_CONTAINS(execute("mistakes", "large_block", "--gpu gt200").err,
                 "presets that can: a100, fermi, gtx1080, hopper");

  const Executed reading = execute("mistakes", "short_source");
  CHECK_CONTAINS(reading.err, "256 bytes overrun the source");
  CHECK(reading.json["copies"]["to_device"]["calls"] == 2);
}

TEST_CASE("a copy that fits is never blamed, whoever allocated and freed there before", "[exec][long]") {
  const Executed run = execute("host_blocks", "");
  CHECK(run.out == "0 dirty\n0 refused, 4 caught\n");
  CHECK(run.json["failed_calls"].size() == 1);
}

TEST_CASE("--check finds races, and memory that no copy reached", "[exec][long]") {
  const std::pair<std::string, std::string> cases[] = {{"race", "race on words["},
                                                       {"half_copied", "in[32] is read before anything writes it"}};
  for (const auto& [scenario, message] : cases) {
    const Executed run = execute("mistakes", scenario, "--check");
    CHECK_CONTAINS(run.report, message);
    CHECK(run.out == "started\ncudaSuccess\n");
    CHECK(run.status == 1);
    CHECK(run.json["status"] == "check");
    CHECK(run.json["exit_status"] == 0);
    CHECK(execute("mistakes", scenario).status == 0);
  }
  CHECK(execute("mistakes", "whole_copied", "--check").status == 0);
}

TEST_CASE("--check warns of a copy of memory that nothing has written", "[exec][long]") {
  const Executed run = execute("mistakes", "unwritten_copy", "--check");
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.report, "a copy reads 128 bytes that nothing has written, from byte 128 of the 256 bytes");
  const Json& defect = run.json["defects"].at(0);
  CHECK(defect["kind"] == "unwritten_copy");
  CHECK(at("the copy back").ends_with(':' + defect["places"][0]["line"].dump()));
  CHECK(execute("mistakes", "written_copy", "--check").json["defects"].empty());
}

TEST_CASE("a wait for managed memory is endless only if the host has no other thread", "[exec][long]") {
  CHECK_CONTAINS(execute("mistakes", "nobody_raises_flag").err, "can never end: it waits for a change to flag[0]");
  CHECK(execute("mistakes", "host_raises_flag").err.find("never") == std::string::npos);
}

TEST_CASE("there is one JSON document however the program ends", "[exec][long]") {
  const std::tuple<std::string, int, std::string, std::string> cases[] = {
      {"crash", 139, "fault", at("the crash") + ": host code crashed: Segmentation fault"},
      {"abort", 134, "fault", "host code crashed: Aborted"},
      {"_exit", 3, "failed", "there is no report"},
      {"killed", 137, "failed", "ended with 'Killed'"}};
  for (const auto& [scenario, status, name, message] : cases) {
    const Output run = run_shell("halfwarp exec " + built_program("mistakes") + " --json - -- " + scenario);
    const Json json = Json::parse(run.out);
    CAPTURE(scenario);
    CHECK(run.status == status);
    CHECK(json["exit_status"] == status);
    CHECK(json["status"] == name);
    CHECK_CONTAINS(json["error"].get<std::string>(), message);
    CHECK_CONTAINS(run.err, message);
    if (name == "fault") CHECK(json["launches"].size() == 1);
  }
}

TEST_CASE("Ctrl-C and a time limit stop the program wherever it is, and it still reports", "[exec][long]") {
  const std::pair<std::string, int> signals[] = {{"INT", 130}, {"TERM", 143}};
  for (const char* scenario : {"endless_kernel", "endless_launches", "endless_host"}) {
    for (const auto& [signal, status] : signals) {
      const Scratch scratch;
      // The signal is sent once the program has printed a line. A test in the background has Ctrl-C ignored.
      scratch.write("start", "echo $$ >pid; exec env --default-signal halfwarp exec " + built_program("mistakes") +
                                 " --max-cycles 1e12 --json json -- " + scenario);
      const Output run = run_shell("cd " + scratch.path("") + "; { sh start; echo $?; } | { read line; kill -" +
                                   signal + " $(cat pid); cat; }");
      CAPTURE(scenario, signal);
      CHECK(run.out == std::to_string(status) + '\n');
      CHECK_CONTAINS(run.err, "copy on hopper");
      CHECK(Json::parse(read_file(scratch.path("json")))["status"] == "interrupted");
    }
  }
}

TEST_CASE("what a program has printed when a signal stops it is written once", "[exec][long]") {
  const std::string command = "halfwarp exec " + built_program("mistakes") + " -- ";
  CHECK(run_shell(command + "stopped_before_flush").out == "started\n");
  CHECK(run_shell(command + "stopped_in_flush").out == "started\nonce\n");
}

}  // namespace
}  // namespace halfwarp::testing
