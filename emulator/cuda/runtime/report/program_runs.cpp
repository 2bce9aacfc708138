// A table of a program's runs, made from the JSON that each one's process left:
//
//   scheduler  cycles      time  L1 hits  result
//   lrr        21,404  18.29 us      12%  ok
#include <fmt/core.h>

#include "emulator/cuda/runtime/report/program_report.hpp"
#include "emulator/report/json_parts.hpp"

namespace halfwarp {
namespace {

using json_parts::Json;

struct RunFigures {
  std::uint64_t cycles = 0;
  double seconds = 0;
  CacheCounters l1;
  std::string result;
};

RunFigures figures_in(const std::string& text) {
  const Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) return {.l1 = {}, .result = "its report is not whole"};
  RunFigures figures = {json.value("cycles", std::uint64_t{0}), json.value("seconds", 0.0), {}, json.at("status")};
  if (const int status = json.value("exit_status", 0); figures.result == "ok" && status != 0)
    figures.result = fmt::format("returned {}", status);
  for (const Json& launch : json.value("launches", Json::array())) {
    figures.l1.hits += launch.at("caches").at("l1").at("hits").get<std::uint64_t>();
    figures.l1.misses += launch.at("caches").at("l1").at("misses").get<std::uint64_t>();
  }
  return figures;
}

}  // namespace

std::string program_runs_text(const ProgramRuns& runs, const Terminal& terminal) {
  Table table(std::string(runs.headings.size(), 'l') + "rrrl");
  std::vector<std::string> headings = runs.headings;
  headings.insert(headings.end(), {"cycles", "time", "L1 hits", "result"});
  table.add_heading(headings);
  for (const ProgramRuns::Run& run : runs.runs) {
    const RunFigures figures = figures_in(run.json);
    const bool is_ok = figures.result == "ok";
    std::vector<Table::Cell> row(run.values.begin(), run.values.end());
    row.insert(row.end(), {is_ok ? with_commas(figures.cycles) : "-",
                           is_ok ? format_seconds(figures.seconds) : "-",
                           is_ok && figures.l1.misses != 0 ? percent(figures.l1.hit_rate()) : "-",
                           {figures.result, is_ok ? Colour::plain : Colour::red}});
    table.add(std::move(row));
  }
  return table.render(terminal, "") +
         "\nThe figures are those of all the kernels together. time includes launch overhead, but no copies.\n";
}

std::string program_runs_json(const ProgramRuns& runs) {
  Json list = Json::array();
  std::optional<Error> failure;
  for (const ProgramRuns::Run& run : runs.runs) {
    Json entry = {{"values", run.values}};
    if (const Json own = Json::parse(run.json, nullptr, false); own.is_object()) entry.update(own);
    list.push_back(std::move(entry));
    if (const std::string result = figures_in(run.json).result; result != "ok" && !failure)
      failure.emplace(Status::failed, Location{}, fmt::format("the run of {}: {}", join(run.values), result));
  }
  return json_parts::document({{"axes", runs.headings}, {"runs", std::move(list)}}, failure ? &*failure : nullptr);
}

std::optional<std::string> warning_about(const ProgramRuns& runs) {
  const auto is_as_first = [&](const ProgramRuns::Run& run) { return run.json == runs.runs.front().json; };
  if (runs.runs.size() < 2 || !std::ranges::all_of(runs.runs, is_as_first)) return std::nullopt;
  return fmt::format("every run gave the same counts: {} had no effect on this program", join(runs.headings));
}

}  // namespace halfwarp
