// Records what each scheduler of one SM did and why, as spans of cycles:
//
//   scheduler 0:  [0, 1) w0 "w0 is the oldest ready"   [1, 24) nothing "no warp is ready" ...
#pragma once

#include <vector>

#include "emulator/gpu/events/listener.hpp"

namespace halfwarp {

/// One issue, or cycles with none for one reason.
struct PickSpan {
  CycleRange cycles;
  std::optional<unsigned> slot;
  WarpSet ready = 0;
  Reason reason;
  std::optional<WarpSet> active;
};

struct PickLog {
  std::vector<std::vector<PickSpan>> by_scheduler;

  void add(const PickEvent& event) {
    if (by_scheduler.size() <= event.scheduler) by_scheduler.resize(event.scheduler + 1);
    std::vector<PickSpan>& spans = by_scheduler[event.scheduler];
    if (!spans.empty() && continues(spans.back(), event)) {
      ++spans.back().cycles.end;
    } else {
      spans.push_back({{event.cycle, event.cycle + 1}, event.slot, event.ready, event.reason, event.active});
    }
  }

 private:
  static bool continues(const PickSpan& last, const PickEvent& event) {
    return last.cycles.end == event.cycle && !last.slot && !event.slot && last.ready == event.ready &&
           last.reason == event.reason && last.active == event.active;
  }
};

}  // namespace halfwarp
