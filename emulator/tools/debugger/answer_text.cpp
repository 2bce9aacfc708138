#include "emulator/tools/debugger/answer_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "emulator/report/access_text.hpp"
#include "emulator/report/array_text.hpp"

namespace halfwarp::debug {
namespace {

constexpr std::size_t kMostRows = 32;

/// How many cells of this width fit beside the rows' labels.
std::size_t columns_for(std::size_t widest, std::size_t label, const Terminal& terminal) {
  return std::max<std::size_t>(1, (terminal.width - std::min<std::size_t>(label, terminal.width)) / (widest + 1));
}

/// While some lanes run, the others have their values in brackets.
Table::Cell value_cell(const ValuesView& view, std::size_t i) {
  const LaneMask running = view.running.value_or(0);
  const bool is_idle = view.values[i].is_known && running != 0 && (running & bit(static_cast<unsigned>(i))) == 0;
  return is_idle ? Table::Cell('(' + view.values[i].text + ')', Colour::dim) : Table::Cell(view.values[i].text);
}

std::size_t widest_in(const ValuesView& view) {
  std::size_t widest = 1;
  for (std::size_t i = 0; i < view.values.size(); ++i) widest = std::max(widest, value_cell(view, i).text.size());
  return widest;
}

std::string notes_under(const ValuesView& view) {
  std::string text;
  for (std::size_t i = 0; i < view.values.size() && view.running; ++i) {
    if (value_cell(view, i).colour == Colour::dim) text = "Lanes in ( ) are not running.\n";
  }
  if (!std::ranges::all_of(view.values, &Value::is_known)) text += "Lanes with - have no value for it now.\n";
  for (const std::string& note : view.notes) text += printable(note) + '\n';
  return text;
}

std::string view_text(const Answer& answer, const ValuesView& view, const Terminal& terminal) {
  if (!view.running && view.values.size() == 1)
    return printable(fmt::format("{}[{}] = {}", view.name, view.first, view.values.front().text)) + '\n' +
           notes_under(view);
  const std::size_t columns = std::bit_floor(std::min<std::size_t>(16, columns_for(widest_in(view), 16, terminal)));
  const std::size_t shown = std::min(view.values.size(), kMostRows * columns);
  Table table("lr");
  for (std::size_t first = 0; first < shown; first += columns) {
    const std::size_t end = std::min(first + columns, view.values.size());
    std::vector<Table::Cell> row = {
        {view.running ? fmt::format("lanes {}-{}:", first, end - 1) : fmt::format("[{}]", view.first + first),
         Colour::dim}};
    for (std::size_t i = first; i < end; ++i) row.push_back(value_cell(view, i));
    table.add(std::move(row));
  }
  const std::string title =
      fmt::format("{}: {}{}", view.name, name_of(view.type), view.running ? ", in " + chosen_title(answer) : "");
  std::string text = terminal.paint(title, Colour::bold) + '\n' + table.render(terminal, "  ", " ") + notes_under(view);
  if (shown < view.values.size())
    text += printable(fmt::format("'print {}[{}:]' shows more.", view.name, view.first + shown)) + '\n';
  if (!view.pending) return text;
  return text + fmt::format("This is the result of line {}, which is on its way: {}.\n",
                            answer.kernel().lines[view.pending->entry.from_pc].line, arrival_text(*view.pending));
}

std::string view_text(const Answer& answer, const RegistersView& view, const Terminal& terminal) {
  if (view.registers.empty()) return "no elements\n";
  std::size_t widest = 2;
  std::size_t label = 0;
  for (const ValuesView& row : view.registers) {
    widest = std::max(widest, widest_in(row));
    label = std::max(label, row.name.size());
  }
  const std::size_t lanes = view.registers.front().values.size();
  const std::size_t columns = std::min(lanes, columns_for(widest, label + 10, terminal));
  Table table("llr");
  std::vector<std::string> titles = {"", "lane"};
  for (std::size_t lane = 0; lane < columns; ++lane) titles.push_back(std::to_string(lane));
  table.add_heading(titles);
  for (const ValuesView& each : view.registers) {
    std::vector<Table::Cell> row = {each.name, {name_of(each.type), Colour::dim}};
    for (std::size_t lane = 0; lane < columns; ++lane) row.push_back(value_cell(each, lane));
    table.add(std::move(row));
  }
  return terminal.paint(chosen_title(answer), Colour::bold) + '\n' + table.render(terminal, "  ", " ") +
         notes_under(view.registers.front()) + (columns < lanes ? "'print NAME' shows every lane.\n" : "");
}

/// `cells` has a whole row of banks for each label.
Table bank_table(const std::vector<std::uint64_t>& labels, const std::vector<Table::Cell>& cells, std::size_t first,
                 std::size_t end) {
  const std::size_t banks = cells.size() / labels.size();
  Table table("r");
  std::vector<std::string> titles = {"bank"};
  for (std::size_t bank = first; bank < end; ++bank) titles.push_back(std::to_string(bank));
  table.add_heading(titles);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    std::vector<Table::Cell> line = {{fmt::format("[{}]", labels[row]), Colour::dim}};
    for (std::size_t bank = first; bank < end; ++bank) line.push_back(cells[row * banks + bank]);
    table.add(std::move(line));
  }
  return table;
}

std::string view_text(const Answer& answer, const BanksView& view, const Terminal& terminal) {
  if (view.elements.empty()) return "no elements\n";
  const std::size_t banks = answer.gpu().shared.banks;
  const std::uint64_t first_row = view.elements.front().word / banks;
  std::vector<std::uint64_t> labels;
  std::vector<Table::Cell> cells;
  std::string notes;
  for (const BanksView::Element& element : view.elements) {
    const std::size_t at = element.word - first_row * banks;
    if (at >= kMostRows * banks) {
      notes += printable(fmt::format("'banks {}[{}:]' shows more.", view.name, element.index)) + '\n';
      break;
    }
    labels.resize(at / banks + 1, element.index);
    cells.resize(labels.size() * banks, "");
    Table::Cell& cell = cells[at];
    cell.text +=
        (cell.text.empty() ? "" : ",") + std::string(element.is_touched ? "*" : "") + printable(element.value.text);
    if (element.is_touched) {
      cell.colour = Colour::yellow;
      notes = "* is a word of the chosen warp's last access.\n";
    }
  }
  // Banks that do not fit side by side go in further tables.
  std::size_t columns = banks;
  while (columns > 1 && bank_table(labels, cells, 0, columns).render({}, "  ", " ").find('\n') > terminal.width)
    columns = divide_up(columns, 2);
  std::vector<std::string> tables;
  for (std::size_t first = 0; first < banks; first += columns)
    tables.push_back(bank_table(labels, cells, first, std::min(first + columns, banks)).render(terminal, "  ", " "));
  const std::string title = fmt::format("{}: {}, in block {}", view.name, name_of(view.type), answer.chosen.block);
  return terminal.paint(title, Colour::bold) + '\n' + join(tables, "\n") + notes;
}

std::string view_text(const Answer& answer, const AccessView& view, const Terminal& terminal) {
  return printable(fmt::format("in cycle {}, {}", view.cycle, instruction_title(answer.kernel(), view.pc))) + '\n' +
         (view.access.space == Space::shared
              ? banks_text(answer.gpu(), view.access, view.passes, view.plan, terminal, &answer.launch())
              : coalesce_text(answer.gpu(), view.access, view.transactions, terminal));
}

std::string view_text(const Answer& answer, const Listing& listing, const Terminal& terminal) {
  Table table("lrl");
  for (const Listing::Row& row : listing.rows) {
    const bool is_here = (row.warps & bit(answer.chosen.warp)) != 0;
    const std::string warps = (count(row.warps) == 1 ? "warp " : "warps ") + format_ranges(row.warps);
    table.add(
        {{row.warps == 0 ? "" : warps + " >", is_here ? Colour::green : Colour::plain},
         {(row.has_breakpoint ? "*" : "") + std::to_string(row.line), row.has_breakpoint ? Colour::red : Colour::dim},
         {row.text, is_here ? Colour::bold : Colour::plain}});
  }
  return terminal.paint(listing.file, Colour::bold) + '\n' + table.render(terminal, "", " ");
}

std::string view_text(const Answer& /*answer*/, const ListView& list, const Terminal& terminal) {
  Table table("l");
  table.add_heading(list.columns);
  for (const std::vector<std::string>& row : list.rows) table.add({row.begin(), row.end()});
  return (table.has_rows() ? table.render(terminal) : "") + (list.note.empty() ? "" : list.note + '\n');
}

std::string view_text(const Answer& /*answer*/, const ArrayView& view, const Terminal& terminal) {
  return array_text(view.name, *view.array, terminal);
}

std::string view_text(const Answer& /*answer*/, const Message& message, const Terminal& /*terminal*/) {
  return message.text.empty() ? "" : printable(message.text) + '\n';
}

std::string view_text(const Answer& /*answer*/, const Mistake& mistake, const Terminal& terminal) {
  return terminal.paint("error: ", Colour::red) + mistake.error->what() + '\n';
}

}  // namespace

std::string answer_text(const Answer& answer, const Terminal& terminal) {
  return std::visit([&](const auto& view) { return view_text(answer, view, terminal); }, answer.view);
}

}  // namespace halfwarp::debug
