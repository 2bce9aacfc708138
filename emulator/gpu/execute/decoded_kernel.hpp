// A kernel made ready to run for one launch: every operand is the place of a row, and every
// opcode a function. Constants and parameters get rows too, so all operands are fetched alike.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "emulator/gpu/execute/lane_functions.hpp"
#include "emulator/gpu/execute/launch.hpp"

namespace halfwarp {

struct RowPlace {
  unsigned offset = 0;
  bool is_uniform = true;  // in the launch's rows, else in the warp's
};

/// A memory operand is loaded to this result's row, and read from there.
constexpr unsigned kOperandResult = 1;

/// The two places that an instruction's rows can be in.
struct OperandRows {
  Row warp_rows;
  ConstRow uniform_rows;

  ConstRow operator()(RowPlace place) const { return (place.is_uniform ? uniform_rows : warp_rows) + place.offset; }
};

struct DecodedInstruction {
  LaneFunction function = nullptr;
  std::array<RowPlace, 4> sources{};
  std::array<unsigned, 4> results{};  // offsets in the warp's rows
  RowPlace guard;
  LaneMask guard_flip = 0;
  bool is_guarded = false;
  bool is_supported = true;     // by the chip
  bool reads_changing = false;  // a special register that must be filled first
  bool flushes = false;         // it has .ftz
  bool is_match = false;
  bool is_access = false;         // at an address
  std::uint8_t divisor_size = 0;  // of an integer division
  bool syncs = false;
  bool is_staged = false;  // an access that moves the rows in `results` or `sources`, which are no registers
  RowPlace base;
  RowPlace index;

  /// Those of the running lanes whose guard holds.
  LaneMask guarded_lanes(OperandRows rows, LaneMask path) const {
    return is_guarded ? path & (read_predicate(rows(guard)) ^ guard_flip) : path;
  }

  SourceRows source_rows(OperandRows rows) const {
    return {rows(sources[0]), rows(sources[1]), rows(sources[2]), rows(sources[3])};
  }
};

/// The operands of an instruction that has too many for a DecodedInstruction, or whose access is staged.
struct Tuples {
  std::vector<unsigned> results;
  std::vector<RowPlace> sources;
};

class DecodedKernel {
 public:
  /// A special register that differs between warps, and so has a row in each.
  struct SpecialRow {
    Special which;
    unsigned offset;
  };

  /// Throws an InputError if nothing gives one of its instructions a meaning.
  DecodedKernel(const Gpu& gpu, const Launch& launch, const LaneFunctions& functions);

  DecodedKernel(const DecodedKernel&) = delete;
  DecodedKernel& operator=(const DecodedKernel&) = delete;
  ~DecodedKernel() = default;

  const DecodedInstruction& operator[](unsigned pc) const { return code_[pc]; }
  const Tuples& tuples(unsigned pc) const { return tuples_.at(pc); }
  ConstRow uniform_rows() const { return reinterpret_cast<ConstRow>(uniform_rows_.data()); }
  unsigned warp_row_bytes() const { return warp_row_bytes_; }
  unsigned register_offset(std::size_t index) const { return register_offsets_.at(index); }
  const std::vector<SpecialRow>& special_rows() const { return special_rows_; }

 private:
  struct alignas(RegisterFile::kAlignment) AlignedBytes {
    std::array<std::byte, RegisterFile::kAlignment> bytes;
  };

  DecodedInstruction decode(const Instruction& instruction, const LaneFunctions& functions);
  RowPlace place_of(const Operand& operand, Type type);
  RowPlace place_of(Special special, Type type);
  void stage(DecodedInstruction& decoded, std::optional<std::array<unsigned, 4>>& rows);
  unsigned operand_row();
  RowPlace uniform(std::uint64_t bits, Type type);

  const Gpu& gpu_;
  const Launch& launch_;
  std::vector<DecodedInstruction> code_;
  std::vector<unsigned> register_offsets_;
  std::vector<SpecialRow> special_rows_;
  std::map<std::size_t, Tuples> tuples_;  // by instruction
  std::optional<unsigned> operand_row_;
  std::optional<std::array<unsigned, 4>> matrix_rows_;  // between memory and the registers
  std::optional<std::array<unsigned, 4>> copy_rows_;    // between the two halves of an asynchronous copy
  unsigned warp_row_bytes_ = 0;
  std::vector<AlignedBytes> uniform_rows_;
  unsigned uniform_row_bytes_ = 0;
  std::map<std::pair<std::uint64_t, unsigned>, unsigned> uniform_offsets_;  // by bits and size
};

}  // namespace halfwarp
