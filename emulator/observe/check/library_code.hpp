// Installed libraries of kernels, such as CUB, do two things on purpose that the checks cannot tell from mistakes, and
// so allow on their lines. They move the unused end of their last tile through shared memory, and drop it only
// afterwards. And a block of a scan tells the next, with no fence, that it has read its tile, which that one may then
// overwrite.
#pragma once

#include "emulator/support/system_paths.hpp"
#include "isa/program.hpp"

namespace halfwarp {

/// Library code that the user's own code calls counts as the user's line.
inline bool is_library_code(const Kernel& kernel, unsigned pc) {
  const SourceLine& line = kernel.lines[pc];
  return line.file && is_system_header(line.file->path);
}

}  // namespace halfwarp
