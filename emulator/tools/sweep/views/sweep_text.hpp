// The table of `sweep`, a line at a time: its columns' widths depend on no result.
#pragma once

#include "emulator/report/terminal.hpp"
#include "emulator/tools/sweep/sweep_results.hpp"
#include "emulator/tools/sweep/views/columns.hpp"

namespace halfwarp {

class SweepTable {
 public:
  /// The results must outlive it, and may gain rows. With no columns, it has the usual ones.
  SweepTable(const SweepResults& results, std::vector<Column> columns);

  std::string heading(const Terminal& terminal) const;
  std::string line(std::size_t point, const Terminal& terminal) const;

  /// The count of each outcome, and the fastest point.
  std::string summary(const Terminal& terminal) const;

 private:
  struct Field {
    std::string title;
    std::size_t width = 0;
    bool is_number = false;
  };

  std::string laid_out(const std::vector<Table::Cell>& cells, const Terminal& terminal) const;

  const SweepResults& results_;
  std::vector<std::size_t> varied_;  // the axes that have a column
  std::vector<Column> columns_;
  std::vector<Field> fields_;  // those axes, the columns and the result
};

}  // namespace halfwarp
