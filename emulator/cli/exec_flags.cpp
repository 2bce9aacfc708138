#include "emulator/cli/exec_flags.hpp"

#include <boost/program_options/parsers.hpp>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "emulator/cli/common_flags.hpp"
#include "emulator/report/program_report.hpp"
#include "isa/base/plain_text.hpp"

namespace halfwarp::cli {
namespace {

constexpr const char* kDefaultForPrograms = "hopper";

Command runtime_command() { return {kFlagsVariable, "", 0, 0, "", "", runtime_flags(), nullptr}; }

Arguments with_absolute_paths(Arguments arguments) {
  check_outputs(arguments);
  for (auto& [flag, values] : arguments.flags) {
    std::string& text = values.front().text;
    const bool is_path = flag == "html" || flag == "trace" || flag == "report" || flag == "capture" ||
                         (flag == "json" && text != "-") || (flag == "gpu" && is_gpu_path(text));
    if (is_path && text.empty()) throw InputError(values.front().where, "expected a path");
    if (is_path) text = std::filesystem::absolute(text).string();
  }
  return arguments;
}

}  // namespace

std::vector<Flag> runtime_flags() {
  return with_recording_flags(
      {{"gpu", "NAME|FILE", "a preset or a YAML file (default hopper)"},
       kSchedulerFlag,
       kSetFlag,
       kFunctionalFlag,
       kCheckFlag,
       kMaxCyclesFlag,
       {"report", "FILE", "write the report here, not to standard error"},
       {"capture", "FOLDER",
        "write each launch as a launch file with its data, for explain, timeline, debug and compare"},
       {"max-captures", "N", "the most launches that it writes (default 1000)"}});
}

std::string as_variable(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const Flag& flag : flags_of(runtime_command())) {
    for (const YamlNode& value : arguments.all(flag.name)) {
      words.push_back(std::string("--") + flag.name);
      if (flag.value == nullptr) continue;
      std::string text = value.text;
      for (const std::string special : {"\\", "\"", "'"}) text = replace_all(text, special, '\\' + special);
      words.push_back('"' + text + '"');
    }
  }
  return join(words, " ");
}

Arguments arguments_from_environment() {
  const char* line = std::getenv(kFlagsVariable);
  std::vector<std::string> words;
  try {
    words = boost::program_options::split_unix(line != nullptr ? line : "");
  } catch (const std::runtime_error& error) {
    throw InputError({kFlagsVariable}, error.what());
  }
  return parse_arguments(runtime_command(), words);
}

ExecFlags::ExecFlags(Arguments arguments)
    : arguments_(with_absolute_paths(std::move(arguments))), outputs_(arguments_) {}

cuda::RuntimeOptions ExecFlags::runtime_options() const {
  const YamlNode gpu = arguments_.get("gpu").value_or(YamlNode::of_scalar(kDefaultForPrograms, {}));
  Request chosen = {.path = {}, .settings = settings_from(arguments_)};
  if (const auto scheduler = arguments_.get("scheduler")) use_scheduler(chosen, *scheduler);
  cuda::RuntimeOptions options = {load_gpu(gpu.text, chosen.settings, gpu.where), options_from(arguments_),
                                  arguments_.has("check"), outputs_.window()};
  if (const auto folder = arguments_.get("capture")) {
    options.capture = {folder->text, gpu.text, chosen.settings, arguments_.number("max-captures", 1000, 1, UINT32_MAX)};
    cuda::prepare_capture_folder(folder->text, folder->where);
  } else if (arguments_.has("max-captures")) {
    throw InputError(arguments_.require("max-captures").where, "this goes with --capture");
  }
  return options;
}

void ExecFlags::write_report(const cuda::ProgramResult& result, RecordedRun recorded, Console& console) const {
  if (const auto file = arguments_.get("report")) {
    write_file(file->text, program_text(result, {}));
  } else {
    console.say([&](const Terminal& terminal) { return '\n' + program_text(result, terminal); });
  }
  if (const auto file = arguments_.get("json"); file && file->text == "-") {
    std::cout << program_json(result) << std::flush;
  } else if (file) {
    write_file(file->text, program_json(result));
  }
  if (!outputs_.window()) return;
  if (const auto failure = result.failure()) recorded.error = *failure;
  if (recorded.launches.empty()) return console.warn("no launch was recorded, so there is no page and no trace");
  outputs_.write({&recorded, 1}, console);
}

}  // namespace halfwarp::cli
