// What `compare` and `sweep` show is checked against the counts in the same runs' JSON.
#include <fmt/core.h>

#include <cmath>

#include "emulator/report/terminal.hpp"
#include "tests/report/drawn.hpp"

namespace halfwarp::testing {
namespace {

Json compared_by(const std::string& flags) { return Json::parse(run_command("compare --json - " + flags).out); }

std::string heading_of(const std::string& flags) { return split(run_command("compare " + flags).out, '\n').front(); }

double cycles_of(const Json& json, std::size_t run) { return json["runs"][run]["cycles"].get<double>(); }

TEST_CASE("compare's default columns are those in which the runs differ", "[sweep][columns]") {
  const std::string schedulers = heading_of("programs/l1_thrash.asm --gpu fermi --scheduler lrr,gto");
  CHECK_CONTAINS(schedulers, "L1 hits");
  CHECK(!contains(schedulers, "passes"));
  const std::string padding = heading_of("programs/transpose4.asm --vary PAD=0,1");
  CHECK_CONTAINS(padding, "passes");
  CHECK(!contains(padding, "L1 hits"));
  CHECK_CONTAINS(heading_of("programs/divergence.asm --vary GROUP=1,32"), "lanes");
}

TEST_CASE("speed goes by the kernels' own time, and says what the overhead would make of it", "[sweep][columns]") {
  const std::string flags = "programs/sfu_throughput.asm --vary sm.sfus=2,4";
  const Json json = compared_by(flags);
  const double speed = cycles_of(json, 0) / cycles_of(json, 1);
  const double with_overhead = json["runs"][0]["seconds"].get<double>() / json["runs"][1]["seconds"].get<double>();
  CHECK(json["runs"][1]["speed"] == Approx(speed));
  CHECK(json["runs"][1]["speed_with_overhead"] == Approx(with_overhead));
  CHECK_CONTAINS(run_command("compare " + flags).out, fmt::format("{:.2f}x would be {:.2f}x", speed, with_overhead));
  CHECK(!contains(run_command("compare --set launch_overhead_us=0 " + flags).out, "would be"));

  const Json clocks = compared_by("programs/sfu_throughput.asm --vary shader_mhz=1000,2000");
  CHECK(clocks["runs"][1]["speed"] == Approx(2 * cycles_of(clocks, 0) / cycles_of(clocks, 1)));
}

TEST_CASE("every metric of a sweep is a column, with the value in the launch's JSON", "[sweep][columns]") {
  const std::string flags = "programs/matmul_tiled.asm -D N=32 --gpu fermi";
  const auto metrics =
      Json::parse(run_command("sweep --json - " + flags).out)["metrics"].get<std::vector<std::string>>();
  const Json run = compared_by(flags + " --columns " + join(metrics, ","))["runs"][0];
  REQUIRE(run["columns"].size() == metrics.size());
  const Json numbers = run["launches"][0].flatten();
  for (const auto& [pointer, value] : numbers.items()) {
    const std::string name = join(split(pointer.substr(1), '/'), ".");
    INFO(name);
    const bool is_listed = contains(pointer, "/0") || contains(pointer, "/1") || contains(pointer, "/2") ||
                           name.starts_with("lines.") || name.starts_with("partitions.");
    const bool is_of_gpu = name.starts_with("roofline.") || contains(name, ".resources.") || contains(name, "l1_bytes");
    if (!value.is_number() || is_listed || is_of_gpu) continue;
    REQUIRE(run["columns"].contains(name));
    const Json& shown = run["columns"][name];
    CHECK((shown.is_null() ? 0 : shown.get<double>()) == Approx(value.get<double>()));
  }
  CHECK(run["columns"]["caches.texture.hit_rate"].is_null());
  CHECK(compared_by(flags + " --columns dram,IPC")["runs"][0]["columns"].size() == 4);
}

TEST_CASE("over several launches, energy is summed and power is averaged", "[sweep][columns]") {
  const Json run = compared_by("programs/reduction.asm --gpu fermi --columns energy,energy.*")["runs"][0];
  REQUIRE(run["launches"].size() == 2);
  const auto of_launch = [&](std::size_t i, const char* name) {
    return run["launches"][i]["energy"][name].get<double>();
  };
  CHECK(run["columns"]["energy"] == Approx(of_launch(0, "joules") + of_launch(1, "joules")));
  CHECK(run["columns"]["energy.watts"] >= std::min(of_launch(0, "watts"), of_launch(1, "watts")));
  CHECK(run["columns"]["energy.watts"] <= std::max(of_launch(0, "watts"), of_launch(1, "watts")));
}

TEST_CASE("a wrong column or axis is refused before anything runs", "[sweep][columns]") {
  const std::map<std::string, std::string> errors = {
      {"compare --columns caches.l1.hitrate", "did you mean 'caches.l1.hit_rate'?"},
      {"sweep --columns cycels", "did you mean 'cycles'?"},
      {"sweep --columns speed", "only compare"},
      {"compare --by scheduler", "not one of the axes"},
      {"compare --chart bars", "needs --svg"},
      {"compare --chart pie --svg /dev/null", "bars or roofline"},
      {"sweep --vary N=1..40 --vary BLOCK=32,64 --svg /dev/null", "40 series"},
      {"sweep --along N", "needs --svg"}};
  for (const auto& [command, message] : errors) {
    const Output output = run_command(command + " programs/vector_add.asm");
    CHECK(output.status == 2);
    CHECK(output.out.empty());
    CHECK_CONTAINS(output.err, message);
  }
}

TEST_CASE("a paper's table has each row's speeds against its first cell, and their means", "[sweep][columns]") {
  // The axis is not the last, so the runs of a row are not neighbours.
  const std::string flags = "programs/transpose4.asm --scheduler lrr,gto --vary PAD=0,1 --by scheduler";
  const Json json = compared_by(flags);
  const double first = cycles_of(json, 0) / cycles_of(json, 2);
  const double second = cycles_of(json, 1) / cycles_of(json, 3);
  REQUIRE(first != second);
  const Json& table = json["tables"][0];
  CHECK(table["rows"].dump() == "[[0,2],[1,3]]");
  CHECK(json["runs"][3]["speed"] == Approx(second));
  CHECK(table["means"]["harmonic"][1] == Approx(2 / (1 / first + 1 / second)).epsilon(1e-9));
  CHECK(table["means"]["geometric"][1] == Approx(std::sqrt(first * second)).epsilon(1e-9));
  CHECK_CONTAINS(run_command("compare " + flags).out, fmt::format("1.00x  {:.2f}x\n", second));

  const std::string failing = "programs/dpu_throughput.asm programs/sfu_throughput.asm --gpu gt200,8800gtx --by gpu";
  const Json partial = compared_by(failing);
  CHECK(partial["tables"][0]["means"]["harmonic"][1] == Approx(partial["runs"][3]["speed"].get<double>()));
  CHECK_CONTAINS(run_command("compare " + failing).out, "only the 1 row");
}

TEST_CASE("a comparison's bars are to scale, alone, in groups and beside the roofline", "[sweep][svg]") {
  const Drawn rows("compare programs/transpose4.asm --vary PAD=0,1");
  const std::vector<Element> bars = rows.find("rect", {{"data-bar", "speed"}});
  REQUIRE(bars.size() == 2);
  CHECK(near(bars[1].number("width") / bars[0].number("width"), rows.json["runs"][1]["speed"], 0.001));
  CHECK(rows.find("rect", {{"data-bar", "passes"}}).size() == 2);

  const Drawn groups("compare programs/transpose4.asm --gpu toy,fermi --vary PAD=0,1 --by PAD --columns cycles");
  const std::vector<Element> padded = groups.find("rect", {{"data-series", "PAD=1"}});
  REQUIRE(padded.size() == 3);
  CHECK(padded[2].attributes.at("data-category") == "geometric mean");
  CHECK(padded[1].number("height") / padded[0].number("height") ==
        Approx(cycles_of(groups.json, 3) / cycles_of(groups.json, 1)).epsilon(0.01));

  const auto parts = [](const std::string& flag) {
    const Drawn drawn("compare programs/matmul_tiled.asm --vary N=16,32 " + flag);
    return std::pair(drawn.find("rect", {{"data-bar", "speed"}}).size(),
                     drawn.find("rect", {{"data-point", ""}}).size());
  };
  CHECK((parts("") == std::pair<std::size_t, std::size_t>(2, 2)));
  CHECK((parts("--chart bars") == std::pair<std::size_t, std::size_t>(2, 0)));
  CHECK((parts("--chart roofline") == std::pair<std::size_t, std::size_t>(0, 2)));
  CHECK_CONTAINS(Drawn("compare programs/transpose4.asm --vary PAD=0,1 --expect out=in", 1).words(), "WRONG");
}

TEST_CASE("a sweep's plot has each point at its height, and no series hides another", "[sweep][svg]") {
  const Drawn drawn(
      "sweep programs/vector_add.asm -D N=2048 --vary block=64,256,128,1024 --vary shared.banks=16,32 --along block");
  const auto figures_in = [](const Element& mark) {
    std::array<double, 3> figures{};  // x, y and the size
    std::istringstream words(join(split(join(split(mark.attributes.at("transform"), '('), " "), ')'), " "));
    std::string name;
    words >> name >> figures[0] >> figures[1] >> name >> figures[2];
    return figures;
  };
  const std::vector<Element> first = drawn.find("path", {{"data-series", "shared.banks=16"}});
  const std::vector<Element> second = drawn.find("path", {{"data-series", "shared.banks=32"}});
  REQUIRE(first.size() == 4);
  REQUIRE(second.size() == 4);
  CHECK(first[1].attributes.at("data-category") == "128");
  CHECK(figures_in(first[0])[1] == figures_in(second[0])[1]);
  CHECK(figures_in(first[0])[2] > figures_in(second[0])[2]);
  const auto cycles = [&](std::size_t run) { return drawn.json["runs"][run]["metrics"]["cycles"].get<double>(); };
  const auto rise = [&](std::size_t mark) { return figures_in(first[0])[1] - figures_in(first[mark])[1]; };
  CHECK(rise(1) / rise(2) == Approx((cycles(4) - cycles(0)) / (cycles(2) - cycles(0))).epsilon(0.02));
  CHECK_CONTAINS(drawn.words({{"data-part", "legend"}}), "has no result");
}

TEST_CASE("merge draws the picture that the whole sweep does", "[sweep][svg]") {
  const Scratch scratch;
  const std::string sweep = "sweep programs/transpose4.asm --scheduler lrr,gto --gpu toy,fermi ";
  const std::string picture = " --columns ipc,passes --svg ";
  run_command(sweep + picture + scratch.path("whole.svg"));
  run_command(sweep + "--shard 1/2 --json " + scratch.path("1.json") + picture + scratch.path("part.svg"));
  run_command(sweep + "--shard 2/2 --json " + scratch.path("2.json"));
  run_command("merge " + scratch.path("1.json") + ' ' + scratch.path("2.json") + picture + scratch.path("merged.svg"));
  CHECK(read_file(scratch.path("merged.svg")) == read_file(scratch.path("whole.svg")));
  CHECK_CONTAINS(read_file(scratch.path("part.svg")), "not run");
}

}  // namespace
}  // namespace halfwarp::testing
