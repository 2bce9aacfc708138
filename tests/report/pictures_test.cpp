// The shapes in each picture are checked against the same command's JSON.
#include "emulator/gpu/machine/files/presets.hpp"
#include "emulator/report/terminal.hpp"
#include "tests/report/drawn.hpp"

namespace halfwarp::testing {
namespace {

using StateByCycle = std::map<unsigned, std::string>;

void check_row(const Drawn& drawn, const std::string& scheduler, const Json& warp) {
  StateByCycle wanted;
  for (const Json& span : warp["spans"]) {
    for (unsigned cycle = span["from"]; cycle < span["to"]; ++cycle) wanted[cycle] = span["state"];
  }
  const std::vector<Element> bars =
      drawn.find("rect", {{"data-scheduler", scheduler}, {"data-slot", warp["slot"].dump()}, {"data-state", ""}});
  const auto [first, last] = std::ranges::minmax(bars, {}, [](const Element& bar) { return bar.number("x"); });
  const double length = last.number("x") + last.number("width") - first.number("x");
  const double pitch = length / (last.number("data-to") - first.number("data-from"));
  StateByCycle shown;
  for (const Element& bar : bars) {  // from where it is drawn, not from what it claims
    const auto from = first.whole("data-from") + std::lround((bar.number("x") - first.number("x")) / pitch);
    for (long i = 0; i < std::lround(bar.number("width") / pitch); ++i)
      shown[static_cast<unsigned>(from + i)] = bar.attributes.at("data-state");
  }
  CHECK(shown == wanted);
}

TEST_CASE("a timeline's picture has each cycle's state in its place, and names it in the legend", "[svg]") {
  for (const std::string& gpu : preset_names()) {
    const Drawn drawn("timeline programs/shared_stride8.yaml --scheduler lrr,gto --warps 0-2 --cycles 760:1060 --gpu " +
                      gpu);
    REQUIRE(drawn.json["timelines"].size() == 2);
    for (const Json& run : drawn.json["timelines"]) {
      CHECK_CONTAINS(drawn.words(), run["scheduler"].get<std::string>() + ": " + with_commas(run["cycles"]));
      for (const Json& warp : run["warps"]) check_row(drawn, run["scheduler"], warp);
    }
    std::set<std::string> states;
    for (const Element& bar : drawn.find("rect", {{"data-state", ""}})) states.insert(bar.attributes.at("data-state"));
    const std::string legend = drawn.words({{"data-part", "legend"}});
    for (const std::string& state : states)
      CHECK_CONTAINS(legend, '\n' + std::string(find_named(kWarpStates, state)->label) + '\n');
  }
}

TEST_CASE("no two states of a timeline differ by colour alone", "[svg]") {
  const Drawn drawn("timeline programs/transpose4.asm");
  std::map<std::string, std::set<std::string>> states_by_shape;
  for (const Element& bar : drawn.find("rect", {{"data-state", ""}})) {
    const std::string fill = bar.attributes.at("fill");
    const std::string hatch = fill.starts_with("url") ? split(fill, '-').front() : "";
    states_by_shape[hatch + bar.attributes.at("height")].insert(bar.attributes.at("data-state"));
  }
  CHECK(states_by_shape.size() == 8);
  for (const auto& [shape, states] : states_by_shape) CHECK(states.size() == 1);
  CHECK(drawn.words({{"data-slot", "0"}}).ends_with("\nA\nG\nA\nS\nB\nA\nL\nW\nE\n"));
}

TEST_CASE("a long window is drawn in wider cells, and a run that stops is still drawn", "[svg]") {
  const Drawn wide("timeline programs/latency_hiding.asm --cycles 0:5000 --scale 1");
  CHECK_CONTAINS(wide.words(), "5 cycles a cell");
  CHECK_CONTAINS(Drawn("timeline programs/transpose4.asm --max-cycles 20", 1).words(), "lrr: stopped");
}

TEST_CASE("the picture of banks has each lane under its bank, in its pass", "[svg]") {
  for (const std::string& gpu : preset_names()) {
    for (const char* pattern : {"--index tid*2", "--index tid/2", "--index tid*3 --width 16", "--addresses 0,-,256"}) {
      const Drawn drawn("banks --gpu " + gpu + ' ' + pattern);
      const std::vector<Element> headings = drawn.find("rect", {{"data-heading", ""}});
      REQUIRE(drawn.find("g", {{"data-pass", ""}}).size() == drawn.json["passes"]);
      unsigned pass = 0;
      unsigned late = 0;
      for (const Json& served : drawn.json["served"]) {
        std::map<unsigned, std::uint64_t> wanted;
        for (const Json& request : served) wanted[request["bank"]] |= bit(request["lane"]);
        const Attributes in_pass = {{"data-pass", std::to_string(++pass)}};
        const std::vector<Element> cells = drawn.find("rect", {*in_pass.begin(), {"data-bank", ""}});
        CHECK(cells.size() == wanted.size());
        for (const Element& cell : cells) {
          CHECK(cell.attributes.at("data-lanes") == format_ranges(wanted[cell.whole("data-bank")]));
          CHECK(cell.number("x") == headings.at(cell.whole("data-bank")).number("x"));
        }
        const std::string words = drawn.words(in_pass);
        late += contains(words, "conflict") || contains(words, "extra") ? 1U : 0U;
      }
      CHECK(pass - late == drawn.json["ideal_passes"]);
    }
  }
}

TEST_CASE("a conflict is named by the passes of the lanes that go together", "[svg][banks]") {
  const std::map<std::string, std::string> verdicts = {
      {"--gpu gt200 --index tid*2", "4 passes, 2 if ideal: 2-way conflict, which"},
      {"--gpu gt200 --index tid*32", ": 16-way conflict,"},
      {"--gpu fermi --index tid*32", ": 32-way conflict,"},
      {"--gpu gt200 --index tid --width 8", ": 2-way conflict,"},
      {"--gpu gt200 --index 'tid < 16 ? tid * 4 : tid'", "5 passes, 2 if ideal: 4-way conflict at worst,"},
      {"--gpu fermi --index tid --width 16", "no bank conflict, but a 16-byte access costs"},
      {"--gpu fermi --index tid*3", ": no bank conflict\n"}};
  for (const auto& [flags, verdict] : verdicts) {
    CHECK_CONTAINS(run_command("banks " + flags).out, verdict);
    CHECK_CONTAINS(Drawn("banks " + flags).words(), verdict);
  }
}

TEST_CASE("a picture of banks gives the index that each lane asks for", "[svg][banks]") {
  const std::string flags = "banks --gpu toy --index tid*3+1 --width 8";
  CHECK_CONTAINS(run_command(flags).out, "index 1 4 7 10\n");
  CHECK(Drawn(flags).words({{"data-part", "indices"}}) == "\n1\n4\n7\n10\n");

  // It counts from the start of the array, which is not the first in shared memory.
  const Scratch scratch;
  const std::string source = scratch.write("k.cu", R"(__global__ void k(float* out) {
    __shared__ volatile float before[20], tile[32][16];
    before[threadIdx.x % 16] = 1;
    for (int i = 0; i < 200; ++i) tile[threadIdx.x][3] = i;
    out[threadIdx.x] = before[0]; })");
  const std::string text = run_command("explain --grid 1 --block 32 --arg out=zeros:f32:32 " + source).out;
  CHECK_CONTAINS(text, "element of tile[32][16]");
  CHECK_CONTAINS(text, "row      0   1   2   3");
  CHECK_CONTAINS(text, "column   3   3   3   3");
  CHECK_CONTAINS(text, "index    3  19  35  51");
}

TEST_CASE("every limit of a tie in occupancy is marked, and the blocks are to scale", "[svg][occupancy]") {
  const std::string command = "occupancy --gpu fermi --block 256 --regs 20 --shared 1KB";
  const Drawn drawn(command);
  CHECK(drawn.json["limiter"] == "warps");
  CHECK(drawn.json["limiters"].dump() == R"(["warps","registers"])");
  CHECK_CONTAINS(run_command(command).out, "limited by warps and registers");
  for (const auto& [name, resource] : drawn.json["resources"].items()) {
    CHECK(contains(drawn.words({{"data-resource", name}}), "limit") == (name == "warps" || name == "registers"));
    const std::vector<Element> blocks = drawn.find("rect", {{"data-resource", name}, {"data-block", ""}});
    REQUIRE(blocks.size() == 6);
    const double whole = drawn.find("rect", {{"data-resource", "blocks"}}).front().number("width");
    CHECK(near(blocks[0].number("width") / whole, ratio(resource["per_block"], resource["capacity"]), 1e-4));
  }
}

TEST_CASE("the picture of transactions is to scale with the bytes moved and used", "[svg]") {
  for (const std::string& gpu : preset_names()) {
    for (const char* pattern : {"tid+1", "tid*33 --store", "tid --width 16", "tid*2 --width 1"}) {
      const Drawn drawn("coalesce --gpu " + gpu + " --index " + pattern);
      const std::vector<Element> moved = drawn.find("rect", {{"data-address", ""}});
      const Json& wanted = drawn.json["transactions"];
      REQUIRE(moved.size() == wanted.size());
      const Element track = drawn.find("rect", {{"data-part", "transaction"}}).front();
      const unsigned segment = gpu_named(gpu).memory.largest_transaction;
      const double pitch = track.number("width") / segment;
      for (std::size_t i = 0; i < moved.size(); ++i) {
        CHECK(moved[i].whole("data-address") == wanted[i]["address"]);
        CHECK(moved[i].number("x") - track.number("x") == wanted[i]["address"].get<unsigned>() % segment * pitch);
        CHECK(moved[i].number("width") / pitch == wanted[i]["bytes"]);
      }
      double used = 0;
      for (const Element& element : drawn.find("rect", {{"data-used", ""}})) used += element.number("width") / pitch;
      CHECK(used == drawn.json["bytes_used"]);
    }
  }
}

TEST_CASE("a chip's picture has a box for each part", "[svg]") {
  for (const std::string& gpu : preset_names()) {
    const Drawn drawn("gpus " + gpu);
    const auto boxes = [&](const char* part) { return drawn.find("rect", {{"data-part", part}}).size(); };
    const Json& settings = drawn.json["settings"];
    CHECK(boxes("TPC") == settings["clusters"]);
    CHECK(boxes("SM") == drawn.json["totals"]["sms"]);
    CHECK(boxes("SP") == settings["sm"]["sps"]);
    CHECK(boxes("SFU") == settings["sm"]["sfus"]);
    CHECK(boxes("DPU") == settings["sm"]["dpus"]);
    CHECK(boxes("bank") == settings["shared"]["banks"]);
    CHECK(boxes("partition") == settings["memory"]["partitions"]);
  }
}

TEST_CASE("the list's bars are to scale, and a comparison accounts for every difference", "[svg]") {
  const Drawn list("gpus");
  const std::vector<Element> bars = list.find("rect", {{"data-total", "SMs"}});
  const Json& gpus = list.json["gpus"];
  REQUIRE(bars.size() == gpus.size());
  const double pitch = bars[0].number("width") / gpus[0]["totals"]["sms"].get<double>();
  for (std::size_t i = 0; i < bars.size(); ++i)
    CHECK(near(bars[i].number("width") / pitch, gpus[i]["totals"]["sms"], 0.1));

  for (const char* other : {"gt200", "8800gtx", "hopper"}) {
    const Drawn drawn(std::string("gpus gt200 --diff ") + other);
    const std::vector<Element> listed = drawn.find("g", {{"data-setting", ""}});
    for (const Element& row : listed) CHECK(drawn.json["differences"].contains(row.attributes.at("data-setting")));
    const std::size_t rest = drawn.json["differences"].size() - listed.size();
    CHECK(contains(drawn.words(), "the other " + std::to_string(rest)) == (rest != 0));
  }
  const std::string words = Drawn("gpus gt200 --diff 8800gtx").words();
  CHECK(contains(words, "segments → strict"));
  CHECK(contains(words, "\n● 0 DPUs\n"));
  CHECK(contains(words, "\n8 SPs\n"));
}

TEST_CASE("a user's names stay text in a picture", "[svg]") {
  const Scratch scratch;
  const std::string name = "<b>R&D \"1\"</b>";
  const std::string file = scratch.write("mine.yaml", "extends: toy\nname: '" + name + "\xEF\xBF\xBF'\n");
  for (const std::string& command : {"gpus " + file, "gpus toy --diff " + file, "banks --index tid --gpu " + file,
                                     "timeline programs/transpose4.asm --gpu " + file})
    CHECK_CONTAINS(Drawn(command).words(), name + '?');
}

TEST_CASE("a picture's path is checked before anything else is read", "[svg]") {
  const Scratch scratch;
  const std::string source = scratch.write("kernel.asm", "precious");
  const std::map<std::string, std::string> errors = {{source, "will not write over a .asm file"},
                                                     {scratch.path("missing/a.svg"), "No such file or directory"},
                                                     {scratch.path(""), "Is a directory"},
                                                     {"-", "needs a file"},
                                                     {scratch.path("a") + " --json " + scratch.path("a"), "too"}};
  for (const char* command :
       {"timeline absent.asm", "sweep absent.asm", "occupancy", "banks", "coalesce", "gpus absent"}) {
    for (const auto& [path, message] : errors) {
      const Output output = run_command(std::string(command) + " --svg " + path);
      CHECK(output.status == 2);
      CHECK_CONTAINS(output.err, message);
    }
  }
  CHECK(read_file(source) == "precious");
}

}  // namespace
}  // namespace halfwarp::testing
