// Follows a warp through the marks of a kernel that keeps its variables, to know which lanes have each of them.
#pragma once

#include <map>

#include "emulator/gpu/events/basics.hpp"
#include "isa/program.hpp"
#include "isa/ptx/source_variables.hpp"

namespace halfwarp::debug {

/// Whether the kernel keeps its variables, and this is where a thread enters a source line.
bool marks_line(const Kernel& kernel, unsigned pc);

class WarpScopes {
 public:
  struct Life {
    LaneMask in_scope = 0;
    LaneMask assigned = 0;
    Cycle entered = 0;  // of two variables with one name, the later hides the earlier
  };

  void note_issue(const Kernel& kernel, unsigned pc, LaneMask lanes, Cycle cycle);

  Life life_of(const SourceVariable& variable) const;

 private:
  std::map<const SourceVariable*, Life> lives_;
};

}  // namespace halfwarp::debug
