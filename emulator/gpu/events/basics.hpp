// The small types that values, time and observers have in common.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "emulator/gpu/machine/gpu.hpp"
#include "isa/instruction.hpp"

namespace halfwarp {

/// Shader clocks since the launch began.
using Cycle = std::uint64_t;
constexpr Cycle kNever = UINT64_MAX;

/// One bit for each lane of a warp.
using LaneMask = std::uint32_t;

/// One bit for each warp slot of an SM.
using WarpSet = std::uint64_t;

constexpr std::uint64_t bit(unsigned index) { return std::uint64_t{1} << index; }
constexpr std::uint64_t low_bits(unsigned count) { return count >= 64 ? UINT64_MAX : bit(count) - 1; }
constexpr unsigned lowest(std::uint64_t set) { return static_cast<unsigned>(std::countr_zero(set)); }
constexpr unsigned count(std::uint64_t set) { return static_cast<unsigned>(std::popcount(set)); }

/// The members of a set, lowest first: `for (unsigned lane : Members(mask))`.
class Members {
 public:
  explicit constexpr Members(std::uint64_t set) : rest_(set) {}

  constexpr Members begin() const { return *this; }
  static constexpr Members end() { return Members(0); }
  constexpr unsigned operator*() const { return lowest(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Members&) const = default;

 private:
  std::uint64_t rest_;
};

using LaneOffsets = std::array<std::uint32_t, kMaxWarpSize>;

/// One load or store by a warp. Addresses are physical and, as they serve only timing, wrap at
/// 4 GB. Those of idle lanes mean nothing.
struct WarpAccess {
  alignas(32) LaneOffsets address{};
  LaneMask lanes = 0;
  unsigned width = 4;  // bytes a lane
  Space space = Space::global;
  bool is_store = false;  // it has no result
  bool is_atomic = false;
  bool is_volatile = false;
  bool is_float = false;
  bool is_increment = false;            // an atomic that adds the constant 1 to a word, and has no result
  std::span<const LaneOffsets> taps{};  // of a texture fetch: each texel that is blended, in place of `address`
  bool skips_l1 = false;
  bool is_matrix = false;  // each lane has a row for the whole warp
  bool is_async = false;   // a half of an asynchronous copy
};

/// What a resident warp is doing in one cycle: the first of these that applies.
enum class WarpState : std::uint8_t {
  issued,
  finished,
  barrier,
  bank_conflict,
  global,
  texture,
  constant,
  shared,
  arithmetic,
  fetch,
  memory_queue,
  unit_busy,
  not_selected,
};

struct WarpStateInfo {
  WarpState state;
  std::string_view name;   // in JSON and launch files
  std::string_view label;  // in reports and pictures, where a wait must not read as work
  std::string_view meaning;
};

constexpr std::array<WarpStateInfo, 13> kWarpStates = {{
    {WarpState::issued, "issued", "issued", "issued an instruction"},
    {WarpState::finished, "finished", "finished", "has exited, but its block is not done"},
    {WarpState::barrier, "barrier", "waits at a barrier", "waits at a barrier"},
    {WarpState::bank_conflict, "bank_conflict", "waits for a bank conflict",
     "waits only because of excess passes, its own or another warp's"},
    {WarpState::global, "global", "waits for global memory",
     "waits for a global or local load, or for an asynchronous copy"},
    {WarpState::texture, "texture", "waits for a texture", "waits for a texture fetch"},
    {WarpState::constant, "constant", "waits for a constant", "waits for a constant load"},
    {WarpState::shared, "shared", "waits for shared memory", "waits for a shared load"},
    {WarpState::arithmetic, "arithmetic", "waits for arithmetic", "waits for an arithmetic result or a branch"},
    {WarpState::fetch, "fetch", "waits for an instruction",
     "waits only for its next instruction to reach the instruction cache"},
    {WarpState::memory_queue, "memory_queue", "waits in the memory queue",
     "has a global access or a fetch, but the way to memory is full"},
    {WarpState::unit_busy, "unit_busy", "waits for a busy unit",
     "needs a unit that an earlier instruction still holds"},
    {WarpState::not_selected, "not_selected", "waits to be selected", "could go, but its scheduler did not issue it"},
}};

constexpr std::string_view name_of(WarpState state) { return kWarpStates.at(static_cast<std::size_t>(state)).name; }
constexpr std::string_view label_of(WarpState state) { return kWarpStates.at(static_cast<std::size_t>(state)).label; }

}  // namespace halfwarp
