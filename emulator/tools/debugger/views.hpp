// What the debugger's commands answer, as data. An answer stays valid for as long as its job does.
#pragma once

#include <variant>

#include "emulator/tools/debugger/replay.hpp"

namespace halfwarp::debug {

struct WarpName {
  std::uint64_t block = 0;
  unsigned warp = 0;

  bool is(const WarpId& id) const { return id.block == block && id.warp == warp; }
};

struct Hit {
  Issue issue;
  unsigned number = 0;  // of the breakpoint
  std::string what;
};

enum class StopReason : std::uint8_t { stepped, breakpoint, interrupted, start, launch_done, done, error };
constexpr std::array<std::string_view, 7> kStopReasonNames = {"stepped",     "breakpoint", "interrupted", "start",
                                                              "launch_done", "done",       "error"};

/// Where the run stands.
struct Stop {
  StopReason reason = StopReason::stepped;
  std::vector<Issue> issues{};  // in this cycle, on the chosen warp's SM
  std::vector<Hit> hits{};
  std::optional<unsigned> next_pc{};  // of the chosen warp
  bool has_exited = false;
  std::string output{};  // of printf, since the last stop
  std::vector<CheckResult> checks{};
  std::shared_ptr<const Error> error{};
};

/// A register's result that is on its way.
struct Pending {
  unsigned reg = 0;
  Scoreboard::Entry entry;
  bool is_needed = false;  // by the warp's next instruction
};

struct BarrierWait {
  unsigned id = 0;
  unsigned arrived = 0;
  unsigned expected = 0;
  WarpSet missing = 0;  // by index in the block
};

/// What a warp did with the cycle, and what is to blame.
struct WarpStatus {
  std::optional<Issue> rival{};  // that holds its unit, or that its scheduler chose instead
  WarpCycleEvent event;
  LaneMask lanes = 0;
  bool has_faulted = false;
  std::optional<Pending> awaited{};
  std::optional<BarrierWait> barrier{};  // while the barrier is not full
  Unit unit = Unit::sp;
  Cycle unit_free_at = 0;
  std::optional<PickEvent> pick{};  // of its scheduler, if it issued or could have
};

struct WarpsView {
  unsigned sm = 0;
  std::vector<WarpStatus> warps;
  std::vector<PickEvent> picks{};
};

struct Value {
  std::uint64_t bits = 0;
  std::string text;
  bool is_known = true;
};

/// One value for each lane, or for each of some elements.
struct ValuesView {
  std::string name;
  Type type = Type::none;
  std::vector<Value> values{};
  std::optional<LaneMask> running{};  // set if they are by lane
  std::uint64_t first = 0;
  std::optional<Pending> pending{};
  std::vector<std::string> notes{};
};

struct RegistersView {
  std::vector<ValuesView> registers;
};

struct ArrayView {
  std::string name;
  std::shared_ptr<const Array> array;
};

/// Shared memory laid out in its banks.
struct BanksView {
  struct Element {
    std::uint64_t index = 0;
    std::uint64_t word = 0;  // in which it starts
    Value value;
    bool is_touched = false;  // by the chosen warp's last access
  };

  std::string name;
  Type type = Type::none;
  std::vector<Element> elements{};
};

struct StackView {
  std::vector<ReconvergenceStack::Path> paths;
  std::vector<WaitingLanes> set_aside{};
  std::vector<ReconvergenceStack::Entry> entries{};  // the same paths, as textbooks draw them
};

struct ScoreboardView {
  std::vector<Pending> pending;
};

struct AccessView {
  WarpAccess access;
  Cycle cycle = 0;
  unsigned pc = 0;
  PassCount passes{};
  std::vector<Pass> plan{};
  std::vector<Transaction> transactions{};
};

/// Source lines, or instructions.
struct Listing {
  struct Row {
    unsigned line = 0;
    std::string text;
    WarpSet warps = 0;  // of the chosen block, that issue it next
    bool has_breakpoint = false;
  };

  std::string file;
  std::vector<Row> rows{};
};

/// Rows of plain words: the help, the breakpoints and the buffers.
struct ListView {
  std::string name;
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows{};
  std::string note{};
};

struct Message {
  std::string text;
};

/// A command that could not be carried out. The session goes on.
struct Mistake {
  std::shared_ptr<const Error> error;
};

using View = std::variant<Message, Mistake, Stop, WarpsView, WarpStatus, ValuesView, RegistersView, ArrayView,
                          BanksView, StackView, ScoreboardView, AccessView, Listing, ListView>;

struct Answer {
  View view;
  std::string command;
  const Job* job = nullptr;
  Moment moment;
  WarpName chosen;

  const Gpu& gpu() const { return job->device().gpu(); }
  const Launch& launch() const { return job->launches()[moment.launch]; }
  const Kernel& kernel() const { return *launch().kernel; }
};

}  // namespace halfwarp::debug
