// IR that is malformed, cut off, enormous or unsupported.
#include <fmt/core.h>

#include "emulator/support/files.hpp"
#include "tests/llvm/ir_kernels.hpp"

namespace halfwarp::testing {
namespace {

std::string complaint_about_ir(const std::string& text) try {
  const Program program = read_ir(text);
  const auto& refusal = program.kernels.at(0).refusal;
  return refusal ? std::string("refused: ") + refusal->what() : "";
} catch (const InputError& error) {
  return error.what();
}

std::string ir_repeated(const std::string& text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST_CASE("malformed IR is an error with its line", "[llvm]") {
  const std::pair<std::string, std::string> cases[] = {
      {ir_kernel("%r = add i64 %a, %nothing"), "test.ll:9: '%nothing' is not defined in this function"},
      {ir_kernel("%r = add i32 %a, 1"), "test.ll:9:14: '%a' has another type on line 7"},
      {ir_kernel("%a = add i64 1, 1"), "test.ll:9:1: '%a' is already defined"},
      {ir_kernel("%r = plus i64 %a, 1"), "test.ll:9:6: halfwarp knows no instruction 'plus'"},
      {ir_kernel("%r = add i64 %a, 1.5"), "test.ll:9:18: expected a value of the type before it, not '1.5'"},
      {ir_kernel("%r = add i64 %a, 1, 2"), "test.ll:9:21: expected the end of the line, not '2'"},
      {ir_kernel("%r = load i64, ptr %to, align 3"), "test.ll:9:31: an alignment must be a power of two"},
      {ir_kernel("%r = call i64 @missing()"), "test.ll:9:15: '@missing' is not defined in this file"},
      {ir_kernel("%r = add i64 %a, 1, !dbg !4"), "test.ll:9:26: '!4' is not defined in this file"},
      {ir_kernel("%r = add i64 %r, 1"), "test.ll:9: '%r' can be used here before it has a value"},
      {ir_kernel("br label %next\nnext:\n%r = phi i64 [ 1, %next ]"), "test.ll:11: a phi needs a value for just"},
      {ir_kernel("%r = extractvalue {i64} zeroinitializer, 1"), "this type has no member 1"},
      {"@a = global i7 and (i65 1, ptr null)", "test.ll:1:36: the types in this constant do not fit"},
      {"@a = global [2 x i8] [i8 1]", "test.ll:1:22: these values do not fit their type"},
      {"target triple = \"x86_64-pc-linux-gnu\"", "test.ll:1:17: this IR is for x86_64-pc-linux-gnu"},
      {"target triple = \"nvptx-nvidia-cuda\"", "reads only IR for nvptx64"},
      {".version 7.0", "test.ll:1:1: expected a function, a variable, a type or metadata of LLVM's IR"},
      {"@a = global " + ir_repeated("[1 x ", 100'000), "this is nested too deeply"},
      {"@a = global ptr " + ir_repeated("bitcast (ptr ", 100'000), "this is nested too deeply"}};
  for (const auto& [text, wanted] : cases) {
    const std::string complaint = complaint_about_ir(text);
    CHECK_CONTAINS(complaint, wanted);
    CHECK(!complaint.starts_with("refused"));
  }
}

TEST_CASE("IR that is cut off anywhere is an error", "[llvm]") {
  const std::string whole = read_file("tests/fuzz/seeds/features.ll");
  REQUIRE(complaint_about_ir(whole).empty());
  for (std::size_t length = 0; length < whole.rfind('}'); length += 3) {
    CAPTURE(length);
    CHECK(complaint_about_ir(whole.substr(0, length)).starts_with("test.ll"));
  }
}

TEST_CASE("unsupported IR refuses only the kernels that reach it, at its line", "[llvm]") {
  const std::string rest = R"(define ptx_kernel void @fine() {
  ret void
}
%cycle = type { %cycle }
@bytes = global i32 ptrtoint (ptr @fine to i32)
declare i64 @llvm.unheard.of.i64()
declare i64 @llvm.nvvm.tex.unified.1d()
declare i64 @elsewhere())";
  const std::pair<std::string, std::string> cases[] = {
      {"%r = call i64 @llvm.unheard.of.i64()", "'llvm.unheard.of.i64' is not supported"},
      {"%r = call i64 @llvm.nvvm.tex.unified.1d()", "'llvm.nvvm.tex.unified.1d' is not supported"},
      {"%r = call i64 @elsewhere()", "this file does not define it"},
      {"%r = va_arg ptr %to, i64", "'va_arg' is not supported"},
      {"%r = atomicrmw nand ptr %to, i64 1 monotonic", "this atomic operation is not supported"},
      {"%r = load i64, ptr @bytes", "the variable 'bytes' is not supported"},
      {"%r = load i64, ptr addrspace(7) null", "address space 7 is not supported"},
      {"%p = alloca i8, i64 %a\n%r = add i64 0, 0", "size is known only at run time"},
      {"%p = alloca %cycle\n%r = add i64 0, 0", "this type holds itself"},
      {"%x = udiv i128 1, 3\n%r = add i64 0, 0", "only for numbers of up to 64 bits"},
      {"%x = load fp128, ptr %to\n%r = add i64 0, 0", "floats of more than 64 bits"},
      {"%x = load [100000 x i8], ptr %to\n%r = add i64 0, 0", "a value of more than 4096 numbers"},
      {"%r = fadd i64 %a, %b", "this needs a floating-point type"}};
  for (const auto& [body, wanted] : cases) {
    const std::string complaint = complaint_about_ir(ir_kernel(body, rest));
    CHECK(complaint.starts_with("refused"));
    CHECK_CONTAINS(complaint, "test.ll:9");
    CHECK_CONTAINS(complaint, wanted);
    CHECK(!read_ir(ir_kernel(body, rest)).kernel("fine").refusal);
  }
}

TEST_CASE("a very long chain of blocks and pointers needs no deep recursion", "[llvm]") {
  constexpr unsigned kBlocks = 20'000;
  std::string text = "define ptx_kernel void @k(ptr %p0, i1 %c) {\nbr label %b0\n";
  for (unsigned i = 0; i < kBlocks; ++i)
    text +=
        fmt::format("b{0}:\n%p{1} = getelementptr i8, ptr %p{0}, i64 1\nbr i1 %c, label %b{1}, label %b0\n", i, i + 1);
  text += fmt::format("b{0}:\nstore i8 1, ptr %p{0}\nret void\n}}", kBlocks);
  CHECK_CONTAINS(ptx_of_ir(text), "+20000], 1;");
}

TEST_CASE("the commands take a .ll file, and point at its lines", "[llvm]") {
  const Scratch scratch;
  const std::string path = scratch.write("k.ll", ir_kernel("  %r = add i64 %a, %b"));
  const std::string arguments = " --arg out=zeros:i64:4 --arg left=iota:i64:4 --arg right=ones:i64:4";
  CHECK_CONTAINS(run_command("run " + path + arguments + " --block 4 --print out").out, "1 2 3 4");
  CHECK_CONTAINS(run_command("run " + path + arguments + " --block 5").err, "k.ll:7: out-of-range");
  CHECK_CONTAINS(run_command("disasm " + path).out, "k.ll:9  %r = add i64 %a, %b");
  const std::string launch =
      "program: k.ll\nbuffers: {out: \"zeros:i64:4\", in: \"ones:i64:4\"}\nlaunches: [{block: 4, args: [out, in, in]}]";
  CHECK_CONTAINS(run_command("run " + scratch.write("other.yaml", launch) + " --print out").out, "2 2 2 2");
  CHECK_CONTAINS(run_command("run " + scratch.write("empty.ll", "; nothing\n")).err, "there is no kernel in this file");
}

}  // namespace
}  // namespace halfwarp::testing
