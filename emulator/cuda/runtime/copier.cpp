#include "emulator/cuda/runtime/copier.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "emulator/cuda/runtime/host_blocks.hpp"
#include "emulator/cuda/runtime/streams/scoped_value.hpp"

namespace halfwarp::cuda {
namespace {

/// The driver takes its own copy of so little pageable memory, and the call returns at once (CUDA's programming guide).
constexpr std::uint64_t kMostStagedBytes = 64 << 10;

/// As on a card, only the side that must be the device's is checked.
void require_direction(cudaMemcpyKind kind, const Allocations::Stretch& to, const Allocations::Stretch& from) {
  const bool needs_to = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool needs_from = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  const bool is_to_wrong = needs_to && to.buffer == nullptr;
  if (!is_to_wrong && !(needs_from && from.buffer == nullptr)) return;
  throw CallError(
      cudaErrorInvalidValue,
      fmt::format("the direction says that the {} is on the device, but it is a host pointer{}",
                  is_to_wrong ? "destination" : "source",
                  to.is_on_card != from.is_on_card && needs_to != needs_from ? "; the destination comes first" : ""));
}

void require_pitch(Rows rows, std::uint64_t width, std::string_view role, cudaError_t code) {
  if (rows.pitch < width)
    throw CallError(code, fmt::format("a row has {} bytes, but the pitch of {} is {}", width, role, rows.pitch));
}

std::optional<std::string> overrun_of(const Allocations::Stretch& side, std::uint64_t bytes, std::string_view role) {
  return side.buffer == nullptr ? heap_overrun(side.data, bytes, role) : std::nullopt;
}

/// Benchmarks clear a buffer as large as L2 before every launch, and never read it. Device memory is private to this
/// process, so its pages can be given back instead, and are zeros when they are next touched.
bool clear_by_pages(std::byte* data, std::uint64_t bytes) {
  constexpr std::uint64_t kLeast = 16 << 20;
  const std::uint64_t tail = bytes % static_cast<std::uint64_t>(getpagesize());
  if (bytes < kLeast || madvise(data, bytes - tail, MADV_DONTNEED) != 0) return false;
  std::memset(data + bytes - tail, 0, tail);
  return true;
}

/// From the first byte to the last. It saturates.
std::uint64_t reach_of(Rows rows, std::uint64_t width, std::uint64_t height, std::uint64_t depth) {
  for (const std::uint64_t more :
       {byte_size(Type::u8, {height - 1, rows.pitch}), byte_size(Type::u8, {depth - 1, rows.slice_pitch})})
    width += std::min(more, UINT64_MAX - width);
  return width;
}

/// Rows are counted through all the slices.
std::uint64_t offset_of_row(Rows rows, std::uint64_t height, std::uint64_t row) {
  return row / height * rows.slice_pitch + row % height * rows.pitch;
}

Device::Bytes bytes_in(const Allocations::Stretch& side, std::uint64_t offset, std::uint64_t count) {
  return {side.buffer, static_cast<std::uint64_t>(side.data - side.buffer->data.bytes().data()) + offset, count};
}

}  // namespace

void Copier::copy(Rows to, Rows from, std::uint64_t width, std::uint64_t height, cudaMemcpyKind kind,
                  std::uint64_t depth) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault)
    throw CallError(cudaErrorInvalidMemcpyDirection, "the last argument is not a direction");
  if (width == 0 || height == 0 || depth == 0) return;
  const cudaError_t pitch_code = height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
  require_pitch(to, width, "the destination", pitch_code);
  require_pitch(from, width, "the source", pitch_code);
  const std::uint64_t to_reach = reach_of(to, width, height, depth);
  const std::uint64_t from_reach = reach_of(from, width, height, depth);
  const Allocations::Stretch target = allocations_.stretch(to.start, to_reach, "the destination");
  const Allocations::Stretch source = allocations_.stretch(from.start, from_reach, "the source");
  require_direction(kind, target, source);
  if (const auto overrun = overrun_of(target, to_reach, "the destination"))
    throw CallError(cudaErrorInvalidValue, *overrun);
  // It damages nothing, and a card lets it pass, so programs that do it must still run.
  if (const auto overrun = overrun_of(source, from_reach, "the source"))
    warn_(fmt::format("in the copy{}, {}", CallSite::here().at(), *overrun));
  if (!may_begin()) return;
  for (std::uint64_t slice = 0; slice < depth; ++slice)
    allocations_.note_copy_from({source.data + slice * from.slice_pitch, source.buffer}, from.pitch, width, height);
  std::vector<Device::Bytes> read;
  std::vector<Device::Bytes> written;
  for (std::uint64_t row = 0; row < height * depth; ++row) {
    const std::uint64_t to_offset = offset_of_row(to, height, row);
    const std::uint64_t from_offset = offset_of_row(from, height, row);
    std::memmove(target.data + to_offset, source.data + from_offset, width);
    allocations_.note_write(target, to_offset, width);
    if (!target.is_on_card || !source.is_on_card) continue;
    read.push_back(bytes_in(source, from_offset, width));
    written.push_back(bytes_in(target, to_offset, width));
  }
  // Where only one of the two fits in L2, an H100 keeps more of the destination.
  allocations_.device().pass_through_l2(read);
  allocations_.device().pass_through_l2(written);
  if (!target.is_on_card && !source.is_on_card) {
    if (!streams_.current().is_in_graph) streams_.wait_for(streams_.current());
    return;
  }
  const std::uint64_t bytes = width * height * depth;
  const bool is_pageable = target.buffer == nullptr || source.buffer == nullptr;
  const bool meets_host = is_pageable || is_shared(target) || is_shared(source);
  const bool is_staged = source.buffer == nullptr && bytes <= kMostStagedBytes;
  const Work work =
      target.is_on_card && source.is_on_card
          ? work_on_device(gpu_, "copy on the device", bytes, 2 * bytes)
          : work_of_transfer(gpu_, target.is_on_card ? WorkKind::to_device : WorkKind::to_host, bytes, is_pageable);
  const Ticket booked = book(work, streams_.is_call_blocking() ? meets_host : is_pageable && !is_staged,
                             {runs_in(source, from, width, height, depth), runs_in(target, to, width, height, depth)});
  // The host may use what lies between the rows.
  watch(booked, source, from, from_reach == bytes ? bytes : width, false);
  watch(booked, target, to, to_reach == bytes ? bytes : width, true);
}

void Copier::fill(Rows to, Pattern pattern, std::uint64_t width, std::uint64_t height, std::uint64_t depth) {
  if (width == 0 || height == 0 || depth == 0) return;
  if (height > 1) require_pitch(to, width, "the destination", cudaErrorInvalidValue);
  const Allocations::Stretch target =
      allocations_.stretch(to.start, reach_of(to, width, height, depth), "the destination");
  if (target.buffer == nullptr) throw CallError(cudaErrorInvalidValue, "the destination is a host pointer; use memset");
  if (!may_begin()) return;
  if (pattern.bytes == 1) {
    const bool may_clear = pattern.value == 0 && !is_shared(target);
    if (!may_clear || !clear_by_pages(target.data, width))
      std::memset(target.data, static_cast<int>(pattern.value), width);
  } else {
    for (std::uint64_t at = 0; at < width; at += pattern.bytes)
      std::memcpy(target.data + at, &pattern.value, pattern.bytes);
  }
  std::vector<Device::Bytes> used;
  for (std::uint64_t row = 0; row < height * depth; ++row) {
    const std::uint64_t offset = offset_of_row(to, height, row);
    if (row != 0) std::memcpy(target.data + offset, target.data, width);
    allocations_.note_write(target, offset, width);
    if (target.is_on_card) used.push_back(bytes_in(target, offset, width));
  }
  allocations_.device().pass_through_l2(used);
  const std::uint64_t bytes = width * height * depth;
  const Ticket booked =
      book(work_on_device(gpu_, "memset", bytes, bytes), streams_.is_call_blocking() && is_shared(target),
           {.written = runs_in(target, to, width, height, depth)});
  watch(booked, target, to, reach_of(to, width, height, depth) == bytes ? bytes : width, true);
}

void Copier::rehearse(const std::function<void()>& ask) {
  const ScopedValue scope(is_rehearsing_, true);
  ask();
}

bool Copier::may_begin() {
  if (is_rehearsing_) return false;
  capture_.require_uncaptured(streams_.current());
  streams_.host_functions().finish_before_work();
  return true;
}

bool Copier::is_shared(const Allocations::Stretch& side) const {
  return side.buffer != nullptr && allocations_.kind_of(*side.buffer) != MemoryKind::device;
}

/// Nothing if no check needs them.
ByteRuns Copier::runs_in(const Allocations::Stretch& side, Rows rows, std::uint64_t width, std::uint64_t height,
                         std::uint64_t depth) const {
  ByteRuns runs;
  for (std::uint64_t slice = 0; races_.is_on() && side.buffer != nullptr && slice < depth; ++slice)
    append_rows(runs, address_of(rows.start) + slice * rows.slice_pitch, rows.pitch, width, height);
  return runs;
}

Ticket Copier::book(const Work& work, bool host_waits, Footprint footprint) {
  Ticket booked = streams_.book(work);
  if (races_.is_on()) races_.add(booked, std::move(footprint), CallSite::here());
  double overhead = work.lead_seconds;
  if (host_waits && !streams_.current().is_in_graph) {
    streams_.wait_for(booked);
    if (work.kind != WorkKind::on_device) overhead = gpu_.host.copy_overhead_us / 1e6;
  }
  CopyTotal& total = totals_.at(static_cast<std::size_t>(work.kind));
  total = {total.calls + 1, total.bytes + work.bytes, total.seconds + overhead + work.seconds};
  return booked;
}

void Copier::watch(const Ticket& booked, const Allocations::Stretch& side, Rows rows, std::uint64_t bytes,
                   bool writes) {
  if (is_shared(side)) watch_.add(booked, {address_of(rows.start), address_of(rows.start) + bytes}, writes);
}

}  // namespace halfwarp::cuda
