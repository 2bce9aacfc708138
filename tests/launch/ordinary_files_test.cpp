// Files as editors, shells and spreadsheets save them give the same result as clean ones.
#include "emulator/data/data_files.hpp"
#include "emulator/data/npy.hpp"
#include "emulator/launch/job.hpp"
#include "emulator/launch/shapes.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/support/yaml/yaml.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

/// Each byte of the text becomes one character.
std::string widened(const std::string& text, std::size_t width, bool is_big_endian) {
  std::string wide(text.size() * width, '\0');
  for (std::size_t i = 0; i < text.size(); ++i) wide[i * width + (is_big_endian ? width - 1 : 0)] = text[i];
  return wide;
}

std::string as_powershell(const std::string& text) {
  return "\xFF\xFE" + widened(replace_all(text, "\n", "\r\n"), 2, false);
}

std::vector<std::string> forms_of(const std::string& text) {
  return {as_powershell(text),
          "\xFE\xFF" + widened(text, 2, true),
          widened(text, 2, false),
          std::string("\xFF\xFE\0\0", 4) + widened(text, 4, false),
          "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n"),
          replace_all(text, "\n", "\r"),
          replace_all(text, "  ", "\t"),
          std::string(trim(text))};
}

/// "2x2: 1 2 3 4", or the error.
std::string table_in(const std::string& text) {
  const Scratch scratch;
  try {
    const Array array = read_array(scratch.write("d.csv", text), Type::f64);
    std::string shown = std::to_string(array.size() / array.columns()) + 'x' + std::to_string(array.columns()) + ':';
    for (std::uint64_t i = 0; i < array.size(); ++i) shown += ' ' + array.text_at(i);
    return shown;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST_CASE("each kind of file gives one report in every encoding and layout", "[input]") {
  const Scratch scratch;
  const Cases files = {{"k.asm", read_file("programs/transpose4.asm")},
                       {"gpu.yaml", "extends: toy\nshared:\n  banks: 2\n"},
                       {"in.txt", "0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15\n"},
                       {"run.yaml",
                        "program: k.asm\ngpu: gpu.yaml\nbuffers:\n  in: in.txt\n  out: zeros:f32:NxN\n"
                        "launches:\n  - grid: 1\n    block: NxN\nprint: [out]\n"}};
  for (const auto& [name, text] : files) scratch.write(name, text);
  const Output clean = run_command("run " + scratch.path("run.yaml"));
  REQUIRE(clean.status == 0);
  for (const auto& [name, text] : files) {
    for (const std::string& form : forms_of(text)) {
      scratch.write(name, form);
      const Output output = run_command("run " + scratch.path("run.yaml"));
      CHECK(output.err.empty());
      CHECK(replace_all(output.out, " ", "").substr(0, 400) == replace_all(clean.out, " ", "").substr(0, 400));
      CHECK(output.out.substr(output.out.rfind("[0]")) == clean.out.substr(clean.out.rfind("[0]")));
    }
  }
}

TEST_CASE("text is decoded, and damage is named with its line", "[input]") {
  CHECK(plain_text(std::string("\xFF\xFE\xE9\0\x3D\xD8\x00\xDE", 8), "f") == "\u00E9\U0001F600");
  CHECK(plain_text("```asm\r\nexit\r\n```\r\n", "f") == "\nexit\n");
  CHECK_CONTAINS(error_of([] { plain_text(as_powershell("a\nb") + 'x', "f"); }).what(),
                 "f:2: this file starts as UTF-16");
  CHECK_CONTAINS(error_of([] { plain_text("a\nb\n" + widened("c", 2, false), "f"); }).what(), "f:3: this is not UTF-8");
  CHECK(assemble_text(".KERNEL\u00A0k()\n\u00A0\u00A0EXIT").kernels.size() == 1);
}

TEST_CASE("CUDA and OpenCL sources and headers compile in every encoding, under their own names", "[input]") {
  const Scratch scratch;
  scratch.write("seven.h", as_powershell("// seven\n#define SEVEN 7\n"));
  for (const auto& [name, head] :
       Cases{{"my caf\u00E9.cu", "__global__ void k(int* out) {"}, {"k.cl", "kernel void k(global int* out) {"}}) {
    const std::string run = "run '" + scratch.path(name) + "' --block 1 --print out --arg zeros:i32:";
    const std::string text = "#include \"seven.h\"\n" + head + "\n  out[1] = SEVEN;\n}\n";
    for (const std::string& form : {as_powershell(text), replace_all(text, "\n", "\r")}) {
      scratch.write(name, form);
      CHECK_CONTAINS(run_command(run + "2").out, "[0] 0 7");
      CHECK_CONTAINS(run_command(run + "1").err, name + ":3: out-of-range");
    }
    scratch.write(name, as_powershell(replace_all(text, "SEVEN", "oops")));
    CHECK_CONTAINS(run_command(run + "2").err, scratch.path(name) + ":3:12: error: use of undeclared identifier");
  }
}

TEST_CASE("tabs may indent YAML, unless their width decides its meaning", "[input]") {
  const auto parse = [](const std::string& text) { return parse_yaml(SourceFile::from_text("f", text)); };
  for (const char* text : {"a:\n\tb: 1\n  c: 2", "a:\n    b: 1\n\tc:\t2", "a:\n\u00A0\u00A0b: 1\n  c:\u00A02"})
    CHECK(parse(text).find("a")->find("c")->text == "2");
  CHECK_CONTAINS(error_of([&] { parse("a:\n  b:\n\tc: 1"); }).what(), "depends on a tab's width");
}

TEST_CASE("a preset answers to its card's and its chip's names", "[input]") {
  for (const auto& [name, preset] : Cases{{"GT200", "gt200"},
                                          {"8800-GTX", "8800gtx"},
                                          {"g80", "8800gtx"},
                                          {"gtx280", "gt200"},
                                          {"GeForce GTX 480", "fermi"},
                                          {"H100", "hopper"}})
    CHECK(gpu_named(name).name == preset);
  for (const char* name : {"geforce", "2008", "gtx28", "", "-"})
    CHECK_CONTAINS(error_of([&] { gpu_named(name); }).what(), "unknown GPU");
  CHECK(gpu_named("8800gtx", {"features.votes=Yes"}).features.votes);
}

TEST_CASE("sizes have several spellings", "[input]") {
  Constants constants;
  constants.declare("MAX", Number::of_integer(16));
  for (const char* text : {"16,16", "16x16", "16X16", "16 \u00D7 16", "(16, 16)", "[16,16]", "0X10xMAX", "(MAX)x(MAX)"})
    CHECK(read_shape(InputValue::of_scalar(text, {}), constants) == Shape{16, 16});
  const Scratch scratch;
  scratch.write("k.asm", ".kernel k()\nexit");
  const Job job({scratch.write("l.yaml",
                               "program: k.asm\nlaunches: [{block: 1}]\n"
                               "buffers: {a: 'zeros:f32:16 KiB', b: 'ones:f32:4K', c: 'iota:f32:0x1000'}")});
  for (const char* name : {"a", "b", "c"}) CHECK(job.device().buffer(name).data.size() == 4096);
}

TEST_CASE("a table may have a header and any usual separator", "[input]") {
  for (const char* text :
       {"x,y\n1.5,-2\n3000,4", "\"x, m\",\"y\"\n\"1.5\", \"-2\",\n3000, 4,\n,,\n", "x y\n  1.5  -2\n3000\t4",
        "sep=;\nx;y\n1,5;\u22122\n3.000;4", "Run 7; a title,,\n,,\nx\ty\n1,5\t-2\n3\u00A0000\t4", "1.5|-2\n3e3|4",
        "1.5,-2\n\"3,000\",4", ",x,y\n0,1.5,-2\n1,3000,4", ",0,1\n0,1.5,-2\n1,3000,4", "1.5,\t-2\n3000,\t4",
        "\"\",\"V1\",\"V2\"\n\"1\",1.5,-2\n\"2\",3000,4", "# a, b\n\u52171,\u52172\n1.5,-2\n3000,4"}) {
    CAPTURE(text);
    CHECK(table_in(text) == "2x2: 1.5 -2 3000 4");
  }
  CHECK(table_in("Time (ms)\n1.234\n2") == "1x2: 1.234 2");
  CHECK(table_in("1.234;2") == "1x2: 1.234 2");
}

TEST_CASE("a damaged first row is not taken for a header, and doubt is refused", "[input]") {
  for (const auto& [text, problem] : Cases{{"n/a\n1\n2", "d.csv:1:1: 'n/a' is not a number"},
                                           {"#DIV/0!\n1", "d.csv:1:1: '#DIV/0!' is not a number"},
                                           {"1.5x\n1", "d.csv:1:1: '1.5x' is not a number"},
                                           {"x1,2\n3,4", "d.csv:1:1: 'x1' is not a number"},
                                           {"value\noops\n1", "d.csv:2:1: this is not a number"},
                                           {"value\n1,5\n2,25", "the header above it has 1 name; write decimals"},
                                           {"1,000\n2,500", "'1,000' may be one number or two"},
                                           {"1,234;5", "'1,234' may be 1234 or 1.234"},
                                           {"1,5;2.5", "'2.5' does not suit the decimal comma"},
                                           {",x\n0,1\n5,2", "d.csv:3:1: the first column has no name"},
                                           {"value\n1\n\n2", "d.csv:3: this cell is empty"},
                                           {"x,y\n", "there are no numbers"},
                                           {"PK\3\4 and so on", "such as .xlsx"}})
    CHECK_CONTAINS(table_in(text), problem);
}

TEST_CASE("a missing value is never dropped", "[input]") {
  for (const auto& [text, problem] : Cases{{"\"\"\n1\n2", "d.csv:1:1: this cell is empty"},
                                           {"v\n\"\"\n1", "d.csv:2:1: this cell is empty"},
                                           {"1\n\"\"\n2", "d.csv:2:1: this cell is empty"},
                                           {"v\n1\n\"\"\n", "d.csv:3:1: this cell is empty"},
                                           {"1,\"\"\n2,\"\"", "d.csv:1:3: this cell is empty"},
                                           {"1,2\n,\n3,4", "d.csv:2: every cell of this row is empty"},
                                           {"x\ty\n\t\n3\t4", "d.csv:2: every cell of this row is empty"},
                                           {",v\n0,\n1,", "the header above it has 2 names"}})
    CHECK_CONTAINS(table_in(text), problem);
}

TEST_CASE("a comma between thousands is never taken in silence for a separator", "[input]") {
  const Scratch scratch;
  const std::string run = "run " + scratch.write("k.asm", ".kernel k(a: f32*)\nexit") + " --block 1 ";
  for (const auto& [flags, number] : Cases{{"--arg zeros:f32:1 --grid 4,096", "'4,096'"},
                                           {"--arg zeros:f32:1,048,576", "'1,048,576'"},
                                           {"--arg zeros:f32:32x1,024", "'1,024'"}}) {
    CHECK(run_command(run + flags).status == 2);
    CHECK_CONTAINS(run_command(run + flags).err, number + " may be one number or several");
  }
  CHECK_CONTAINS(run_command(run + "--arg zeros:f32:16,384").err, "16,384 is read as 16 by 384");
  CHECK(run_command(run + "--arg zeros:f32:256,256 --grid 2,128").err.empty());
  CHECK_CONTAINS(run_command("sweep programs/vector_add.asm --vary N=512,1,024").err, "1,024' may be one number");
  CHECK_CONTAINS(run_command("run programs/cuda/transpose.cu -D N=1,024").err, "'1,024' may be one number");
  CHECK_CONTAINS(table_in("100,000\n200,500"), "'100,000' may be one number or two");

  const auto parse = [](const std::string& text) { return parse_yaml(SourceFile::from_text("f", text)); };
  for (const char* text : {"[1,000]", "[out, 4,096]", "[1,500, 2,500]", "[-1,000.5]"})
    CHECK_CONTAINS(error_of([&] { parse(text); }).what(), "may be one number or several");
  for (const char* text : {"[1,100,2,200]", "[1, 000, 2, 500]", "[000,001,010,100]", "[1,2, 3,400]", "[1,100,\n2,200]"})
    CHECK(parse(text).items.size() == 4);
}

TEST_CASE("YAML's merge keys and its infinity work", "[input]") {
  const InputValue merged = parse_yaml(
      SourceFile::from_text("f", "a: &a {x: 1, y: 2}\nb: &b {<<: *a, y: 3, z: 4}\nc: {x: 5, <<: [*b, *a], w: 6}"));
  std::string entries;
  for (const InputValue& entry : merged.find("c")->items) entries += entry.name + entry.text;
  CHECK(entries == "x5y3z4w6");
  CHECK_CONTAINS(error_of([] { parse_yaml(SourceFile::from_text("f", "<<: 1")); }).what(), "'<<' takes a section");

  const Scratch scratch;
  scratch.write("k.asm", ".kernel k(a: f32*)\nexit");
  const Output output =
      run_command("run " + scratch.write("l.yaml",
                                         "program: k.asm\nlaunches: [{block: 1}]\nprint: [a]\nmax_cycles: .inf\n"
                                         "buffers: {a: [.inf, -.Inf, +.INF, .NaN]}\nlimits: {cycles: .inf}"));
  CHECK(output.status == 0);
  CHECK_CONTAINS(replace_all(output.out, " ", ""), "[0]inf-infinfnan");
}

TEST_CASE("NumPy's booleans are bytes, and its records are refused", "[input]") {
  const auto parse = [](const std::string& header) {
    return parse_npy(std::string("\x93NUMPY\x03\0", 8) + static_cast<char>(header.size()) + std::string(3, '\0') +
                         header + std::string("\0\1", 2),
                     "f");
  };
  CHECK(parse("{'descr': '|b1', 'fortran_order': False, 'shape': (2L,), }").text_at(1) == "1");
  CHECK_CONTAINS(error_of([&] { parse("{'descr': [('a', '|u1')], 'shape': (2,)}"); }).what(), "array of records");
}

TEST_CASE("an empty buffer reads as zeros, and says that nothing has written it", "[input]") {
  const Scratch scratch;
  scratch.write("k.asm", ".kernel k()\nexit");
  const std::string head =
      "program: k.asm\nlaunches: [{block: 1}]\nbuffers: {a: 'empty:i32:2x2', b: a, c: 'zeros:i32:4'}";
  const Job job({scratch.write("l.yaml", head)});
  CHECK(job.device().buffer("a").data.is_empty);
  CHECK(job.device().buffer("a").data.bits(3) == 0);
  CHECK(job.device().buffer("b").data.is_empty);
  CHECK_FALSE(job.device().buffer("c").data.is_empty);
  CHECK_CONTAINS(error_of([&] { Job({scratch.write("l.yaml", head + "\nexpect: {c: 'empty:i32:4'}")}); }).what(),
                 "nothing to expect");
}

TEST_CASE("a question that YAML cannot read between brackets names its cause", "[input]") {
  const Scratch scratch;
  const std::string file = scratch.write("a.yaml", "cases:\n  small: {hint: Which bank?}\n");
  CHECK_CONTAINS(run_command("run " + file).err, "put quotes round a value that has a ?");
}

}  // namespace
}  // namespace halfwarp::testing
