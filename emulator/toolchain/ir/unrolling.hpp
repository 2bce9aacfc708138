// nvcc inlines and unrolls more than clang does, above all where that gives a thread's small arrays constant indices,
// so that they can live in registers. These make clang do the same.
#pragma once

#include <string>

#include "emulator/toolchain/clang_driver.hpp"

namespace halfwarp::clang_driver {

/// Inline nearly everything, and unroll short loops whose counts are known. Other loops are left to the pass
/// unroll_loops, which does the same for every version of clang.
Words unrolling_flags();

/// Optimises the IR in the file again, unrolling much longer loops, in only those functions where that frees an array
/// from memory. `optimise` is the command that turns IR into IR.
void move_arrays_to_registers(Compilation& compilation, const Words& optimise, const std::string& ir_path);

/// Clang 14 writes `#pragma unroll 1` to the IR in a form that it then leaves out of the PTX. This changes the form.
std::string with_rolled_loops_marked(std::string ir);

}  // namespace halfwarp::clang_driver
