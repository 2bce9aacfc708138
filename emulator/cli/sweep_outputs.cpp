#include "emulator/cli/sweep_outputs.hpp"

#include <algorithm>

#include "emulator/gpu/timing/run_options.hpp"
#include "emulator/support/interrupts.hpp"
#include "emulator/tools/sweep/views/sweep_svg.hpp"

namespace halfwarp::cli {
namespace {

bool goes_to_standard_output(const Arguments& arguments, const std::string& flag) {
  return arguments.has(flag) && arguments.require(flag).text == "-";
}

bool is_valid(const std::pair<const std::size_t, SweepRow>& entry) { return entry.second.status != Status::invalid; }

std::size_t axis_to_plot(const Arguments& arguments, const std::vector<Axis>& axes) {
  const auto named = arguments.get("along");
  const auto picture = arguments.get("svg");
  if (named && !picture) throw InputError(named->where, "this says what to draw, so it needs --svg");
  const std::size_t along = named ? axis_named(axes, named->text, named->where) : usual_axis_to_plot(axes);
  if (picture) require_few_series(axes, along, picture->where);
  return along;
}

std::vector<Column> columns_from(const Arguments& arguments, const SweepResults& results) {
  std::vector<Column> columns = read_columns(arguments.items("columns"), results.metrics);
  if (find_named(columns, kSpeed) != nullptr)
    throw InputError(arguments.require("columns").where, "only compare has speed; a sweep has cycles and time");
  return columns;
}

}  // namespace

SweepOutputs::SweepOutputs(const Arguments& arguments, const SweepResults& results, Console& console)
    : results_(results),
      console_(console),
      prints_csv_(goes_to_standard_output(arguments, "csv")),
      has_begun_(results.shard || std::ranges::any_of(results.rows, is_valid)),
      picture_(arguments),
      along_(axis_to_plot(arguments, results.axes)),
      columns_(columns_from(arguments, results)),
      table_(results, columns_),
      points_(results.points()) {
  for (const auto& [flag, format] : {std::pair{"json", sweep_json()}, {"csv", sweep_csv()}, {"html", sweep_page()}}) {
    if (!arguments.has(flag) || goes_to_standard_output(arguments, flag)) continue;
    File& file = files_.emplace_back();
    file.path = arguments.require(flag).text;
    file.format = format;
  }
}

std::string SweepOutputs::table_lines(bool skips_gaps, const Terminal& terminal) {
  std::string text;
  for (; lines_shown_ < points_.size(); ++lines_shown_) {
    const bool has_row = results_.rows.contains(points_[lines_shown_]);
    if (!has_row && !skips_gaps) break;
    if (lines_shown_ == 0) text += table_.heading(terminal);
    if (has_row) text += table_.line(points_[lines_shown_], terminal);
  }
  return text;
}

void SweepOutputs::add(std::size_t point) {
  const Uninterrupted keeping;
  has_begun_ = has_begun_ || is_valid(*results_.rows.find(point));
  if (!has_begun_) return;
  for (File& file : files_) {
    if (file.growing) {
      file.growing->add(file.format.separator + file.format.row(results_, point));
    } else if (GrowingFile::is_possible_at(file.path)) {
      write_file(file.path, file.format.whole(results_));
      file.growing.emplace(file.path, file.format.tail);
    }
  }
  if (prints_csv_ || lines_shown_ == points_.size() || !results_.rows.contains(points_[lines_shown_])) return;
  console_.say([&](const Terminal& terminal) { return table_lines(false, terminal); });
}

void SweepOutputs::finish() {
  const Uninterrupted keeping;
  if (const std::optional<Error> failure = results_.failure(); failure && !has_begun_) throw Error(*failure);
  for (const File& file : files_) write_file(file.path, file.format.whole(results_));
  picture_.write([&] { return sweep_svg(results_, along_, columns_); });
  const auto rest_of_text = [&](const Terminal& terminal) {
    return prints_csv_ ? sweep_csv().whole(results_) : table_lines(true, terminal) + table_.summary(terminal);
  };
  console_.report(rest_of_text, [&] { return sweep_json().whole(results_); });
}

}  // namespace halfwarp::cli
