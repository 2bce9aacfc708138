// The scheduling policies, by name: those that are built in, and those that a plug-in or a user's program adds.
// Any thread may call these at any time. A policy is never changed or removed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "emulator/gpu/timing/schedulers/scheduler_entry.hpp"

namespace halfwarp {

std::span<const SchedulerEntry> builtin_schedulers();

/// From now on `sm.scheduler` may have this name. `make` is called for each scheduler of each SM in each launch,
/// maybe by several threads at once. Throws an InputError if the name is taken, or could not be typed in a list.
void register_scheduler(SchedulerEntry entry);
void register_scheduler(const std::string& name, SchedulerFactory make);

/// The built-in ones first.
std::vector<SchedulerEntry> all_schedulers();
std::vector<std::string> scheduler_names();

/// The policy that `sm.scheduler` names. Throws an InputError if there is none, or if the GPU sets a parameter that
/// no policy declares, or sets one out of its range.
const SchedulerEntry& scheduler_of(const Gpu& gpu);

/// The one that a key `schedulers.SCHEDULER.PARAMETER` names. Throws an InputError if there is none.
const Parameter& declared_parameter(const std::string& key, const Location& asked_at);

/// Such as "a whole number from 1 to 64".
std::string values_of(const Parameter& parameter);

}  // namespace halfwarp
