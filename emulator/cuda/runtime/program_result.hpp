// All that a whole program did on the card, for its report.
#pragma once

#include <functional>
#include <map>

#include "emulator/launch/checked_run.hpp"
#include "emulator/report/page/program_timeline.hpp"

namespace halfwarp::cuda {

/// The first kinds of work.
constexpr std::array<std::string_view, 3> kRouteNames = {"to_device", "to_host", "on_device"};

struct CopyTotal {
  std::uint64_t calls = 0;
  std::uint64_t bytes = 0;
  double seconds = 0;
};

using CopyTotals = std::array<CopyTotal, kRouteNames.size()>;

/// The calls of one function of cuBLAS or cuRAND. Their time is always an estimate.
struct LibraryTotal {
  std::uint64_t calls = 0;
  double seconds = 0;
};

using LibraryTotals = std::map<std::string, LibraryTotal>;

/// The launches of one kernel. Its shape and occupancy are those of the largest.
struct KernelTotal {
  LaunchResult sum;
  std::uint64_t launches = 0;
  bool shapes_vary = false;
};

struct LaunchEntry {
  const Kernel* kernel = nullptr;
  Dim3 grid;
  Dim3 block;
  Cycle cycles = 0;
  double seconds = 0;
  std::optional<EstimatedTotal> estimate{};
  std::optional<std::uint64_t> parent{};  // the launch whose kernel made it
};

/// A call that returned an error, however often it did.
struct FailedCall {
  std::string call;
  std::string code;
  Error error;
  std::uint64_t count = 0;
};

/// Each mistake is kept once, and counted every time.
class FailedCalls {
 public:
  /// `mistake` is any text that tells it from the others. `tell` is called only if it is new.
  void count(const std::string& mistake, const std::function<FailedCall()>& tell);

  const std::vector<FailedCall>& all() const { return calls_; }

 private:
  std::vector<FailedCall> calls_;
  std::map<std::string, std::size_t> places_;
};

/// What `--capture` wrote.
struct Captures {
  std::uint64_t count = 0;
  std::string longest{};  // the file of the launch that took longest, or of one that faulted
  double its_seconds = -1;

  struct File {
    std::string path;
    double seconds = -1;
  };
  std::map<const Kernel*, File> longest_of{};
};

struct ProgramResult {
  static constexpr std::size_t kMostEntries = 10'000;

  Gpu gpu;
  std::string compiler{};
  std::vector<KernelTotal> kernels{};   // in the order of their first launches
  std::vector<LaunchEntry> sequence{};  // the first launches, one by one
  CopyTotals copies{};
  ProgramTimeline timeline{};
  bool is_timed = true;
  std::vector<FailedCall> failed_calls{};
  std::optional<CheckReport> checks{};
  std::shared_ptr<const Error> fault{};  // the first
  std::uint64_t launches_begun = 0;
  std::uint64_t repeats = 0;   // launches that took the results and the time of an equal one
  std::uint64_t borrowed = 0;  // others, that took only a time
  std::uint64_t children = 0;  // launches that kernels made
  Captures captures{};
  LibraryTotals library_calls{};
  int exit_status = 0;  // the program's own

  /// The fault, else what the checks found, else null.
  std::shared_ptr<const Error> failure() const;

  /// With each kernel's sum as one launch.
  JobResult as_job() const;
};

}  // namespace halfwarp::cuda
