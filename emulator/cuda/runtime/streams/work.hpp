// A kernel or a copy, as the card's schedule sees it: how long it takes alone, and what it needs meanwhile.
#pragma once

#include "emulator/device/launch_result.hpp"
#include "emulator/report/page/program_timeline.hpp"

namespace halfwarp::cuda {

/// What pieces of work that run at once must share.
enum class Resource : std::uint8_t { sm_units, memory, bus };
constexpr std::size_t kResources = 3;

/// Of the memory's peak bandwidth. An H100 copies at 87%, and fills at 89%.
constexpr double kShareOfPeak = 0.87;

struct Work {
  WorkKind kind = WorkKind::kernel;
  std::string_view name{};  // it is read only during the call that books it
  double lead_seconds = 0;  // from when nothing holds it back until it can begin
  double seconds = 0;
  double waves = 1;                       // its blocks, over those that the chip holds at once
  std::array<double, kResources> load{};  // the share of each that it takes when it is alone
  std::uint64_t bytes = 0;
  std::optional<std::uint64_t> launch{};
  bool is_estimate = false;
  std::optional<int> priority{};  // in place of its stream's
};

/// "the kernel saxpy", or "the memset".
std::string name_in_prose(const Work& work);

Work work_of_launch(const Gpu& gpu, const LaunchResult& result, std::uint64_t index);

/// A copy over the bus, in either direction.
Work work_of_transfer(const Gpu& gpu, WorkKind direction, std::uint64_t bytes, bool is_pageable);

/// A copy or a memset within the card.
Work work_on_device(const Gpu& gpu, std::string_view name, std::uint64_t bytes, std::uint64_t bytes_at_pins);

/// A library's call, which is taken to fill the chip. `seconds` includes the overhead of its launch.
Work work_of_library(const Gpu& gpu, std::string_view name, double seconds);

/// The host's time to put it in a stream.
double call_seconds(const Gpu& gpu, WorkKind kind);

}  // namespace halfwarp::cuda
