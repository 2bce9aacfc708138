// A breakpoint is a test of each instruction as it issues.
#pragma once

#include "emulator/tools/debugger/memory_expressions.hpp"
#include "emulator/tools/debugger/views.hpp"

namespace halfwarp::debug {

/// Which warps count.
struct WarpFilter {
  std::optional<std::uint64_t> block{};
  std::optional<unsigned> warp{};

  bool allows(const WarpId& id) const {
    return block.value_or(id.block) == id.block && warp.value_or(id.warp) == id.warp;
  }
};

struct Breakpoint {
  /// Says what happened, if the issue is a hit.
  using Test = std::function<std::optional<std::string>(const Replay&, const Issue&)>;

  std::string on;
  Test test;
  SourceLine line{};
  WarpFilter filter{};
  unsigned number = 0;
};

/// `where` is LINE, FILE:LINE or a label.
Breakpoint line_breakpoint(const Replay& replay, const std::string& where);

Breakpoint conflict_breakpoint(const Gpu& gpu);
Breakpoint divergence_breakpoint();
Breakpoint write_breakpoint(const Replay& replay, const Place& place);

/// Stops only if the condition holds in a lane on the instruction's path, or if the optimiser has hidden its value.
Breakpoint only_if(const Replay& replay, Breakpoint breakpoint, const std::string& condition);

}  // namespace halfwarp::debug
