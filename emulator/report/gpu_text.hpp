// Reports about a chip, with no kernel: its hierarchy, its differences from another, its occupancy.
#pragma once

#include <optional>
#include <vector>

#include "emulator/gpu/machine/occupancy.hpp"
#include "emulator/report/terminal.hpp"
#include "isa/instruction.hpp"

namespace halfwarp {

/// The like parts of one SM, as the text and the pictures list them.
struct SmPart {
  unsigned count;
  std::string noun;
  std::string note;
  bool is_storage = false;
  bool is_drawn = true;  // registers are too many

  bool operator==(const SmPart&) const = default;
};

struct GpuTotal {
  std::string name;
  double value;
  std::string text;
};

/// The size of shared memory under `l1.split`, while no block needs more. Under `by_need`, the most that it can have.
unsigned shared_as_set(const Gpu& gpu);

/// The occupancy once a launch has added the chip's reserved bytes to these needs. Nothing if a block no longer fits.
std::optional<Occupancy> with_reserved_bytes(const Gpu& gpu, BlockNeeds needs);

/// Several resources can allow the same number of blocks. Then easing only one of them gains nothing.
bool is_limited_by(const Occupancy& occupancy, std::size_t resource);
std::vector<std::string> limiter_names(const Occupancy& occupancy);

/// "warps", or "warps and registers".
std::string limiters_text(const Occupancy& occupancy);

std::vector<SmPart> sm_parts(const Gpu& gpu);
std::vector<GpuTotal> totals_of(const Gpu& gpu);
std::string memory_note(const Gpu& gpu);
std::string gpu_title(const Gpu& gpu);
std::string occupancy_title(const Gpu& gpu, const Occupancy& occupancy);
std::string occupancy_verdict(const Occupancy& occupancy);

/// Sentences on what a launch adds to a block's shared memory, on the chips that add any.
std::vector<std::string> reserved_bytes_notes(const Gpu& gpu, const BlockNeeds& needs);

/// Its name, marked as changed if `other` has the same.
std::string name_beside(const Gpu& gpu, const Gpu& other);

std::string gpu_list_text(const std::vector<Gpu>& gpus, const Terminal& terminal);
std::string gpu_text(const Gpu& gpu, const Terminal& terminal);
std::string gpu_diff_text(const Gpu& first, const Gpu& second, const Terminal& terminal);
std::string occupancy_text(const Gpu& gpu, const Occupancy& occupancy, const Terminal& terminal);

/// "sp 4 cycles, latency 24": what an instruction costs on this chip.
std::string cost_text(const Gpu& gpu, const Instruction& instruction);

}  // namespace halfwarp
