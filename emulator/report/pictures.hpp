// The reports that are also drawn for slides. Each function returns a whole SVG document.
#pragma once

#include "emulator/gpu/machine/occupancy.hpp"
#include "emulator/gpu/memory/banks.hpp"
#include "emulator/gpu/memory/coalescer.hpp"

namespace halfwarp {

std::string banks_svg(const Gpu& gpu, const WarpAccess& access, PassCount count, const std::vector<Pass>& plan);
std::string coalesce_svg(const Gpu& gpu, const WarpAccess& access, const std::vector<Transaction>& transactions);

std::string occupancy_svg(const Gpu& gpu, const Occupancy& occupancy);

std::string gpu_list_svg(const std::vector<Gpu>& gpus);
std::string gpu_svg(const Gpu& gpu);
std::string gpu_diff_svg(const Gpu& first, const Gpu& second);

}  // namespace halfwarp
