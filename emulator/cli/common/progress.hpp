// What a long run shows on a terminal, and how Ctrl-C stops it.
//
//   transpose [██████▉         ] 1,761 of 4,096 blocks done, 1,052,000 cycles
//   [████            ] 12 of 48 runs done, 9,310,000 cycles
#pragma once

#include <chrono>
#include <ostream>
#include <string>

#include "emulator/gpu/timing/run_options.hpp"
#include "emulator/support/interrupts.hpp"

namespace halfwarp::cli {

/// Such as "12 of 48 runs done, 9,310,000 cycles".
std::string state_of(const Progress& progress);

class ProgressLine {
 public:
  using Clock = std::chrono::steady_clock;

  /// With no terminal it draws nothing.
  ProgressLine(std::ostream& out, bool is_terminal, Clock::duration quiet_for = std::chrono::seconds(2))
      : out_(out), is_terminal_(is_terminal), next_draw_(Clock::now() + quiet_for) {}

  /// Throws Interrupted if Ctrl-C has been pressed.
  /// Progress with no kernel is that of several runs, and with nothing to do either it erases the line.
  void update(const Progress& progress);

  /// Before anything else is written.
  void erase();

 private:
  std::ostream& out_;
  bool is_terminal_;
  bool is_drawn_ = false;
  Clock::time_point next_draw_;
};

}  // namespace halfwarp::cli
