#include "emulator/tools/sweep/compare.hpp"

#include <set>
#include <utility>

#include "emulator/launch/checked_run.hpp"
#include "emulator/tools/sweep/figures.hpp"

namespace halfwarp {
namespace {

/// What a run learns of its input.
struct Remarks {
  bool is_built = false;
  Constants wanted;
  std::vector<std::string> warnings;
};

}  // namespace

const Error* ComparedRuns::first_error() const {
  for (const ComparedRun& run : runs) {
    if (run.error) return &*run.error;
  }
  return nullptr;
}

ComparedRuns compare(const Points& points, const std::vector<std::string>& metrics, const RunOptions& options,
                     const std::optional<RecordingWindow>& window, const Workers& workers) {
  ComparedRuns table{points.axes(), metrics, std::vector<ComparedRun>(points.size())};
  if (window) table.recorded.resize(points.size());
  std::vector<Remarks> remarks(points.size());

  run_tasks(points.size(), workers, options, [&](const Turn& turn) {
    ComparedRun& run = table.runs[turn.index];
    Remarks& own = remarks[turn.index];
    run.values = values_at(table.axes, turn.index);
    RecordedRun recorded{label_of(table.axes, turn.index)};
    try {
      const Request request = points.request(turn.index, own.wanted);
      Job job(request);
      turn.holds(memory_of(job));
      own.is_built = true;
      own.warnings = job.warnings();
      add_wanted(own.wanted, job.constants());
      const auto run_job = [&](const RunOptions& given) { return Explanation{job.run(given)}; };
      Explanation outcome = window ? record(recorded, job, turn.options, window->shared_by(points.size()), run_job)
                                   : run_job(turn.options);
      const JobResult& result = run.result.emplace(std::move(outcome.result));
      std::ranges::move(result.warnings(), std::back_inserter(own.warnings));
      run.figures = figures_of(metrics, result);
      const std::optional<CheckReport> checks = check_if_asked(job, request, turn.options);
      recorded.add_checks(checks);
      run.error = failure_of(result, checks);
    } catch (const Error& error) {
      if (error.status() == Status::invalid) throw;
      recorded.error = run.error = error;
    }
    if (window) table.recorded[turn.index] = std::move(recorded);
  });

  std::set<std::string> warnings;
  std::optional<Constants> wanted;
  for (const Remarks& own : remarks) {
    warnings.insert(own.warnings.begin(), own.warnings.end());
    if (own.is_built) add_wanted(wanted ? *wanted : wanted.emplace(), own.wanted);
  }
  table.warnings.assign(warnings.begin(), warnings.end());
  if (wanted) std::ranges::move(points.check_constants(*wanted), std::back_inserter(table.warnings));
  return table;
}

}  // namespace halfwarp
