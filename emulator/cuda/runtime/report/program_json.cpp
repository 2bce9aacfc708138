#include "emulator/cuda/runtime/report/program_report.hpp"
#include "emulator/report/json_parts.hpp"
#include "emulator/report/page/program_timeline_json.hpp"

namespace halfwarp {

using namespace json_parts;

std::string program_json(const cuda::ProgramResult& result) {
  Json json = job_json(result.as_job());
  json["exit_status"] = result.exit_status;
  json.update({{"repeats", result.repeats}, {"borrowed_times", result.borrowed}, {"child_launches", result.children}});
  for (std::size_t i = 0; i < result.kernels.size(); ++i)
    json["launches"][i].update({{"count", result.kernels[i].launches}, {"shapes_vary", result.kernels[i].shapes_vary}});
  for (std::size_t i = 0; i < result.kernels.size(); ++i) {
    json["launches"][i]["symbol"] = result.kernels[i].sum.launch.kernel->symbol;
    const auto capture = result.captures.longest_of.find(result.kernels[i].sum.launch.kernel);
    if (capture != result.captures.longest_of.end()) json["launches"][i]["capture"] = capture->second.path;
  }
  Json& sequence = json["sequence"] = Json::array();
  for (const auto& [kernel, grid, block, cycles, seconds, estimate, parent] : result.sequence) {
    sequence.push_back({{"kernel", kernel->name},
                        {"grid", {grid.x, grid.y, grid.z}},
                        {"block", {block.x, block.y, block.z}},
                        {"cycles", cycles},
                        {"seconds", seconds}});
    if (parent) sequence.back()["parent"] = *parent;
    add_estimate_json(sequence.back(), estimate);
  }
  for (std::size_t i = 0; i < result.copies.size(); ++i) {
    const auto& [calls, bytes, seconds] = result.copies.at(i);
    json["copies"][std::string(cuda::kRouteNames.at(i))] = {{"calls", calls}, {"bytes", bytes}, {"seconds", seconds}};
  }
  if (result.is_timed) json["timeline"] = program_timeline_json(result.timeline);
  json["library_calls"] = Json::array();
  for (const auto& [name, total] : result.library_calls) {
    json["library_calls"].push_back(
        {{"call", name}, {"count", total.calls}, {"seconds", total.seconds}, {"estimated", true}});
  }
  json["failed_calls"] = Json::array();
  for (const cuda::FailedCall& failed : result.failed_calls) {
    Json entry = {{"call", failed.call}, {"code", failed.code}, {"count", failed.count}};
    entry.update(outcome(&failed.error));
    json["failed_calls"].push_back(std::move(entry));
  }
  if (result.captures.count != 0)
    json["captures"] = {{"count", result.captures.count}, {"longest", result.captures.longest}};
  if (result.checks) json["defects"] = defect_list(*result.checks);
  return document(std::move(json), result.failure().get());
}

ProgramExplanation read_program_json(const std::string& text) {
  const Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) throw Error(Status::failed, {}, "the program's report is not whole");
  if (json.at("status") != "ok") {
    throw Error(json.at("status") == name_of(Status::interrupted) ? Status::interrupted : Status::failed, {},
                "the program went wrong. Fix that first: until then, advice on speed would mislead");
  }
  ProgramExplanation program = {.gpu = json.at("gpu"), .exit_status = json.at("exit_status")};
  program.estimate = estimate_in(json);
  for (const Json& each : json.at("launches")) {
    program.kernels.push_back({each.at("kernel"), each.at("count"), each.at("seconds"), each.value("capture", "")});
    program.kernels.back().estimate = estimate_in(each);
  }
  std::ranges::stable_sort(program.kernels, std::greater<>(), &KernelShare::seconds);
  for (const Json& copies : json.at("copies")) program.copy_seconds += copies.at("seconds").get<double>();
  for (const Json& calls : json.value("library_calls", Json::array()))
    program.library_seconds += calls.at("seconds").get<double>();
  program.has_overlap = json.contains("timeline") && json["timeline"].at("overlapped_seconds") > 0;
  return program;
}

std::string lost_program_json(const Error& error, int exit_status) {
  return document({{"exit_status", exit_status}}, &error);
}

}  // namespace halfwarp
