#include "emulator/cuda/runtime/streams/footprint.hpp"

#include <algorithm>
#include <bit>

namespace halfwarp::cuda {

void append_run(ByteRuns& runs, ByteRange run) {
  if (runs.empty() || runs.back().end < run.first) return runs.push_back(run);
  runs.back().end = std::max(runs.back().end, run.end);
}

void append_rows(ByteRuns& runs, std::uint64_t start, std::uint64_t pitch, std::uint64_t width, std::uint64_t rows) {
  for (std::uint64_t row = 0; row < rows; ++row) append_run(runs, {start + row * pitch, start + row * pitch + width});
}

std::optional<std::uint64_t> first_in_both(const ByteRuns& one, const ByteRuns& other) {
  if (one.size() > other.size()) return first_in_both(other, one);
  auto next = other.begin();
  for (const ByteRange& run : one) {
    next = std::ranges::upper_bound(next, other.end(), run.first, {}, &ByteRange::end);
    if (next == other.end()) break;
    if (next->first < run.end) return std::max(run.first, next->first);
  }
  return std::nullopt;
}

void ByteSet::add(ByteRange bytes) {
  for (std::uint64_t at = bytes.first; at < bytes.end;) {
    if (latest_ == nullptr || latest_number_ != at / kPageBytes) {
      latest_number_ = at / kPageBytes;
      latest_ = &pages_[latest_number_];
    }
    const std::uint64_t count = std::min(bytes.end - at, kWordBits - at % kWordBits);
    latest_->at(at % kPageBytes / kWordBits) |= UINT64_MAX >> (kWordBits - count) << at % kWordBits;
    at += count;
  }
}

ByteRuns ByteSet::runs() const {
  ByteRuns runs;
  for (const auto& [number, page] : pages_) {
    std::uint64_t start = number * kPageBytes;
    for (std::uint64_t word : page) {
      while (word != 0) {
        const auto first = static_cast<unsigned>(std::countr_zero(word));
        const unsigned end = first + static_cast<unsigned>(std::countr_one(word >> first));
        append_run(runs, {start + first, start + end});
        word = end == kWordBits ? 0 : word >> end << end;
      }
      start += kWordBits;
    }
  }
  return runs;
}

}  // namespace halfwarp::cuda
