// The command line as scripts see it: exit statuses, streams and JSON.
#include "emulator/cli/cli.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "emulator/support/text.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

using Json = nlohmann::json;

Json ask(const std::string& line, int status = 0) {
  const Output output = run_command(line + " --json -");
  INFO(line << "\n" << output.err);
  CHECK(output.status == status);
  return Json::parse(output.out);
}

void check_answers(const std::string& path, std::size_t count) {
  const Json rows = Json::parse(read_file(path))["rows"];
  REQUIRE(rows.size() == count);
  for (const Json& row : rows) {
    Json got = ask(row["command"]);
    if (got.contains("transactions")) {
      for (Json& transaction : got["transactions"])
        transaction = Json::array({transaction["address"], transaction["bytes"]});
      std::sort(got["transactions"].begin(), got["transactions"].end());
    }
    CAPTURE(row["name"].dump());
    for (const auto& expected : row["expect"].items()) CHECK(got[expected.key()].dump() == expected.value().dump());
  }
}

TEST_CASE("banks, coalesce and occupancy give the answers of the programming guide", "[cli]") {
  check_answers("tests/data/rules.json", 247);
}

TEST_CASE("occupancy on the later presets is that of NVIDIA's calculator", "[cli]") {
  check_answers("tests/data/occupancy_calculator.json", 131);
}

TEST_CASE("bank passes and occupancy on hopper are those of an H100", "[cli][recorded]") {
  check_answers("tests/data/h100/banks.json", 990);
  check_answers("tests/data/h100/occupancy.json", 96);
}

TEST_CASE("transpose4's column read takes 16 passes on toy, and 4 with padding", "[cli]") {
  const auto column_read = [](const std::string& flags) {
    const Json lines = ask("run programs/transpose4.asm " + flags)["launches"][0]["lines"];
    const auto line = std::find_if(lines.begin(), lines.end(), [](const Json& each) {
      return contains(each["text"].get<std::string>(), "read a column");
    });
    return line->at("shared")["loads"].dump();
  };
  CHECK(column_read("") == R"({"ideal_passes":4,"passes":16,"requests":4})");
  CHECK(column_read("-D PAD=1") == R"({"ideal_passes":4,"passes":4,"requests":4})");
}

TEST_CASE("a run's JSON is whole, the same each time, and its lines add up", "[cli]") {
  const Json json = ask("run programs/reduction.yaml -D STRIDED=1 --gpu fermi");
  CHECK(json.dump() == ask("run programs/reduction.yaml -D STRIDED=1 --gpu fermi").dump());
  CHECK(json["format"].dump() + json["status"].dump() + json["gpu"].dump() == R"(1"ok""fermi")");
  const Json& launch = json["launches"][0];
  for (const char* key : {"kernel", "cycles", "seconds", "occupancy"}) CHECK(launch.contains(key));
  CHECK(launch["warp_cycles"].size() == 13);
  for (const Metric& metric : all_metrics()) {
    const Json::json_pointer path('/' + join(split(metric.name, '.'), "/"));
    std::uint64_t sum = 0;
    for (const Json& line : launch["lines"]) sum += line.at(path).get<std::uint64_t>();
    CHECK(sum == launch.at(path).get<std::uint64_t>());
  }
  const Json untimed = ask("run programs/reduction.yaml -D STRIDED=1 --gpu fermi --functional");
  CHECK(untimed["cycles"].dump() == "0");
  for (const char* key : {"shared", "global", "thread_instructions"})
    CHECK(untimed["launches"][0][key].dump() == launch[key].dump());
  CHECK(untimed["buffers"].dump() == json["buffers"].dump());
}

TEST_CASE("flags alone can launch, print, save and check", "[cli]") {
  const Scratch scratch;
  const std::string add = "run programs/vector_add.asm --launch none --grid 2x1 --block 2 ";
  const Json json = ask(add + "--arg n=3 --arg iota:f32:2x2 --arg " + scratch.write("b.txt", "10 20 30 40") +
                        " --arg sum=zeros:f32:4 --print sum --save sum=" + scratch.path("sum.npy"));
  CHECK(json["buffers"]["sum"]["values"].dump() == "[10.0,21.0,32.0,0.0]");

  const std::string again = add + "--arg iota:f32:4 --arg " + scratch.path("b.txt") +
                            " --arg zeros:f32:4 --expect c=" + scratch.path("sum.npy");
  CHECK(ask(again + " --arg 3")["checks"][0]["wrong"].dump() == "0");
  CHECK_CONTAINS(ask(again + " --arg 4", 1)["error"].get<std::string>(),
                 "wrong result in 1 of 4 elements; the first: c[3] is 43, expected 0");
}

TEST_CASE("flags override the launch file", "[cli]") {
  CHECK(ask("run programs/transpose4.asm -DN=2 --arg in=ones:f32:4")["buffers"]["out"]["values"].dump() ==
        "[1.0,1.0,1.0,1.0]");
  CHECK(ask("run programs/transpose4.asm --block 4,3", 1)["status"].dump() == R"("mismatch")");
  CHECK(ask("run programs/matmul_tiled.asm -D TILE=8")["launches"][0]["grid"].dump() == "[16,16,1]");
  CHECK(ask("run programs/vector_add.asm --regs 32")["launches"][0]["occupancy"]["limiter"].dump() == R"("registers")");
  CHECK(ask("run programs/vector_add.asm --shared 8KB")["launches"][0]["occupancy"]["blocks_per_sm"].dump() == "1");
  CHECK_CONTAINS(run_command("run programs/transpose4.asm --arg Out=ones:f32:16").err,
                 "--arg Out replaces parameter 'in'");
  CHECK_CONTAINS(run_command("run programs/transpose4.asm -D PADD=1").err,
                 "warning: nothing uses the constant 'PADD'; did you mean 'PAD'?");
  CHECK_CONTAINS(run_command("run programs/transpose4.asm --arg in=zeros:i32:16").err,
                 "buffer 'in' holds i32, but parameter 'in' points at f32");
}

TEST_CASE("a failure is one JSON document, a message on standard error, and its exit status", "[cli]") {
  struct Case {
    std::string line;
    int exit_status;
    std::string status;
    std::string message;
  };
  const std::vector<Case> cases = {
      {"run programs/dpu_throughput.asm --gpu 8800gtx", 1, "fault", "cannot run mad.f64"},
      {"run programs/vector_add.asm --max-cycles 1e2", 1, "timeout", "after 100 cycles"},
      {"run programs/vector_add.asm --block 1024", 2, "refused", "presets that can: a100, fermi"},
      {"occupancy --block 512 --regs 40", 2, "refused", "20480 registers a block"},
      {"rnu", 2, "invalid", "did you mean 'run'?"},
      {"run", 2, "invalid", "run needs PROGRAM"},
      {"run missing.asm", 2, "invalid", "cannot read missing.asm: No such file"},
      {"run programs", 2, "invalid", "cannot read programs"},
      {"run config/gt200.yaml", 2, "invalid", "pass it with --gpu"},
      {"run programs/vector_add.asm --gird 4", 2, "invalid", "did you mean '--grid'?"},
      {"run programs/vector_add.asm --grid 1 --grid 2", 2, "invalid", "--grid is given twice"},
      {"run programs/vector_add.asm --scheduler gtoo", 2, "invalid",
       "--scheduler gtoo: unknown scheduler 'gtoo'; did you mean 'gto'?"},
      {"run programs/vector_add.asm --arg n=zeros:u32:1", 2, "invalid", "takes a number"},
      {"run programs/vector_add.asm --arg a=5", 2, "invalid", "a number where a buffer is needed"},
      {"run programs/vector_add.asm --arg n=-1", 2, "invalid", "-1 does not fit u32"},
      {"run programs/vector_add.asm --save c=/missing/c.npy", 2, "invalid", "cannot write /missing/c.npy"},
      {"compare programs/transpose4.asm --vary PADD=0,1", 2, "invalid", "did you mean 'PAD'?"},
      {"timeline programs/transpose4.asm --sm 1", 2, "invalid", "SM 1 runs no block"},
      {"timeline programs/transpose4.asm --cycles 900:950", 2, "invalid", "nothing to show"},
      {"banks --addresses=0,2", 2, "invalid", "lane 1 is misaligned"},
      {"banks --gpu toy --addresses=0,0,0,0,0", 2, "invalid", "a warp of toy has 4 lanes"},
      {"coalesce --index tid-1", 2, "invalid", "the index of lane 0 must be from 0"},
      {"coalesce --index tid --width 3", 2, "invalid", "1, 2, 4, 8 or 16"}};
  for (const Case& entry : cases) {
    const Json json = ask(entry.line, entry.exit_status);
    CHECK(json["status"].get<std::string>() == entry.status);
    CHECK_CONTAINS(json["error"].get<std::string>(), entry.message);
    const Output plain = run_command(entry.line);
    CHECK(plain.out.empty());
    CHECK_CONTAINS(plain.err, entry.message);
  }
}

TEST_CASE("a slip of --json or --save cannot overwrite a source", "[cli]") {
  const Scratch scratch;
  const std::string source = scratch.write("k.asm", ".kernel k");
  for (const char* line : {"run --json ", "run programs/transpose4.asm --save out="}) {
    CHECK_CONTAINS(run_command(line + source).err, "will not write over a .asm file");
  }
  CHECK(read_file(source) == ".kernel k");
  CHECK_CONTAINS(run_command("run programs/transpose4.asm --json --functional").err, "needs a file to write to");
}

TEST_CASE("a timeline shows what led up to a deadlock", "[cli]") {
  const Scratch scratch;
  const Output output = run_command("timeline --gpu toy --block 8 " + scratch.write("k.asm", ".kernel k\nbar %warpid"));
  CHECK(output.status == 1);
  CHECK_CONTAINS(output.out, "w0    B\nw1    -\n");
  CHECK_CONTAINS(output.err, "deadlock");
}

TEST_CASE("compare runs every combination, and keeps the rows that fail", "[cli]") {
  const Json runs =
      ask("compare programs/transpose4.asm --scheduler lrr,gto --vary PAD=0,1 --vary shared.banks=4,5")["runs"];
  REQUIRE(runs.size() == 8);
  CHECK(runs[5]["point"].dump() ==
        R"({"PAD":"0","program":"programs/transpose4.asm","shared.banks":"5","sm.scheduler":"gto"})");
  CHECK(runs[5]["launches"].dump() ==
        ask("run programs/transpose4.asm --scheduler gto --set shared.banks=5")["launches"].dump());

  const Output output = run_command("compare programs/dpu_throughput.asm --gpu 8800gtx,gt200");
  CHECK(output.status == 1);
  CHECK_CONTAINS(output.out, "fault\ngt200");
  CHECK_CONTAINS(output.out, "correct");
}

TEST_CASE("a timeline's spans add up to the run's states", "[cli]") {
  const Json timeline = ask("timeline programs/transpose4.asm --scheduler gto,lrr")["timelines"][1];
  std::map<std::string, int> cycles;
  for (const Json& warp : timeline["warps"]) {
    for (const Json& span : warp["spans"]) cycles[span["state"]] += span["to"].get<int>() - span["from"].get<int>();
  }
  const Json states = ask("run programs/transpose4.asm")["launches"][0]["warp_cycles"];
  for (const auto& state : states.items()) CHECK(cycles[state.key()] == state.value().get<int>());
  CHECK(ask("timeline programs/reduction.asm --launch-index 1 --warps 1,3")["timelines"][0]["warps"].size() == 2);
}

TEST_CASE("--index sees the block's shape and the constants", "[cli]") {
  CHECK(ask("banks --index 'tid.x * PITCH + tid.y' --block 16,16 --warp 2 -D PITCH=16")["passes"].dump() == "32");
  CHECK(ask("coalesce --gpu fermi --index tid --warp 2")["transactions"][0]["address"].dump() == "256");
}

TEST_CASE("gpus draws the split that is set, and occupancy adds the reserved bytes", "[cli]") {
  const std::string drawn = run_command("gpus fermi --set l1.split=prefer_l1").out;
  CHECK_CONTAINS(drawn, "48 KB L1");
  CHECK_CONTAINS(drawn, "16 KB shared");
  CHECK_CONTAINS(run_command("gpus hopper").out, "28 KB to 252 KB L1");

  const std::string question = "occupancy --gpu hopper --block 64 --shared ";
  CHECK_CONTAINS(run_command(question + "57KB").out, "With 1 KB more, that is 3 blocks");
  CHECK(ask(question + "57KB")["blocks_per_sm"] == 4);
  CHECK(ask(question + "57KB")["with_reserved"]["blocks_per_sm"] == 3);
  CHECK(ask(question + "228KB")["with_reserved"].is_null());
}

TEST_CASE("printed buffers are whole in JSON, however many pieces they are written in", "[cli]") {
  const auto buffers =
      ask("run programs/vector_add.asm -D N=10000 --functional --print a --print c --print a")["buffers"];
  CHECK(buffers["a"]["values"].size() == 10000);
  CHECK(buffers["c"]["values"].size() == 10000);
}

TEST_CASE("gpus gives totals and differences", "[cli]") {
  CHECK_CONTAINS(run_command("gpus gt200").out, "10 TPCs, 30 SMs, 240 SPs, 60 SFUs, 30 DPUs");
  CHECK_CONTAINS(run_command("gpus gt200").out, "16 banks, 4096 words");
  CHECK(ask("gpus gt200 --set sm.sps=16 --diff gt200")["differences"].dump() == R"({"sm.sps":[16,8]})");
  CHECK(ask("gpus fermi")["settings"]["shared"]["size"].dump() == "49152");
}

TEST_CASE("the example in each command's help works, as text and as JSON", "[cli]") {
  for (const std::string name : {"run", "compare", "timeline", "banks", "coalesce", "occupancy", "gpus", "disasm"}) {
    CHECK_CONTAINS(run_command("--help").out, "\n  " + name + ' ');
    const std::string help = run_command(name + " --help").out;
    const std::string example = split(help.substr(help.find("  halfwarp " + name) + 11), '\n').front();
    const Output output = run_command(example);
    CAPTURE(example, output.err);
    CHECK((output.status == 0 && output.err.empty() && !output.out.empty()));
    CHECK(ask(example)["status"].dump() == R"("ok")");
  }
}

TEST_CASE("disasm's JSON says how a kernel can be launched", "[cli]") {
  const Scratch scratch;
  const std::string source = scratch.write("k.cu", R"(
    struct Pair { int a, b; };
    __constant__ float taps[5];
    __global__ void __launch_bounds__(128) k(const float4* in, unsigned char* out, size_t n, float scale, Pair pair) {
      __shared__ float tile[8][17];
      extern __shared__ float more[];
      tile[threadIdx.y][threadIdx.x] = more[threadIdx.x] = in[n].x * scale * taps[n];
      __syncthreads();
      out[pair.a] = tile[pair.a][pair.b] + more[pair.b];
    })");
  const Json kernel = ask("disasm " + source + " --gpu hopper")["kernels"][0];
  CHECK(kernel["parameters"] == Json::parse(R"([
    {"name": "in", "kind": "pointer", "type": "f32", "source_type": "float4 const*"},
    {"name": "out", "kind": "pointer_or_number", "type": "b64", "source_type": "unsigned char*"},
    {"name": "n", "kind": "pointer_or_number", "type": "b64", "source_type": "unsigned long"},
    {"name": "scale", "kind": "number", "type": "f32", "source_type": "float"},
    {"name": "pair", "kind": "structure", "type": "u8", "source_type": "Pair", "bytes": 8}])"));
  CHECK(kernel["variables"] ==
        Json::parse(R"([{"name": "taps", "space": "const", "bytes": 20, "initialised": false}])"));
  CHECK(kernel["launch_bound"] == 128);
  for (const Json& array : kernel["shared_arrays"])
    CHECK((array["name"] == "tile" ? array["shape"] == Json{8, 17} : array["dynamic"] == true));
  CHECK(kernel["shared_arrays"].size() == 2);

  const std::string launch = scratch.write("cases.yaml", "gpu: fermi\nscheduler: gto\ncases: {first: {}, second: {}}");
  CHECK(ask("disasm programs/vector_add.asm --launch " + launch)["launch_file"] ==
        Json::parse(R"({"gpu": "fermi", "set": {"sm.scheduler": "gto"}, "cases": ["first", "second"]})"));
}

TEST_CASE("each value that gpus lists under 'keys' can be given back to --set", "[cli]") {
  const Json listed = ask("gpus hopper");
  std::vector<std::string> words = {"gpus", "hopper", "--json", "-"};
  for (const Json& key : listed["keys"]) {
    CHECK_FALSE(key["meaning"].get<std::string>().empty());
    words.push_back("--set=" + key["key"].get<std::string>() + '=' + key["value"].get<std::string>());
  }
  CHECK(words.size() > 200);
  std::ostringstream out;
  std::ostringstream err;
  CHECK(cli::run(words, out, err) == 0);
  CHECK(Json::parse(out.str())["settings"] == listed["settings"]);
}

TEST_CASE("colour adds only escape codes, and source text adds none", "[cli]") {
  const Scratch scratch;
  const std::string line = "run --block 1 " + scratch.write("k.asm", ".kernel k\nnop ; \x1b[2J\xFF");
  CHECK_FALSE(contains(run_command(line).out, "\x1b"));
  CHECK(ask(line)["status"].dump() == R"("ok")");

  std::ostringstream coloured;
  cli::run(words_of(line), coloured, coloured, {.has_colour = true});
  std::string text = coloured.str();
  REQUIRE(contains(text, "\x1b[1m"));
  while (contains(text, "\x1b"))
    text.erase(text.find('\x1b'), text.find('m', text.find('\x1b')) - text.find('\x1b') + 1);
  CHECK(text == run_command(line).out);
}

}  // namespace
}  // namespace halfwarp::testing
