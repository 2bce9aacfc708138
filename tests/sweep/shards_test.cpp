// Sweeps in parts: as shards, and before and after an interruption.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "emulator/gpu/machine/files/gpu_loader.hpp"
#include "emulator/gpu/machine/settings.hpp"
#include "emulator/support/digest.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/sweep/fnv_migration.hpp"
#include "emulator/tools/sweep/sweep_files.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

std::string program() { return (std::filesystem::path(running_program()).parent_path() / "halfwarp").string(); }

std::string output_flags(const std::string& stem) {
  return fmt::format(" --json {0}.json --csv {0}.csv --html {0}.html", stem);
}

void check_same_files(const std::string& first, const std::string& second) {
  for (const char* extension : {".json", ".csv", ".html"}) {
    CAPTURE(extension);
    CHECK((read_file(first + extension) == read_file(second + extension)));
  }
}

TEST_CASE("shards run by GNU parallel merge to exactly the whole sweep", "[sweep][long]") {
  const Scratch scratch;
  const std::string sweep =
      "sweep programs/vector_add.asm programs/dpu_throughput.asm --gpu 8800gtx,fermi --vary block=0,32..1024*4,1024";
  const Output whole = run_command(sweep + output_flags(scratch.path("whole")));
  for (const char* outcome : {"correct", "invalid: ", "refused: ", "fault: "}) CHECK_CONTAINS(whole.out, outcome);

  const auto parallel = find_program("parallel");
  INFO("this test needs GNU parallel");
  REQUIRE(parallel);
  for (const unsigned count : {3U, 23U}) {  // the second is more than there are points
    const Scratch shards;
    std::string line =
        fmt::format("'{}' --plain --quote --jobs 3 '{}' {} --shard {{}}/{} --json {} :::", parallel.value_or(""),
                    program(), sweep, count, shards.path("{}.json"));
    for (unsigned number = 1; number <= count; ++number) line += ' ' + std::to_string(number);
    const ProcessResult result = run_process(words_of(line), scratch.path("log"), {.seconds = 600});
    INFO(result.output);
    REQUIRE(result.succeeded);

    const Output merged =
        run_command("merge " + join(files_in(shards.path(""), ".json"), " ") + output_flags(scratch.path("merged")));
    CHECK(merged.status == whole.status);
    CHECK(merged.out + merged.err == whole.out + whole.err);
    check_same_files(scratch.path("merged"), scratch.path("whole"));
  }
}

TEST_CASE("merge names the shards that are missing, doubled, unfinished or of another sweep", "[sweep]") {
  const Scratch scratch;
  const std::string source = scratch.write("k.asm", ".kernel k(a: u32*)\n.const V = 1\nst.global.u32 a[0], V");
  const std::string data = scratch.write("a.txt", "1 2");
  unsigned made = 0;
  const auto shard = [&](const std::string& which, const std::string& flags = "--vary V=1..10") {
    const std::string path = scratch.path(std::to_string(++made) + ".json");
    run_command(fmt::format("sweep {} --block 1 --arg {} {} --shard {} --json {}", source, data, flags, which, path));
    return ' ' + path;
  };
  const auto complaint = [](const std::string& files) {
    const Output output = run_command("merge" + files);
    CHECK(output.status == 2);
    return output.err;
  };
  const std::string first = shard("1/2");
  CHECK(run_command("merge" + shard("2/2", "--vary V=1..9,10 -j 3") + first).status == 0);
  CHECK_CONTAINS(complaint(first), "shard 2 of 2 is missing");
  const std::string gaps = complaint(shard("2/5") + shard("2/5"));
  CHECK(contains(gaps, "shards 1, 3-5 of 5 are missing"));
  CHECK(contains(gaps, "shard 2/5 is given more than once"));
  CHECK_CONTAINS(complaint(first + shard("2/3")), "a split into 3 shards");
  CHECK_CONTAINS(complaint(first + shard("2/2", "--vary V=2..11")), "differ in the values of V");
  CHECK_CONTAINS(complaint(first + shard("2/2", "--vary V=1..10 --set sm.sps=16")), "differ in --set");

  const std::string text = read_file(first.substr(1));
  const std::string cut = scratch.write("cut.json", text.substr(0, text.size() - 100));
  CHECK_CONTAINS(complaint(' ' + cut + shard("2/2")), "has only 4 of its 5 points");
  const auto changed = [&](const char* from, const char* to) {
    return complaint(' ' + scratch.write("changed.json", replace_all(text, from, to)));
  };
  CHECK_CONTAINS(changed("\"format\": 1", "\"format\": 2"), "later release");
  CHECK_CONTAINS(changed("\"index\":0", "\"index\":1"), "wrong 'index'");
  CHECK_CONTAINS(changed("\"count\":2", "\"count\":0"), "wrong 'shard'");
  CHECK_CONTAINS(changed("\"cycles\":", "\"c\":"), "damaged");

  scratch.write("a.txt", "1 3");
  CHECK_CONTAINS(complaint(first + shard("2/2")), "differ in the contents of " + data);
  scratch.write("a.txt", "1 2");
  scratch.write("k.asm", read_file(source) + "\nnop");
  CHECK_CONTAINS(complaint(first + shard("2/2")), "differ in the contents of " + source);
}

TEST_CASE("a stopped sweep has its finished rows in every file, and goes on from them", "[sweep][long]") {
  const Scratch scratch;
  const std::string source =
      scratch.write("k.asm",
                    ".kernel k\n.const N = 1\n.reg i: u32\n.reg p: pred\nmov.u32 i, 0\ntop: add.u32 i, i, 1\n"
                    "setp.lt.u32 p, i, N\n@p bra top");
  const std::string sweep = "sweep " + source + " --block 1 --max-cycles 1e12 --vary N=4000000000,1,2,3";
  for (const auto& [signal, status] : {std::pair{"INT", "130"}, {"KILL", "137"}}) {
    const std::string stem = scratch.path(signal);
    const std::string script = fmt::format(
        "'{}' {} -j 2 {} & until grep -qs '\"index\":3' {}.html; do sleep 0.02; done; kill -{} $!; wait $!; echo exit "
        "$?",
        program(), sweep, output_flags(stem), stem, signal);
    CHECK_CONTAINS(run_process({"/bin/sh", "-c", script}, scratch.path("log")).output, std::string("exit ") + status);
    CHECK(read_sweep(stem + ".json").rows.size() == 3);
    CHECK(std::ranges::count(read_file(stem + ".csv"), '\n') == 4);
    CHECK(read_file(stem + ".json").ends_with("}\n]}\n"));
    CHECK_CONTAINS(read_file(stem + ".json"), R"("status": "interrupted")");
  }
}

TEST_CASE("a resumed sweep runs only what its file lacks", "[sweep]") {
  const Scratch scratch;
  const std::string sweep = "sweep programs/transpose4.asm --vary PAD=0..5 --resume";
  const Output whole = run_command(sweep + output_flags(scratch.path("whole")));
  const std::string text = read_file(scratch.path("whole.json"));
  const std::string start = text.substr(0, text.find("{\"index\":3") + 20);
  const std::string path = scratch.write("part.json", start);
  CHECK(run_command(sweep + output_flags(scratch.path("part"))).out == whole.out);
  check_same_files(scratch.path("part"), scratch.path("whole"));

  scratch.write("part.json", replace_all(start, "\"cycles\":52,", "\"cycles\":777777,"));
  CHECK_CONTAINS(run_command(sweep + " --json " + path).out, "777,777");
  CHECK_CONTAINS(run_command(sweep + " --regs 9 --json " + path).err, "differ in --regs");
  CHECK_CONTAINS(run_command(sweep + " --shard 1/2 --json " + path).err, "holds the whole sweep");
}

TEST_CASE("metrics are matched by name, and a figure that a row lacks is left empty", "[sweep]") {
  const Scratch scratch;
  const std::string sweep = "sweep programs/transpose4.asm --vary PAD=0,1 --json ";
  const std::string path = scratch.path("whole.json");
  REQUIRE(run_command(sweep + path).status == 0);
  const SweepResults whole = read_sweep(path);

  // As a release with other metrics would have left the first point.
  SweepResults other = {whole.axes, whole.inputs, {"retired", "cycles"}};
  other.rows[0].figures = {5, 777};
  SECTION("on resuming") {
    write_file(path, sweep_json().whole(other));
    REQUIRE(run_command(sweep + path + " --resume").status == 0);
  }
  SECTION("on merging") {
    other.shard = {1, 2};
    const std::string first = scratch.write("1.json", sweep_json().whole(other));
    REQUIRE(run_command(sweep + scratch.path("2.json") + " --shard 2/2").status == 0);
    REQUIRE(run_command(fmt::format("merge {} {} --json {}", first, scratch.path("2.json"), path)).status == 0);
  }
  const SweepResults joined = read_sweep(path);
  CHECK(join(joined.metrics) == join(whole.metrics) + ", retired");
  CHECK(joined.figure(joined.rows.at(0), "cycles") == 777);
  CHECK(joined.figure(joined.rows.at(0), "retired") == 5);
  CHECK(std::isnan(joined.figure(joined.rows.at(0), "ipc")));
  CHECK(joined.figure(joined.rows.at(1), "ipc") == whole.figure(whole.rows.at(1), "ipc"));
  CHECK(std::isnan(joined.figure(joined.rows.at(1), "retired")));
  CHECK_CONTAINS(sweep_csv().row(joined, 0), ",ok,,777,,,");
}

TEST_CASE("the digests that sweeps store are XXH3's and FNV-1a's", "[sweep]") {
  CHECK(digest("") == "2d06800538d394c2");
  CHECK(digest("abc") == "78af5f94892f3950");
  CHECK(fnv_digest("foobar") == "85944171f73967e8");
}

TEST_CASE("a later setting changes the first release's digest only if it is not at its default", "[sweep]") {
  const Gpu toy = load_gpu("tests/released/format1/gpus/toy.yaml");
  SettingValues all = {{"later", "1"}};
  for (const Setting& setting : all_settings()) all[setting.name] = setting.get(toy);
  CHECK(fnv_digest_of_settings(all, {}) == "80a2481023db672a");
  CHECK(fnv_digest_of_settings(all, {{"later", "1"}}) != "80a2481023db672a");
}

// These files are never rewritten: a new format gets new ones beside them.
TEST_CASE("results in format 1 still open", "[sweep]") {
  const Output output =
      run_command("merge tests/data/format1_sweep_shard1.json tests/data/format1_sweep_shard2.json --csv -");
  CHECK(output.status == 0);
  CHECK(output.out == read_file("tests/data/format1_sweep.csv"));
}

TEST_CASE("shards differ if a header does, even in a part that only later points use", "[sweep]") {
  const Scratch scratch;
  const std::string source = scratch.write(
      "k.cu", "#if N > 1\n#include \"v.h\"\n#else\n#define V 0\n#endif\n__global__ void k(int* a) { *a = V; }");
  const auto shard = [&](const std::string& number, const std::string& more = "") {
    return run_command("sweep " + source + " --block 1 --arg zeros:i32:1 --vary N=1..3 --shard " + number +
                       "/3 --json " + scratch.path(number + ".json") + more);
  };
  const std::string join_all = "merge " + scratch.path("1.json ") + scratch.path("2.json ") + scratch.path("3.json");
  scratch.write("v.h", "#define V 1");
  for (const char* number : {"1", "2", "3"}) REQUIRE(shard(number).status == 0);
  CHECK(run_command(join_all).status == 0);
  scratch.write("v.h", "#define V 2");
  const std::string differs = "they differ in the contents of " + scratch.path("v.h");
  CHECK_CONTAINS(shard("3", " --resume").err, differs);
  REQUIRE(shard("3").status == 0);
  CHECK_CONTAINS(run_command(join_all).err, differs);
}

}  // namespace
}  // namespace halfwarp::testing
