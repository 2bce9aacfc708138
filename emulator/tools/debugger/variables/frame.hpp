// What the names of a CUDA or OpenCL source stand for, in one warp at the present moment. A name whose value is not
// certain gives an InputError that says why.
#pragma once

#include "emulator/tools/debugger/variables/recompute.hpp"

namespace halfwarp::debug {

/// The variable is out of scope, or has not been given a value.
struct NotLive : InputError {
  using InputError::InputError;
};

/// A variable or a part of one, in every lane.
struct Object {
  const SourceType* type = nullptr;
  LaneMask lanes = 0;  // that have it
  bool is_in_memory = false;
  LaneBits bits{};  // its value, or else its generic address
};

class Frame {
 public:
  /// The warp need not be on an SM, but then it has only parameters, positions and global memory.
  Frame(const Replay& replay, std::uint64_t block, unsigned warp);

  /// Nothing if the source has no such name.
  std::optional<Object> find(const std::string& name);

  /// The value of a scalar or a pointer. A lane whose address is in no array loses it.
  Object loaded(Object object);

  const Replay& replay() const { return replay_; }
  LaneMask all_lanes() const { return all_lanes_; }

  /// None if the warp has exited, or is on no SM.
  LaneMask running() const { return id_ ? replay_.warp_of(*id_).stack.lanes() : 0; }

  /// What the user should know about the values that have been found.
  const std::vector<std::string>& notes() const { return notes_; }
  void note(const std::string& sentence);

 private:
  using Candidates = std::vector<const SourceVariable*>;

  std::optional<Object> find_position(const std::string& name);
  std::optional<Object> find_array(const std::string& name);
  std::optional<Object> find_kept(const Candidates& locals);
  std::optional<Object> find_optimised(const Candidates& locals);
  void note_which(const SourceVariable& variable);
  Object argument_for(const SourceVariable& variable);
  Object place_of_static(const SourceVariable& variable) const;
  Object same_in_all_lanes(const SourceType* type, bool is_in_memory, std::uint64_t bits) const;
  std::optional<std::uint64_t> read(std::uint64_t address, std::uint64_t bytes, unsigned lane) const;

  /// Of the lines of the warp's last instruction and its next, those in the variable's file.
  std::vector<unsigned> lines_near(const SourceVariable& variable) const;

  const Replay& replay_;
  std::uint64_t block_;
  unsigned warp_;
  std::optional<WarpId> id_;
  LaneMask all_lanes_;
  std::deque<SourceType> made_types_;
  std::vector<std::string> notes_;
};

}  // namespace halfwarp::debug
