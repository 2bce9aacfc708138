// Every command's JSON. docs/metrics.md lists the keys; once released, a key keeps its meaning.
#pragma once

#include <string>

#include "emulator/gpu/memory/banks.hpp"
#include "emulator/gpu/memory/coalescer.hpp"
#include "emulator/launch/checked_run.hpp"
#include "emulator/support/pieces.hpp"

namespace halfwarp {

struct SchedulerEntry;

std::string error_json(const Error& error);

/// The printed buffers must outlive it.
Pieces run_json(const JobResult& result, const std::vector<const Buffer*>& printed,
                const std::optional<CheckReport>& report = {});
std::string defects_json(const CheckReport& report, const Error& failure);
std::string banks_json(const Gpu& gpu, PassCount count, const std::vector<Pass>& plan);
std::string coalesce_json(const Gpu& gpu, const WarpAccess& access, const std::vector<Transaction>& transactions);
std::string occupancy_json(const Gpu& gpu, const Occupancy& occupancy);
std::string schedulers_json(const std::vector<SchedulerEntry>& schedulers);
std::string gpu_list_json(const std::vector<Gpu>& gpus);
std::string gpu_json(const Gpu& gpu);
std::string gpu_diff_json(const Gpu& first, const Gpu& second);
std::string disassembly_json(const Program& program, const std::string& text, const LaunchFile& file = {});

}  // namespace halfwarp
