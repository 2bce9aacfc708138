#include <fmt/core.h>

#include "emulator/cli/commands.hpp"
#include "emulator/gpu/timing/schedulers/registry.hpp"
#include "emulator/report/json.hpp"

namespace halfwarp::cli {
namespace {

std::string schedulers_text(const std::vector<SchedulerEntry>& schedulers, const Terminal& terminal) {
  Table policies("l");
  Table parameters("lrl");
  policies.add_heading({"scheduler", ""});
  parameters.add_heading({"parameter, for --set and --vary", "default", ""});
  for (const SchedulerEntry& entry : schedulers) {
    policies.add({entry.name, entry.summary});
    for (const Parameter& parameter : entry.parameters)
      parameters.add({parameter.key_under(entry.name), fmt::format("{}", parameter.initial), parameter.meaning});
  }
  return policies.render(terminal, "") + '\n' + parameters.render(terminal, "");
}

int execute_schedulers(const Arguments& /*arguments*/, Console& console) {
  const std::vector<SchedulerEntry> schedulers = all_schedulers();
  console.report([&](const Terminal& terminal) { return schedulers_text(schedulers, terminal); },
                 [&] { return schedulers_json(schedulers); });
  return 0;
}

}  // namespace

Command schedulers_command() {
  return {"schedulers",      "", 0, 0, "List the scheduling policies and their parameters", "halfwarp schedulers", {},
          execute_schedulers};
}

}  // namespace halfwarp::cli
