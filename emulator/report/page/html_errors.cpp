#include "emulator/report/page/html_errors.hpp"

#include <algorithm>

namespace halfwarp::json_parts {

Json verdict_json(const RecordedRun& run) {
  Json json = outcome(run.error ? &*run.error : nullptr);
  json.update(
      {{"label", run.label}, {"checked", false}, {"missed_limits", Json::array()}, {"warnings", Json::array()}});
  if (run.checks) json["defects"] = defect_list(*run.checks);
  if (!run.outcome) return json;
  const JobResult& result = run.outcome->result;
  json["checked"] = !result.checks.empty();
  json["warnings"] = result.warnings();
  for (const Limit& limit : result.limits) {
    if (!limit.holds()) json["missed_limits"].push_back(limit.text());
  }
  const auto wrong = std::ranges::find_if(result.checks, [](const CheckResult& check) { return check.wrong != 0; });
  if (wrong == result.checks.end()) return json;
  if (const std::optional<Writer>& writer = wrong->writer) {
    json["writer"] = place_json(writer->where, writer->block, writer->thread);
    json["writer"]["kernel"] = writer->kernel;
  }
  return json;
}

Json fault_json(const RecordedLaunch& recorded) {
  if (!recorded.fault) return {};
  const KernelError& fault = *recorded.fault;
  const Recording& recording = recorded.recording;
  Json json = {{"sm", fault.on_chip.sm},  {"slot", fault.on_chip.slot}, {"block", fault.on_chip.block},
               {"warp", fault.warp},      {"lane", fault.lane},         {"pc", fault.pc},
               {"targets", Json::array()}};
  for (const LaneTarget& target : fault.targets)
    json["targets"].push_back({{"lane", target.lane}, {"place", target.place}, {"faults", target.faults}});
  // Warps' states are told at the end of a cycle, so the one that faults is the first that is not recorded.
  if (recording.sm == fault.on_chip.sm && recording.cut == Cut::none && recording.events != 0)
    json["cycle"] = std::max(recording.cycles.end, recording.last_heard);
  return json;
}

}  // namespace halfwarp::json_parts
