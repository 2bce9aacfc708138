// What `print` says of a source's variables is checked against what the source means.
#include <nlohmann/json.hpp>

#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

using Json = nlohmann::json;

constexpr const char* kVariables = R"(struct Pair { float x; short n[2]; };
__device__ int table[2] = {7, 8};
__device__ float twice(float v, float& total) { int i = 2; total += v;
  return v * i; }
__global__ void k(float* out, const float* in, int n, int shift) {
  __shared__ float tile[2][4];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0, total = 0, late;
  Pair pair = {0.5f, {short(-i), 3}};
  tile[i / 4 % 2][i % 4] = in[i];
  __syncthreads();
  for (int k = 0; k < n; ++k) {
    int i = k + 1;
    sum += twice(tile[1][i], total);
  }
  if (i % 2) late = sum;
  out += 1;
  out[i] = sum + total + pair.x + table[i % 2] + shift;
  if (i % 2) out[i] += late;
}
)";

constexpr const char* kVariablesLaunch =
    " --gpu toy --grid 2 --block 8 --arg zeros:f32:17 --arg iota:f32:16 --arg 3 --arg=-5";

/// The answer to each command: its values, or else its error or its message.
std::vector<std::string> printed(const std::string& program, const std::vector<std::string>& commands) {
  std::string line = "debug --json - " + program;
  for (const std::string& command : commands) line += " --do '" + command + "'";
  const Json session = Json::parse(run_command(line).out);
  INFO(session.dump());
  std::vector<std::string> texts;
  for (const Json& answer : session.at("commands")) {
    if (!answer["command"].get<std::string>().starts_with("print")) continue;
    std::string text =
        answer.contains("values") ? answer["values"].dump() : answer.value("error", answer.value("message", ""));
    for (const Json& row : answer.value("registers", Json::array()))
      text += row["name"].get<std::string>() + row["values"].dump();
    texts.push_back(text);
  }
  return texts;
}

void check_answers(const std::string& program, std::vector<std::string> moves,
                   const std::map<std::string, std::string>& wanted) {
  for (const auto& [expression, answer] : wanted) moves.push_back("print " + expression);
  const std::vector<std::string> texts = printed(program, moves);
  REQUIRE(texts.size() == wanted.size());
  auto text = texts.begin();
  for (const auto& [expression, answer] : wanted) {
    INFO(moves.front() << ": print " << expression);
    CHECK_CONTAINS(*text++, answer);
  }
}

TEST_CASE("with -G, each lane has the source's variables while they are in scope", "[debug][variables]") {
  const Scratch scratch;
  const std::string program = scratch.write("k.cu", kVariables) + kVariablesLaunch + " -G";
  check_answers(program, {"step"}, {{"i", "not in scope"}, {"shift", "-5"}, {"threadIdx.x", "[0,1,2,3]"}});
  check_answers(program, {"break 14 block 0 warp 1 if k == 2", "continue"},
                {{"k", "[2,2,2,2]"},
                 {"i", "[3,3,3,3]"},
                 {"sum", "[22.0,22.0,22.0,22.0]"},
                 {"total", "[11.0,11.0,11.0,11.0]"},
                 {"late", "has not been given a value"},
                 {"v", "not in scope"},
                 {"tile[1][i]", "[7.0,7.0,7.0,7.0]"},
                 {"tile[0][threadIdx.x - 2]", "[2.0,3.0,null,null]"},
                 {"sum / 2 + k", "[13.0,13.0,13.0,13.0]"},
                 {"pair", "pair.x[0.5,0.5,0.5,0.5]pair.n[0][-4,-5,-6,-7]pair.n[1][3,3,3,3]"},
                 {"table[k - 1]", "[8,8,8,8]"},
                 {"summ", "did you mean 'sum'"},
                 {"pair.y", "no member 'y'"}});
  check_answers(program, {"break 4 block 0 warp 1", "continue"},
                {{"i", "[2,2,2,2]"}, {"v", "[5.0,5.0,5.0,5.0]"}, {"total", "[5.0,5.0,5.0,5.0]"}});
  check_answers(program, {"break 19 block 0 warp 1", "continue"},
                {{"i", "[4,5,6,7]"},
                 {"k", "not in scope"},
                 {"late", "[null,36.0,null,36.0]"},
                 {"out[i]", "[56.5,57.5,56.5,57.5]"}});
  check_answers(program, {"break 19 block 0 warp 1", "continue", "break 14 block 0 warp 1 if k == 1", "back continue"},
                {{"k", "[1,1,1,1]"}, {"late", "has not been given a value"}});
  check_answers("programs/demo/row_products.cu -G -D WIDTH=17",
                {"break 16 block 0 warp 0 if k == 5", "continue", "next"}, {{"k", "[6,6,6,"}});
  CHECK_CONTAINS(run_command("debug " + program + " --do continue").err, "not those of 'run'");
  CHECK(run_command("debug programs/transpose4.asm -G --do continue").status == 2);
}

TEST_CASE("without -G, the code is that of run, and a value is given only if it is certain", "[debug][variables]") {
  const Scratch scratch;
  const std::string program = scratch.write("k.cu", kVariables) + kVariablesLaunch;
  CHECK(Json::parse(run_command("debug --do continue --json - " + program).out)["commands"][0]["cycle"] ==
        Json::parse(run_command("run --json - " + program).out)["cycles"]);
  check_answers(program, {"where"}, {{"i", "on no SM"}, {"shift", "shift = -5"}});
  check_answers(program, {"break 11 block 1 warp 1", "continue"},
                {{"i", "[12,13,14,15]"},
                 {"in[i]", "[12.0,13.0,14.0,15.0]"},
                 {"tile[1][2]", "[14.0]"},
                 {"i < 14", "[1,1,0,0]"},
                 {"sum", "-G"},
                 {"out[i]", "may be changed by the kernel"},
                 {"blockIdx", "blockIdx.x[1,1,1,1]"}});
  // There the name means the loop's own variable.
  check_answers(program, {"break 14 block 1 warp 1", "continue"}, {{"i", "-G"}, {"k", "-G"}});
}

TEST_CASE("an OpenCL kernel's variables are printed too, and a recursive function's are refused",
          "[debug][variables]") {
  const Scratch scratch;
  const std::string opencl = scratch.write("k.cl", R"(__kernel void k(__global float* out, __local int* slots) {
  int i = get_global_id(0);
  float4 q = (float4)(i, 1, 2, 3);
  slots[i] = -i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = q.x + slots[3 - i];
})") + " --gpu toy --block 4 --arg zeros:f32:4 --arg 16";
  check_answers(opencl, {"break 5", "continue"}, {{"i", "[0,1,2,3]"}, {"slots[3 - i]", "[-3,-2,-1,0]"}, {"q", "-G"}});
  check_answers(opencl + " -G", {"break 5", "continue"}, {{"q.x", "[0.0,1.0,2.0,3.0]"}, {"slots[i]", "[0,-1,-2,-3]"}});

  const std::string recursive = scratch.write("r.cu", R"(__device__ int fib(int m) {
  if (m < 2) return m;
  return fib(m - 1) + fib(m - 2); }
__global__ void k(int* out) { out[threadIdx.x] = fib(threadIdx.x + 3); })");
  check_answers(recursive + " -G --gpu fermi --block 4 --arg zeros:i32:4", {"break 3", "continue 3"},
                {{"m", "recursive"}});
}

TEST_CASE("an expression that could wrap round in the kernel says so", "[variables]") {
  const Scratch scratch;
  const std::string program = scratch.write("k.cu", kVariables) + kVariablesLaunch;
  const auto has_note = [&](const std::string& expression) {
    return contains(run_command("debug " + program + " --do tick --do 'print " + expression + "'").out,
                    "may wrap round");
  };
  CHECK(has_note("shift < threadIdx.x"));
  CHECK(has_note("~threadIdx.x"));
  CHECK(has_note("n * 1000000000"));
  CHECK_FALSE(has_note("shift - n"));
  CHECK_FALSE(has_note("threadIdx.x * 2 + n"));
}

}  // namespace
}  // namespace halfwarp::testing
