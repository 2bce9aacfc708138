#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "emulator/cli/common/interrupt_guard.hpp"
#include "emulator/grader/forked_tasks.hpp"
#include "emulator/support/files.hpp"
#include "emulator/support/plain_text.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/recorded_launch.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

const std::string kWritesSeven = ".kernel seven(out: u32*)\nst.global.u32 out[%tid.x], 7\n";
const std::string kWritesForEver =
    ".kernel seven(out: u32*)\n.reg v: u32\nagain:\nadd.u32 v, v, 1\nst.global.u32 out[0], v\nbra again\n";

/// An assignment, and a folder `class` beside it.
class Classroom : public Scratch {
 public:
  explicit Classroom(const std::string& more = "max_cycles: 5000\n") {
    write("answer.asm", kWritesSeven);
    write("e.yaml", more +
                        "buffers: {out: empty:u32:2}\nlaunches: [{kernel: seven, block: 2}]\n"
                        "expect: {out: {reference: answer.asm}}\n"
                        "cases: {'=a': {points: 1.5}, b: {limits: {global.stores.requests: reference}}}");
  }

  void hand_in(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories(std::filesystem::path(path("class/" + name)).parent_path());
    write("class/" + name, content);
  }

  std::string command(const std::string& submissions = "class") const {
    return "grade " + path("e.yaml") + ' ' + path(submissions);
  }
};

/// "name score" for each, or "name -" if it was not graded.
std::vector<std::string> class_scores(const std::string& json) {
  const Json results = Json::parse(json);
  std::vector<std::string> scores;
  for (const Json& row : results["submissions"])
    scores.push_back(row["name"].get<std::string>() + ' ' +
                     (row["graded"] ? fmt::format("{}", row["score"].get<double>()) : "-"));
  return scores;
}

TEST_CASE("a class is files and folders, as students hand them in", "[grade]") {
  const Classroom room;
  room.hand_in("1/k.asm", kWritesSeven);
  room.hand_in("1/__MACOSX/k.asm", "");
  room.hand_in("1/notes.txt", "");
  room.hand_in("2 b/src/k.ASM", "\xEF\xBB\xBF" + replace_all(kWritesSeven, "\n", "\r\n"));
  room.hand_in("2 b/other.asm", ".kernel other()");
  room.hand_in("3/k.asm", kWritesSeven);
  room.hand_in("3/old.asm", kWritesSeven);
  room.hand_in("4/k.zip", "PK");
  room.hand_in("empty.asm", "");
  room.hand_in("hangs.asm", kWritesForEver);
  room.hand_in("junk.asm", std::string("\x7f\0\xff\1", 4));
  room.hand_in("twice.asm", kWritesSeven + "st.global.u32 out[%tid.x], 7");
  room.hand_in("work.pdf", "");
  room.hand_in(".DS_Store", "");
  const Output output = run_command(room.command() + " --json -");
  CHECK(output.status == 0);
  CHECK(class_scores(output.out) == std::vector<std::string>{"1 2.5", "2 b 2.5", "3 0", "4 0", "empty.asm 0",
                                                             "hangs.asm 0", "junk.asm 0", "twice.asm 1.5",
                                                             "work.pdf 0"});
  CHECK_CONTAINS(output.out, "several files could be the one to grade: k.asm, old.asm");
  CHECK_CONTAINS(output.out, "here, only k.zip");
  CHECK(run_command(room.command() + " --json - -j 1").out == output.out);

  CHECK(class_scores(run_command(room.command("class/1/k.asm") + ' ' + room.path("class/3/k.asm") + " --json -").out) ==
        std::vector<std::string>{"1/k.asm 2.5", "3/k.asm 2.5"});
  room.write("e.yaml", "submission: K.asm\n" + read_file(room.path("e.yaml")));
  CHECK(class_scores(run_command(room.command("class/3/") + " --one --json -").out) ==
        std::vector<std::string>{"3 2.5"});
}

TEST_CASE("names and reasons stay text in the CSV and in Gradescope's results", "[grade]") {
  const Classroom room;
  room.hand_in("007/k.asm", kWritesSeven);
  room.hand_in("=1+\"1\",\n.asm", kWritesSeven + "st.global.u32 out[%tid.x], 7");
  const std::string flags = " --csv " + room.path("class/grades.csv") + " --gradescope " + room.path("class/results");
  CHECK(run_command(room.command() + flags).status == 0);
  CHECK(run_command(room.command() + flags).status == 0);  // its own outputs are no submissions
  CHECK(read_file(room.path("class/grades.csv")) ==
        "submission,score,out_of,status,'=a,b,reason,warning\n"
        "'007,2.5,2.5,graded,1.5,1,,\n"
        "\"'=1+\"\"1\"\",?.asm\",1.5,2.5,graded,1.5,0,"
        "\"b: e.yaml:5: global.stores.requests is 2, and must be at most 1; the reference's is 1\",\n");
  const Json results = Json::parse(read_file(room.path("class/results/007/results.json")));
  CHECK(results["score"] == 2.5);
  CHECK(results["tests"][0] == Json{{"name", "=a"},
                                    {"score", 1.5},
                                    {"max_score", 1.5},
                                    {"status", "passed"},
                                    {"output", ""},
                                    {"visibility", "visible"}});
  for (const char* key : {"output_format", "test_output_format", "test_name_format"}) CHECK(results[key] == "text");
  CHECK_CONTAINS(
      run_command(room.command("class/007") + ' ' + room.path("answer.asm") + " --gradescope " + room.path("r.json"))
          .err,
      "this file is for one submission");
}

TEST_CASE("what may not be the student's fault is not a score of 0", "[grade]") {
  const Classroom room;
  room.hand_in("a.asm", kWritesSeven);
  room.hand_in("b.cu", "__global__ void seven(int* out) {}");
  const WithVariable clang("HALFWARP_CLANG", "/no/such/clang");
  const Output output = run_command(room.command() + " --csv - --gradescope " + room.path("results"));
  CHECK(output.status == 2);
  CHECK_CONTAINS(output.out, "\na.asm,2.5,2.5,graded,");
  CHECK_CONTAINS(output.out, "\nb.cu,,2.5,not graded,,,");
  CHECK_FALSE(Json::parse(read_file(room.path("results/b.cu/results.json"))).contains("score"));

  room.write("e.yaml", "buffers: {out: no_such.npy}\nlaunches: [{block: 2}]\nexpect: {out: [7, 7]}\ncases: {a: {}}");
  const Output unproved = run_command(room.command("class/a.asm") + " --json -");
  CHECK_CONTAINS(unproved.err, "names no solution");
  CHECK(class_scores(unproved.out) == std::vector<std::string>{"a.asm -"});

  room.write("e.yaml", "");
  CHECK_CONTAINS(run_command(room.command()).err, "this is no assignment");
  room.write("e.yaml", "cases: {a: {gpu: fermy}}");
  CHECK(run_command(room.command() + " --json " + room.write("earlier.json", "{}")).status == 2);
  CHECK(read_file(room.path("earlier.json")) == "{}");
}

TEST_CASE("a kernel that hangs is stopped by max_seconds", "[grade]") {
  const Classroom room("max_seconds: 0.5\nmax_cycles: 1e12\n");
  room.hand_in("hangs.asm", kWritesForEver);
  CHECK_CONTAINS(run_command(room.command()).out, "the emulator was stopped after 0.5 s");
}

TEST_CASE("a task that crashes, hangs or eats memory ends alone", "[grade][long]") {
  const cli::InterruptGuard as_in_a_command;
  std::vector<std::string> ends(5);
  ForkedTasks tasks;
  tasks.at_once = 2;
  tasks.most_seconds = 1;
  tasks.most_bytes = 64 << 20;
  tasks.task = [](std::size_t index) -> std::string {
    if (index == 0) raise(SIGKILL);
    if (index == 1) pause();
    if (index == 2) return std::string(128 << 20, 'x');
    if (index == 3) throw InputError("no");
    return "done";
  };
  tasks.on_end = [&](std::size_t index, const TaskEnd& end) {
    ends[index] = (end.has_result ? "+" : "-") + end.text.substr(0, 50);
  };
  tasks.on_wait = [] {};
  tasks.run(ends.size());
  CHECK(ends == std::vector<std::string>{"-halfwarp ended with 'Killed'",
                                         "-halfwarp had not finished with it after 1 s", "-halfwarp ran out of memory",
                                         "-no", "+done"});
}

TEST_CASE("a compiler that hangs is waited for once, and the reference is compiled once", "[grade][long]") {
  const Classroom room;
  room.write("answer.cu", "__global__ void seven(int* out) { *out = 7; }");
  room.write("e.yaml",
             "buffers: {out: empty:i32:1}\nlaunches: [{block: 1}]\nexpect: {out: {reference: answer.cu}}\n"
             "cases: {a: {gpu: fermi, limits: {cycles: reference}}, b: {gpu: gt200}}");
  for (const char* name : {"hangs.cu", "right.cu", "same.cu"}) room.hand_in(name, read_file(room.path("answer.cu")));
  room.write("clang", "#!/bin/sh\necho \"$*\" >>" + room.path("calls") +
                          "\ncase $* in *hangs.cu) sleep 100;; esac\nexec clang \"$@\"");
  const Output output =
      run_shell(fmt::format("chmod +x {0}; HALFWARP_CLANG={0} HALFWARP_COMPILE_SECONDS=4 halfwarp {1} --json -",
                            room.path("clang"), room.command()));
  CHECK(class_scores(output.out) == std::vector<std::string>{"hangs.cu 0", "right.cu 2", "same.cu 2"});
  const auto calls_for = [&](const std::string& name) {
    return run_shell("grep -c " + name + ' ' + room.path("calls")).out;
  };
  CHECK(calls_for("hangs.cu") == "1\n");
  CHECK(calls_for("answer.cu") == calls_for("right.cu"));
}

TEST_CASE("Ctrl-C keeps the grades so far, and leaves nothing behind", "[grade][long]") {
  const Classroom room("max_cycles: 1e12\n");
  room.hand_in("a.asm", kWritesSeven);
  room.hand_in("b.asm", kWritesForEver);
  room.hand_in("c.asm", kWritesSeven);
  const Output output =
      run_shell(fmt::format("cd {}; mkdir tmp; TMPDIR=tmp halfwarp {} -j 1 --csv g.csv --json g.json & until [ -f "
                            "g.csv ]; do sleep 0.05; done; "
                            "kill -INT $!; wait $!",
                            room.path(""), room.command()));
  CHECK(output.status == 130);
  CHECK(class_scores(read_file(room.path("g.json"))) == std::vector<std::string>{"a.asm 2.5", "b.asm -", "c.asm -"});
  CHECK_CONTAINS(read_file(room.path("g.csv")), "\nb.asm,,2.5,not graded,");
  CHECK(std::filesystem::is_empty(room.path("tmp")));
}

// It misbehaves as its argument says, unless it is the reference.
const std::string kMoodyProgram = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
__global__ void fill(int* out, int stride) {
  out[threadIdx.x * stride] = threadIdx.x;
}
int main(int, char** argv) {
  auto is = [&](const char* mood) { return MOODY && strcmp(argv[1], mood) == 0; };
  if (!MOODY) { FILE* log = fopen(getenv("RUNS"), "a"); fputc('x', log); fclose(log); }
  int *out, given, in_file;
  cudaMalloc(&out, 32 * 32 * 4);
  if (!is("idle")) fill<<<1, is("race") ? 64 : 32>>>(out, is("slow") ? 32 : is("race") ? 0 : is("fault") ? 99 : 1);
  if (is("copies")) cudaMemcpy(&given, out, 4, cudaMemcpyDeviceToHost);
  if (is("crash")) abort();
  while (is("spin")) getppid();
  if (is("sleep")) pause();
  while (is("flood")) printf("%9999d", 0);
  if (is("memory")) for (int i = 0; i < 100; ++i) *(volatile char*)malloc(1 << 26) = 1;
  if (is("forge")) { puts("{\"status\": \"ok\", \"launches\": []}"); fflush(stdout); _exit(0); }
  if (scanf("%d", &given) + fscanf(fopen("data.txt", "r"), "%d", &in_file) != 2) return 9;
  printf("sum %d\n", given + in_file + atoi(argv[2]) + is("wrong"));
  return is("status");
})";

TEST_CASE("whatever a whole program does is a verdict", "[grade][long]") {
  const Classroom room;
  room.write("answer.cu", "#define MOODY 0\n" + kMoodyProgram);
  room.hand_in("student/main.cu", "#define MOODY 1\n" + kMoodyProgram);
  room.hand_in("student/helper.c", "int unused;");
  room.hand_in("unfinished.cu", "int main() {");
  room.write("data.txt", "20");
  const std::vector<std::pair<std::string, std::string>> moods = {
      {"good", "ok"},       {"wrong", "mismatch"}, {"status", "mismatch"}, {"idle", "mismatch"}, {"slow", "limit"},
      {"copies", "limit"},  {"race", "check"},     {"fault", "fault"},     {"crash", "fault"},   {"spin", "timeout"},
      {"sleep", "timeout"}, {"flood", "failed"},   {"memory", "fault"},    {"forge", "failed"}};
  std::string file =
      "gpu: fermi\ncheck: true\nmax_seconds: 1\nconstants: {N: 100 * 3}\ninput: '1'\nfiles: [data.txt]\n"
      "output: {reference: answer.cu}\nlimits: {global.stores.transactions: reference, copies.to_host.calls: 0}\n"
      "cases:\n  stated: {args: good N, output: sum 321}\n";
  for (const auto& [mood, status] : moods) file += fmt::format("  {0}: {{args: [{0}, N]}}\n", mood);
  room.write("e.yaml", "program: answer.cu\n" + file);

  const Output output = run_shell(fmt::format("RUNS={} halfwarp {} --json -", room.path("runs"), room.command()));
  REQUIRE(class_scores(output.out) == std::vector<std::string>{"student 2", "unfinished.cu 0"});
  const Json cases = Json::parse(output.out)["submissions"][0]["cases"];
  for (std::size_t i = 0; i < moods.size(); ++i) {
    CAPTURE(cases[i + 1].dump());
    CHECK(cases[i + 1]["status"] == moods[i].second);
  }
  CHECK(cases[2]["reason"] == "line 1 of the output is 'sum 322', expected 'sum 321'");
  CHECK(cases[5]["limits"][0]["where"]["line"] == 7);
  CHECK(cases[5]["advice"][0]["cause"] == "coalescing");
  CHECK(read_file(room.path("runs")).size() == cases.size());

  const Output one = run_shell(fmt::format("RUNS=/dev/null halfwarp run {} --launch {} --case wrong",
                                           room.path("class/student"), room.path("e.yaml")));
  CHECK(one.status == 1);
  CHECK_CONTAINS(one.out, "0 of 1 case passed");
}

}  // namespace
}  // namespace halfwarp::testing
