// What the targets for PTX and for LLVM's IR share.
#pragma once

#include "emulator/compile/compile.hpp"
#include "isa/printer.hpp"
#include "isa/ptx/ptx.hpp"
#include "isa/ptx/syntax.hpp"
#include "tests/fuzz/run_kernel.hpp"
#include "tests/fuzz/sandbox.hpp"

namespace halfwarp::fuzz {

/// Prints and runs its kernels, with the compile passes off and on.
inline void run_ptx(std::string_view input) {
  const Gpu& gpu = small_gpu(input.size());
  const SourceFile source = SourceFile::from_text("input.ptx", input);
  for (const auto& [number, path] : ptx::parse(source).files) {
    if (!stays_in_scratch(path)) return;
  }
  for (const Kernel& lowered : ptx::read(source).kernels) {
    if (lowered.refusal) continue;
    for (const bool optimise : {false, true}) {
      Program program = {{lowered}};
      compile(program.kernels.front(), gpu, optimise);
      if (optimise) print_program(program);
      run_briefly(program.kernels.front(), gpu);
    }
  }
}

}  // namespace halfwarp::fuzz
