// The JSON of `occupancy`, which also names every limit of a tie.
#pragma once

#include "emulator/gpu/machine/occupancy.hpp"

namespace halfwarp {

std::string occupancy_with_limiters_json(const Gpu& gpu, const Occupancy& occupancy);

}  // namespace halfwarp
