// Stores by different blocks to one global word, and reads of an `empty` buffer that nothing has written.
//
// A block that fences or swaps, and a later one that has used an atomic, are taken to have agreed on
// their order, as round a lock or a count of finished blocks.
// Left out: a load that races with a store, and races within a block.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "emulator/observe/check/defects.hpp"

namespace halfwarp {

class GlobalCheck {
 public:
  explicit GlobalCheck(CheckContext& context) : context_(context) {}

  void start_launch();
  void start_block();
  void on_issue(const IssueEvent& event);

  /// Between launches: the host has written these physical addresses, or handed them out afresh.
  void set_written(std::uint64_t start, std::uint64_t bytes, bool is_written);

 private:
  struct Word {
    std::uint32_t block = 0;  // the last to store, counted from 1 over all launches
    std::uint32_t pc = 0;
    std::uint16_t thread = 0;
    std::uint8_t its_bytes = 0;
    std::uint8_t written_bytes = 0;  // by anyone
  };

  static constexpr unsigned kPageWords = 1024;
  using Page = std::array<Word, kPageWords>;

  Word& word_at(std::uint32_t address);
  bool starts_empty(std::uint32_t address) const;
  void store(const IssueEvent& event, unsigned lane, Word& word, std::uint8_t bytes);

  CheckContext& context_;
  std::unordered_map<std::uint32_t, Page> pages_;
  std::pair<std::uint32_t, Page*> last_page_{};
  std::vector<std::pair<std::uint32_t, std::uint64_t>> empty_buffers_;  // start and size
  std::uint32_t block_ = 0;
  std::uint32_t first_block_ = 1;  // of this launch
  std::unordered_set<std::uint32_t> releasing_blocks_;
  bool has_acquired_ = false;
};

}  // namespace halfwarp
