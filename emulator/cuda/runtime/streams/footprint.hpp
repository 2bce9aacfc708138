// The very bytes that a piece of work uses, so that two pieces may share a buffer in any pattern.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace halfwarp::cuda {

struct ByteRange {
  std::uint64_t first = UINT64_MAX;
  std::uint64_t end = 0;

  bool contains(std::uint64_t address) const { return address >= first && address < end; }
  bool operator==(const ByteRange&) const = default;
};

/// In order, and apart from each other.
using ByteRuns = std::vector<ByteRange>;

/// It must not begin before the last.
void append_run(ByteRuns& runs, ByteRange run);

/// Rows of `width` bytes that are `pitch` apart.
void append_rows(ByteRuns& runs, std::uint64_t start, std::uint64_t pitch, std::uint64_t width, std::uint64_t rows);

std::optional<std::uint64_t> first_in_both(const ByteRuns& one, const ByteRuns& other);

/// Gathers bytes that come in any order.
class ByteSet {
 public:
  void add(ByteRange bytes);
  ByteRuns runs() const;

 private:
  static constexpr unsigned kWordBits = 64;
  using Page = std::array<std::uint64_t, 16>;
  static constexpr std::uint64_t kPageBytes = kWordBits * std::tuple_size_v<Page>;

  std::map<std::uint64_t, Page> pages_;
  Page* latest_ = nullptr;
  std::uint64_t latest_number_ = 0;
};

struct Footprint {
  ByteRuns read{};
  ByteRuns written{};
  ByteRuns polled{};     // by volatile loads
  ByteRuns signalled{};  // by atomics and volatile stores
  bool has_fence = false;

  std::size_t size() const { return read.size() + written.size() + polled.size() + signalled.size(); }
  bool operator==(const Footprint&) const = default;
};

}  // namespace halfwarp::cuda
