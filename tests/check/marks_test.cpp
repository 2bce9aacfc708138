#include "emulator/support/files.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/tools/grade/expected_output.hpp"
#include "tests/cuda/exec.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

/// Each thread goes through a word of shared memory, STRIDE words from its neighbour's.
std::string strided_kernel(unsigned stride) {
  return ".kernel k(out: u32*)\n.shared s: u32[1024]\n.reg i, v: u32\nmul.u32 i, %tid.x, " + std::to_string(stride) +
         "\nst.shared.u32 s[i], 7\nld.shared.u32 v, s[i]\nst.global.u32 out[%tid.x], v\n";
}

const std::string kMarkedHead =
    "gpu: fermi\nconstants: {N: 32}\nbuffers: {out: empty:u32:N}\nlaunches: [{block: N, args: [out]}]\n"
    "expect: {out: {reference: answer.asm}}\n";

TEST_CASE("cases have points and hints, and a limit may be relative to the reference", "[grade]") {
  const Scratch scratch;
  const std::string answer = scratch.write("answer.asm", strided_kernel(2));
  const std::string launch = " --launch " + scratch.write("e.yaml", kMarkedHead + R"(cases:
  right: {points: 0.1, hint: unseen}
  also right: {points: 0.2}
  few passes: {points: 3, hint: Mind the banks., limits: {shared.loads.passes: 1.5 * reference}}
)");
  CHECK_CONTAINS(run_command("run " + answer + launch).out, "3 of 3 cases passed: 3.3 of 3.3 points");
  const std::string slow = scratch.write("slow.asm", strided_kernel(32));
  const Output output = run_command("run " + slow + launch);
  CHECK(output.status == 1);
  CHECK(output.err.empty());
  CHECK_CONTAINS(output.out, "shared.loads.passes is 32, and must be at most 3; the reference's is 2");
  CHECK_CONTAINS(output.out, "slow.asm:6 accounts for all of that");
  CHECK_CONTAINS(output.out, "Bank conflicts, at slow.asm:");
  CHECK_CONTAINS(output.out, "hint: Mind the banks.");
  CHECK_FALSE(contains(output.out, "unseen"));

  const Json json = Json::parse(run_command("run --json - " + slow + launch).out);
  CHECK(json["score"] == 0.3);
  CHECK(json["out_of"] == 3.3);
  CHECK(json["cases"][2]["limits"][0]["reference"] == 2);
  CHECK(json["cases"][2]["limits"][0]["where"]["line"] == 6);
  CHECK(json["cases"][2]["advice"][0]["cause"] == "bank_conflicts");
  for (const std::string command : {"run ", "explain "})
    CHECK_CONTAINS(run_command(command + slow + launch + " --case 'few passes'").err,
                   "slow.asm:6 accounts for all of that");
}

TEST_CASE("a mistake in a case's marks is refused at its place", "[grade]") {
  const Scratch scratch;
  const std::string answer = scratch.write("answer.asm", strided_kernel(1));
  const auto error_for = [&](const std::string& text) {
    const Output output = run_command("run " + answer + " --launch " + scratch.write("e.yaml", text));
    CHECK(output.status == 2);
    return output.err;
  };
  CHECK_CONTAINS(error_for(kMarkedHead + "cases: {a: {points: -1}}"), "e.yaml:6:21: expected a number from 0");
  CHECK_CONTAINS(error_for(kMarkedHead + "cases: {a: {hidden: maybe}}"), "expected true or false");
  CHECK_CONTAINS(error_for(kMarkedHead + "points: 3\ncases: {a: {}}"), "'points' belongs inside one of the 'cases'");
  CHECK_CONTAINS(error_for(kMarkedHead + "cases: {a: {output: 3}}"), "'output' is for grading a whole program");
  CHECK_CONTAINS(error_for("buffers: {out: empty:u32:1}\nlaunches: [{block: 1}]\nlimits: {cycles: reference}"),
                 "this limit needs a reference");
}

TEST_CASE("the estimate of energy can be limited too", "[grade]") {
  const Scratch scratch;
  scratch.write("answer.asm", strided_kernel(1));
  const std::string file = scratch.write("e.yaml", kMarkedHead + "limits: {energy.joules: reference}");
  const Json run =
      Json::parse(run_command("run --json - " + scratch.write("s.asm", strided_kernel(32)) + " --launch " + file).out);
  CHECK(run["status"] == "limit");
  CHECK(run["limits"][0]["value"] == run["launches"][0]["energy"]["joules"]);
}

TEST_CASE("a constant named reference keeps its meaning in a limit", "[grade]") {
  const Scratch scratch;
  scratch.write("answer.asm", strided_kernel(1));
  const std::string file = scratch.write("e.yaml",
                                         "program: answer.asm\nconstants: {reference: 2}\nbuffers: {out: empty:u32:1}\n"
                                         "launches: [{block: 1}]\nlimits: {cycles: reference}");
  CHECK_CONTAINS(run_command("run " + file).err, "and must be at most 2\n");
}

TEST_CASE("the reference must meet its own limits, unless the program does", "[grade]") {
  const Scratch scratch;
  scratch.write("answer.asm", strided_kernel(2));
  const std::string fast = scratch.write("fast.asm", strided_kernel(1));
  const std::string cases = "cases: {twice as good: {limits: {shared.loads.passes: reference / 2}}}";
  const std::string alone = scratch.write("alone.yaml", kMarkedHead + cases);
  const Output one = run_command("run " + fast + " --launch " + alone);
  CHECK(one.status == 0);
  CHECK_CONTAINS(one.err, "answer.asm fails its own case 'twice as good'");
  const Output all = run_command("grade " + alone + ' ' + fast + " --csv " + scratch.path("grades.csv"));
  CHECK(all.status == 2);
  CHECK_CONTAINS(all.err, "shared.loads.passes is 2, and must be at most 1");
  CHECK_FALSE(file_exists(scratch.path("grades.csv")));

  const Output shown =
      run_command("grade " + scratch.write("both.yaml", "program: fast.asm\n" + kMarkedHead + cases) + ' ' + fast);
  CHECK(shown.status == 0);
  CHECK(shown.err.empty());
}

TEST_CASE("a defect is printed once, however many cases show it", "[grade]") {
  const Scratch scratch;
  scratch.write("answer.asm", strided_kernel(1));
  const std::string launch = " --launch " + scratch.write("e.yaml", kMarkedHead + R"(check: true
cases: {a: {constants: {N: 64}}, fine: {constants: {N: 1}}, b: {constants: {N: 96}}, c: {constants: {N: 128}}})");
  const std::string racy = replace_all(strided_kernel(0), "s[i], 7", "s[i], %tid.x");
  const std::string races = run_command("run " + scratch.write("s.asm", racy) + launch).out;
  CHECK(times_in(races, "s.asm:6  thread") == 1);
  CHECK(times_in(races, "as above, in 'a'") == 2);
  const std::string faults =
      run_command("run " + scratch.write("s.asm", ".kernel k(out: u32*)\nst.global.u32 out[%tid.x + 1], 7") + launch)
          .out;
  CHECK(times_in(faults, "out-of-range") == 1);
  CHECK(times_in(faults, "as above, in 'a'") == 3);
}

TEST_CASE("a kernel that hangs is still told of the defect that makes it hang", "[grade]") {
  const Scratch scratch;
  scratch.write("answer.asm", strided_kernel(1));
  const std::string hangs = scratch.write(
      "s.asm",
      ".kernel k(out: u32*)\n.reg v: u32, p: pred\nagain:\nld.global.u32 v, out[0]\nsetp.eq.u32 p, v, 0\n@p bra again");
  const std::string file = scratch.write("e.yaml", kMarkedHead + "check: true\nmax_cycles: 20000\ncases: {a: {}}");
  const Json verdict = Json::parse(run_command("run --json - " + hangs + " --launch " + file).out)["cases"][0];
  CHECK(verdict["status"] == "timeout");
  CHECK_CONTAINS(verdict["reason"].get<std::string>(), "20000 cycles");
  CHECK(verdict["defects"][0]["kind"] == "uninitialised_global");
}

TEST_CASE("a student learns nothing of a hidden case but its points", "[grade]") {
  const Scratch scratch;
  scratch.write("answer.asm", strided_kernel(1));
  const std::string file =
      scratch.write("e.yaml", kMarkedHead +
                                  "cases: {secret: {hidden: true, points: 2, hint: secret, constants: {N: 777}}, "
                                  "open: {}, named: {launches: [{kernel: k, block: 1, args: [out]}]}}");
  const std::string wrong = scratch.write("s.asm", ".kernel other(out: u32*)\nst.global.u32 out[%tid.x + 1], 7");
  const Output text = run_command("run " + wrong + " --launch " + file);
  const Output json = run_command("run --json - " + wrong + " --launch " + file);
  const Output lecturer = run_command("grade " + file + ' ' + wrong + " --feedback " + scratch.path("feedback") +
                                      " --gradescope " + scratch.path("results.json"));
  for (std::string seen : {text.out + text.err, json.out + json.err, read_file(scratch.path("feedback/s.asm.txt")),
                           read_file(scratch.path("results.json"))}) {
    seen = replace_all(seen, scratch.path(""), "");
    CAPTURE(seen);
    CHECK_CONTAINS(seen, "hidden case 1");
    CHECK_CONTAINS(seen, "out has 32 elements");  // though the hidden case met that fault first
    CHECK_FALSE(contains(seen, "secret"));
    CHECK_FALSE(contains(seen, "777"));
  }
  CHECK_CONTAINS(lecturer.out, "out has 777 elements");
  CHECK_CONTAINS(lecturer.err, "students will not see its hint");
  CHECK(Json::parse(read_file(scratch.path("results.json")))["tests"][0] == Json{{"name", "hidden case 1"},
                                                                                 {"score", 0},
                                                                                 {"max_score", 2},
                                                                                 {"status", "failed"},
                                                                                 {"output", ""},
                                                                                 {"visibility", "after_published"}});
}

TEST_CASE("a submission cannot include the solution, or have the assignment quoted", "[grade][long]") {
  const Scratch scratch;
  scratch.write("answer.cu", "__global__ void k(int* out) { *out = 7; }");
  const std::string file = scratch.write("e.yaml",
                                         "buffers: {out: empty:i32:1}\nlaunches: [{block: 1}]\n"
                                         "expect: {out: {reference: answer.cu}}\ncases: {a: {}}");
  for (const std::string& source : {std::string("#include \"answer.cu\""), std::string("#include \"e.yaml\""),
                                    "#line 4 \"" + file + "\"\n__global__ void k(int* out) { out[1] = 7; }"}) {
    const Output output = run_command("grade " + file + ' ' + scratch.write("s.cu", source));
    CHECK_CONTAINS(output.out, "FAIL  a\n    this submission uses one of the grader's own files");
    CHECK_FALSE(contains(output.out, "cases: "));
  }
}

TEST_CASE("a program's output is compared by its words, and by its numbers if there is a tolerance", "[grade]") {
  const ExpectedOutput exact = {"sum = 1.50\nend\n", {}, {"took"}};
  CHECK_FALSE(exact.difference_from(" sum  =\t1.50 \r\n\nit took 3 ms\nend"));
  CHECK(exact.difference_from("\nsum = 1.5\nend") == "line 2 of the output is 'sum = 1.5', expected 'sum = 1.50'");
  CHECK(exact.difference_from("sum = 1.50") == "the output ends where 'end' is expected");
  CHECK(exact.difference_from("sum = 1.50\nend\nmore") ==
        "line 3 of the output is 'more', but nothing more is expected");
  const ExpectedOutput close = {"x=100, y=-0.001", 0.01};
  CHECK_FALSE(close.difference_from("x=1.005e2, y=0.001"));
  for (const char* wrong : {"x=102, y=0", "x=nan, y=0", "x=100, z=0", "x=100, y=0 0"})
    CHECK(close.difference_from(wrong));
}

TEST_CASE("each assignment's solution gets full marks, and its starter runs and does not", "[grade][long]") {
  const auto [file, language, statuses] = GENERATE(table<std::string, std::string, std::string>(
      {{"programs/homework/homework.yaml", "cu", "mismatch mismatch mismatch mismatch mismatch "},
       {"programs/assignments/divergence/assignment.yaml", "cu", "ok ok limit limit limit "},
       {"programs/assignments/latency/assignment.yaml", "asm", "ok limit limit limit limit "},
       {"programs/assignments/heat/assignment.yaml", "cu", "mismatch mismatch mismatch mismatch mismatch "}}));
  CAPTURE(file);
  const Output output = run_shell("halfwarp grade --json - " + file + ' ' + path_beside(file, "solution." + language) +
                                  ' ' + path_beside(file, "starter." + language));
  CHECK(output.err.empty());
  const Json json = Json::parse(output.out);
  CHECK(json["out_of"] == 10);
  CHECK(json["submissions"][0]["score"] == 10);
  std::string of_starter;
  for (const Json& each : json["submissions"][1]["cases"]) of_starter += each["status"].get<std::string>() + ' ';
  CHECK(of_starter == statuses);
}

}  // namespace
}  // namespace halfwarp::testing
