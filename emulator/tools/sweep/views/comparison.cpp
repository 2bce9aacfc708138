#include "emulator/tools/sweep/views/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "emulator/report/terminal.hpp"
#include "emulator/tools/sweep/figures.hpp"

namespace halfwarp {
namespace {

// Smaller differences between runs are not worth a column.
constexpr double kLeastShare = 0.05;
constexpr double kLeastRatio = 1.1;

double seconds_in_kernels(const JobResult& result) {
  return static_cast<double>(result.cycles()) / result.gpu.shader_mhz / 1e6;
}

/// Against the first run that ended, or against the first of the same row of a pivot.
std::vector<double> speeds_of(const ComparisonTable& comparison,
                              const std::function<double(const JobResult&)>& seconds) {
  const auto& [axes, runs] = std::tie(comparison.compared.axes, comparison.compared.runs);
  const auto first = std::ranges::find_if(runs, [](const ComparedRun& run) { return run.result.has_value(); });
  std::vector<double> speeds(runs.size(), std::nan(""));
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::optional<JobResult>& own = runs[i].result;
    if (!own || own->cycles() == 0) continue;
    const std::optional<std::size_t> by = comparison.by;
    const ComparedRun& base = by ? runs[i - position_of(axes, i)[*by] * stride_of(axes, *by)] : *first;
    if (base.result) speeds[i] = seconds(*base.result) / seconds(*own);
  }
  return speeds;
}

/// Whether the reader would see more than noise between the runs' figures.
bool tells_runs_apart(const Column& column, std::vector<double> figures) {
  if (figures.empty()) return false;
  // A cache that only some of the GPUs have is a difference too. With no accesses, there is no excess.
  for (double& figure : figures) figure = !std::isnan(figure) ? figure : column.form == Column::Form::factor ? 1 : 0;
  const auto [least, most] = std::ranges::minmax(figures);
  return column.form == Column::Form::share ? most - least >= kLeastShare : most > least * kLeastRatio;
}

std::vector<Column> default_columns(const ComparedRuns& compared, const std::vector<MetricReader>& readers) {
  constexpr std::size_t kMostColumns = 8;
  std::vector<Column> columns;
  for (const char* name : {"cycles", "time", kSpeed, "ipc"}) columns.push_back(column_named(name));
  const auto figures_in = [&](const Column& column) {
    std::vector<double> figures;
    for (std::size_t i = 0; i < readers.size(); ++i) {
      if (compared.runs[i].result) figures.push_back(column.value(readers[i]));
    }
    return figures;
  };
  const std::size_t usual = columns.size();
  // Causes come before their effects.
  for (const char* name : {"l1", "passes", "conflicts", "bytes", "lanes", "spills", "occupancy", "instructions", "l2",
                           "caches.texture.hit_rate", "caches.constant.hit_rate", "traffic"}) {
    const Column column = column_named(name);
    if (columns.size() < kMostColumns && tells_runs_apart(column, figures_in(column))) columns.push_back(column);
  }
  if (columns.size() > usual) return columns;
  // The runs are alike, so what they all waste is the news.
  for (const Column& excess : {column_named("passes"), column_named("bytes")}) {
    if (std::ranges::any_of(figures_in(excess), [](double figure) { return figure > kLeastRatio; }))
      columns.push_back(excess);
  }
  return columns;
}

double mean_of(const std::string& kind, const std::vector<double>& figures) {
  double sum = 0;
  for (const double figure : figures) {
    if (kind != "arithmetic" && figure <= 0) return std::nan("");
    sum += kind == "harmonic" ? 1 / figure : kind == "geometric" ? std::log(figure) : figure;
  }
  const double mean = sum / static_cast<double>(figures.size());
  return kind == "harmonic" ? 1 / mean : kind == "geometric" ? std::exp(mean) : mean;
}

/// Papers give either of the first two for speed. Shares may be 0, and other figures differ by orders of magnitude.
std::vector<std::string> kinds_of_mean(const Column& column) {
  if (column.form == Column::Form::speed) return {"harmonic", "geometric"};
  return {column.form == Column::Form::share ? "arithmetic" : "geometric"};
}

}  // namespace

std::string ComparisonTable::speed_meaning() const {
  const auto first = std::ranges::find_if(compared.runs, [](const ComparedRun& run) { return run.result.has_value(); });
  const Axis* axis = by ? &compared.axes[*by] : nullptr;
  return fmt::format("against {}, by cycles at each GPU's clock",
                     axis != nullptr                  ? axis->setting_of(axis->values.front())
                     : first == compared.runs.begin() ? "the first row"
                                                      : "the first row that ran");
}

std::optional<std::string> ComparisonTable::overhead_note() const {
  const Column speed = column_named(kSpeed);
  std::optional<std::size_t> most_changed;
  const auto change = [&](std::size_t run) { return std::abs(std::log(speeds[run] / speeds_with_overhead[run])); };
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (speed.text(speeds[i]) == speed.text(speeds_with_overhead[i])) continue;
    if (!most_changed || change(i) > change(*most_changed)) most_changed = i;
  }
  if (!most_changed) return std::nullopt;
  return fmt::format("Launch overhead counts in time but not in speed. With it, {} would be {}.",
                     speed.text(speeds[*most_changed]), speed.text(speeds_with_overhead[*most_changed]));
}

ComparisonTable arrange(const ComparedRuns& compared, const ComparisonLayout& layout) {
  ComparisonTable comparison = {compared, layout.columns, !layout.columns.empty(), layout.by};
  comparison.speeds = speeds_of(comparison, seconds_in_kernels);
  comparison.speeds_with_overhead = speeds_of(comparison, &JobResult::seconds);

  std::vector<MetricReader> readers;
  readers.reserve(compared.runs.size());
  for (std::size_t i = 0; i < compared.runs.size(); ++i) {
    readers.emplace_back([&, i](const std::string& metric) {
      const std::vector<double>& figures = compared.runs[i].figures;
      const auto at = static_cast<std::size_t>(std::ranges::find(compared.metrics, metric) - compared.metrics.begin());
      return metric == kSpeed ? comparison.speeds[i] : at < figures.size() ? figures[at] : std::nan("");
    });
  }
  if (layout.columns.empty())
    comparison.columns = layout.by ? std::vector{column_named(kSpeed)} : default_columns(compared, readers);
  for (Column& column : comparison.columns) {
    if (column.name == kSpeed) column.meaning = comparison.speed_meaning();
  }
  for (const MetricReader& reader : readers) {
    std::vector<double>& row = comparison.figures.emplace_back();
    for (const Column& column : comparison.columns) row.push_back(column.value(reader));
  }
  return comparison;
}

Pivot pivot_of(const ComparisonTable& comparison, std::size_t column) {
  const auto& [axes, runs] = std::tie(comparison.compared.axes, comparison.compared.runs);
  const std::size_t by = comparison.by.value_or(0);
  const std::size_t width = axes[by].values.size();
  Pivot pivot;
  std::vector<std::vector<double>> counted(width);
  for (std::size_t first = 0; first < runs.size(); ++first) {
    if (position_of(axes, first)[by] != 0) continue;
    std::vector<std::size_t>& row = pivot.rows.emplace_back();
    for (std::size_t i = 0; i < width; ++i) row.push_back(first + i * stride_of(axes, by));
    const auto counts = [&](std::size_t run) {
      return !runs[run].error && !std::isnan(comparison.figures[run][column]);
    };
    if (!std::ranges::all_of(row, counts)) continue;
    ++pivot.rows_in_means;
    for (std::size_t i = 0; i < width; ++i) counted[i].push_back(comparison.figures[row[i]][column]);
  }
  if (pivot.rows.size() == 1 || pivot.rows_in_means == 0) return pivot;
  for (const std::string& kind : kinds_of_mean(comparison.columns[column])) {
    Pivot::Mean& mean = pivot.means.emplace_back(Pivot::Mean{kind, {}});
    for (const std::vector<double>& figures : counted) mean.values.push_back(mean_of(kind, figures));
  }
  return pivot;
}

std::string failure_word(const ComparedRun& run) {
  if (!run.error) return {};
  return std::string(run.error->status() == Status::mismatch ? "WRONG" : name_of(run.error->status()));
}

}  // namespace halfwarp
