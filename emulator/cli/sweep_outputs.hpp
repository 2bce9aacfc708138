// The table and the files of `sweep` and `merge`. A file gets each row as it finishes, and is put in order at the end;
// the table gets it once those before it have.
#pragma once

#include <list>

#include "emulator/cli/common/command.hpp"
#include "emulator/cli/common/svg_flag.hpp"
#include "emulator/cli/growing_file.hpp"
#include "emulator/tools/sweep/sweep_files.hpp"
#include "emulator/tools/sweep/views/sweep_text.hpp"

namespace halfwarp::cli {

constexpr Flag kCsvFlag = {"csv", "FILE|-", "also write every metric as CSV; with -, in place of the table"};
constexpr Flag kAlongFlag = {"along", "AXIS", "the axis along which --svg plots (default: the last one of numbers)"};
constexpr Flag kPlotFlag = {"html", "FILE", "also write a page that plots the results, offline"};

class SweepOutputs {
 public:
  /// The results must outlive it.
  SweepOutputs(const Arguments& arguments, const SweepResults& results, Console& console);

  /// After the results have gained this point's row.
  void add(std::size_t point);

  /// Writes everything, whether or not the sweep is finished. If every row is invalid, the command was wrong: then it
  /// throws, and no earlier file is replaced.
  void finish();

 private:
  struct File {
    std::string path;
    SweepFormat format;
    std::optional<GrowingFile> growing{};
  };

  std::string table_lines(bool skips_gaps, const Terminal& terminal);

  const SweepResults& results_;
  Console& console_;
  std::list<File> files_;
  bool prints_csv_ = false;
  bool has_begun_;  // whether there is anything worth writing
  SvgFile picture_;
  std::size_t along_;
  std::vector<Column> columns_;  // those that the user chose
  SweepTable table_;
  std::vector<std::size_t> points_;
  std::size_t lines_shown_ = 0;
};

}  // namespace halfwarp::cli
