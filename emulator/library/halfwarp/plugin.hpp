// The one header that a plug-in needs. docs/library.md is its manual.
#pragma once

#include "emulator/gpu/timing/schedulers/greedy_then_oldest.hpp"
#include "emulator/gpu/timing/schedulers/loose_round_robin.hpp"
#include "emulator/gpu/timing/schedulers/oldest_first.hpp"
#include "emulator/gpu/timing/schedulers/scheduler_entry.hpp"

/// A plug-in defines this, and adds its schedulers to the list.
extern "C" [[gnu::visibility("default")]] void halfwarp_plugin(std::vector<halfwarp::SchedulerEntry>& schedulers);
