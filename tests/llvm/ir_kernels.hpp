// Short ways to read and run hand-written IR.
#pragma once

#include "emulator/compile/compile.hpp"
#include "emulator/launch/loaded_program.hpp"
#include "isa/llvm/llvm.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {

using Longs = std::vector<std::uint64_t>;

inline std::string ptx_of_ir(const std::string& text) {
  return llvm::translate(SourceFile::from_text("test.ll", text)).ptx;
}

inline Program read_ir(const std::string& text) {
  return lower(llvm::translate(SourceFile::from_text("test.ll", text)), "test.ll");
}

/// Thread `%t` has the i64 `%a` and `%b`, and `body` must give it an i64 `%r`. The body starts on line 9.
inline std::string ir_kernel(const std::string& body, const std::string& rest = "") {
  return R"(define ptx_kernel void @k(ptr %out, ptr %left, ptr %right) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr i64, ptr %out, i32 %t
  %from_left = getelementptr i64, ptr %left, i32 %t
  %from_right = getelementptr i64, ptr %right, i32 %t
  %a = load i64, ptr %from_left
  %b = load i64, ptr %from_right
)" + body +
         R"(
  store i64 %r, ptr %to
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
)" + rest;
}

/// The `%r` of each thread, which must not depend on the compiler's passes.
inline Longs run_ir(const std::string& text, const Longs& left, const Longs& right = {}) {
  static const Gpu kGpu = gpu_named("hopper");
  const Program program = read_ir(text);
  std::vector<Longs> results;
  for (const bool optimise : {false, true}) {
    Kernel kernel = program.kernel("k");
    compile(kernel, kGpu, optimise);
    Device device(kGpu);
    const auto add = [&](const std::string& name, const Longs& values) -> Buffer& {
      Buffer& buffer = device.add_buffer(name, Array(Type::u64, {left.size()}));
      for (std::size_t i = 0; i < values.size(); ++i) buffer.data.set_bits(i, values[i]);
      return buffer;
    };
    const Buffer& out = add("out", {});
    const Longs addresses = {out.address, add("left", left).address, add("right", right).address};
    device.link(kernel);
    device.launch({&kernel, {1}, {static_cast<unsigned>(left.size())}, addresses}, {.functional = true});
    Longs& found = results.emplace_back();
    for (std::size_t i = 0; i < left.size(); ++i) found.push_back(out.data.bits(i));
  }
  CHECK(results.front() == results.back());
  return results.back();
}

}  // namespace halfwarp::testing
