#include "emulator/gpu/timing/schedulers/registry.hpp"

#include <fmt/core.h>

#include <cmath>
#include <list>
#include <mutex>

#include "emulator/gpu/machine/parameter_settings.hpp"
#include "emulator/gpu/timing/schedulers/cache_conscious.hpp"
#include "emulator/gpu/timing/schedulers/checked_policy.hpp"
#include "emulator/gpu/timing/schedulers/greedy_then_oldest.hpp"
#include "emulator/gpu/timing/schedulers/loose_round_robin.hpp"
#include "emulator/gpu/timing/schedulers/oldest_first.hpp"
#include "emulator/gpu/timing/schedulers/static_warp_limit.hpp"
#include "emulator/gpu/timing/schedulers/two_level.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {

std::span<const SchedulerEntry> builtin_schedulers() {
  using Ccws = CacheConscious;
  // clang-format off
  static const std::vector<SchedulerEntry> schedulers = {
    {"lrr", make_policy<LooseRoundRobin>, {}, "Loose round-robin: the warps take turns."},
    {"gto", make_policy<GreedyThenOldest>, {}, "Greedy-then-oldest: one warp goes on until it stalls."},
    {"oldest", make_policy<OldestFirst>, {}, "The oldest ready warp always goes."},
    {"two-level", make_policy<TwoLevel>, {}, "Round-robin in an active set, whose size is sm.active_warps."},
    {"swl", make_policy<StaticWarpLimit>, {StaticWarpLimit::kLimit}, "Static warp limiting: only the oldest few warps run."},
    {"ccws", make_policy<Ccws>, {Ccws::kThrottle, Ccws::kBaseScore, Ccws::kVictimTags}, "Cache-conscious: fewer warps may load while L1 thrashes."},
  };
  // clang-format on
  return schedulers;
}

namespace {

struct Registry {
  std::mutex mutex;
  std::list<SchedulerEntry> entries{builtin_schedulers().begin(), builtin_schedulers().end()};  // they never move
};

Registry& registry() {
  static Registry instance;
  return instance;
}

/// Settings are read in lower case, lists are split at commas, and keys at dots.
void require_plain_name(const std::string& name, std::string_view whose) {
  if (name.empty() || name.front() == '-' ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    throw InputError(
        fmt::format("'{}' cannot be a {}'s name: use lower-case letters and digits, joined by - or _", name, whose));
  }
}

bool admits(const Parameter& parameter, double value) {
  return value >= parameter.least && value <= parameter.most && (!parameter.is_whole || value == std::floor(value));
}

Location origin_of(const Gpu& gpu, const std::string& key) {
  const auto origin = gpu.origins.find(key);
  return origin != gpu.origins.end() ? origin->second.where : Location{};
}

const SchedulerEntry* find_entry(const std::string& name) {
  const std::scoped_lock lock(registry().mutex);
  return find_named(registry().entries, name);
}

[[noreturn]] void fail_unknown(const std::string& name, const Location& asked_at) {
  InputError error(asked_at, "unknown scheduler '" + name + "'" + suggest(name, scheduler_names()));
  error.add_note("'halfwarp schedulers' lists them, and --plugin FILE adds your own");
  throw InputError(error);
}

}  // namespace

const Parameter& declared_parameter(const std::string& key, const Location& asked_at) {
  const ParameterName name = parameter_named_in(key).value_or(ParameterName{});
  const SchedulerEntry* entry = find_entry(name.scheduler);
  if (entry == nullptr) fail_unknown(name.scheduler, asked_at);
  if (const Parameter* parameter = find_named(entry->parameters, name.parameter)) return *parameter;
  throw InputError(asked_at, fmt::format("scheduler '{}' has no parameter '{}'{}", name.scheduler, name.parameter,
                                         suggest(name.parameter, names_of(entry->parameters))));
}

std::string values_of(const Parameter& parameter) {
  return fmt::format("a {}number from {} to {}", parameter.is_whole ? "whole " : "", parameter.least, parameter.most);
}

void register_scheduler(SchedulerEntry entry) {
  require_plain_name(entry.name, "scheduler");
  if (!entry.make) throw InputError(fmt::format("scheduler '{}' has no factory", entry.name));
  for (const Parameter& parameter : entry.parameters) {
    require_plain_name(parameter.name, "parameter");
    const std::string key = parameter.key_under(entry.name);
    if (find_named(entry.parameters, parameter.name) != &parameter) throw InputError(key + " is declared twice");
    if (!admits(parameter, parameter.initial))
      throw InputError(fmt::format("{} starts as {}, but must be {}", key, parameter.initial, values_of(parameter)));
  }
  const std::scoped_lock lock(registry().mutex);
  if (find_named(registry().entries, entry.name) != nullptr)
    throw InputError(fmt::format("there is a scheduler named '{}' already", entry.name));
  entry.make = [name = entry.name, make = std::move(entry.make)](const Gpu& gpu) {
    return std::make_unique<CheckedPolicy>(name, make, gpu);
  };
  registry().entries.push_back(std::move(entry));
}

void register_scheduler(const std::string& name, SchedulerFactory make) { register_scheduler({name, std::move(make)}); }

std::vector<SchedulerEntry> all_schedulers() {
  const std::scoped_lock lock(registry().mutex);
  return {registry().entries.begin(), registry().entries.end()};
}

std::vector<std::string> scheduler_names() { return names_of(all_schedulers()); }

const SchedulerEntry& scheduler_of(const Gpu& gpu) {
  for (const auto& [key, value] : gpu.scheduler_parameters) {
    const Location where = origin_of(gpu, key);
    const Parameter parameter = declared_parameter(key, where);
    if (!admits(parameter, value))
      throw InputError(where, fmt::format("{} must be {}, not '{}'", key, values_of(parameter), value));
  }
  const SchedulerEntry* entry = find_entry(gpu.sm.scheduler);
  if (entry == nullptr) fail_unknown(gpu.sm.scheduler, origin_of(gpu, "sm.scheduler"));
  return *entry;
}

}  // namespace halfwarp
