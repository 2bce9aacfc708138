#include "emulator/tools/sweep/sweep_inputs.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "emulator/gpu/machine/files/presets.hpp"
#include "emulator/gpu/machine/settings.hpp"
#include "emulator/gpu/timing/schedulers/registry.hpp"
#include "emulator/support/digest.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/sweep/fnv_migration.hpp"
#include "isa/printer.hpp"

namespace halfwarp {
namespace {

void add_digest(const std::string& name, std::string_view bytes, SweepInputs& inputs) {
  inputs.values[name] = digest(bytes);
  inputs.fnv_digests[name] = fnv_digest(bytes);
}

void add_file(const std::string& path, SweepInputs& inputs) {
  std::error_code ignored;
  const std::string name = "the contents of " + printable(path);
  if (!inputs.values.contains(name) && std::filesystem::is_regular_file(path, ignored))
    add_digest(name, read_file(path), inputs);
}

/// Any value that leads to a data file or a reference, with or without a type before it.
void add_files_in(const std::vector<InputValue>& nodes, SweepInputs& inputs) {
  for (const InputValue& node : nodes) {
    add_files_in(node.items, inputs);
    if (!describes_buffer(node.text)) continue;
    for (const std::string& path : {node.text, node.text.substr(node.text.find(':') + 1)})
      add_file(node.where.line == 0 ? path : path_beside(node.where.file, path), inputs);
  }
}

SettingValues setting_values(const Gpu& gpu) {
  SettingValues values;
  for (const Setting& setting : settings_of(gpu)) values[setting.name] = setting.get(gpu);
  return values;
}

/// An optional setting at its default is left out, so that a release that adds one changes no digest.
SettingValues without_defaults(const Gpu& gpu) {
  SettingValues values = setting_values(gpu);
  // What a narrow timing class has by default is the cost of its broader one.
  Gpu blank{};
  for (std::size_t index = 0; index < kComputeClassCount; ++index)
    blank.instructions.at(index) = gpu.timing(broader_class(static_cast<TimingClass>(index)));
  blank.further_units = gpu.further_units;
  for (const Setting& setting : all_settings()) {
    if (setting.is_optional && values.at(setting.name) == setting.get(blank)) values.erase(setting.name);
  }
  return values;
}

void add_gpu(const std::string& gpu, SweepInputs& inputs) {
  const Gpu loaded = load_gpu(gpu);
  SettingValues given = without_defaults(loaded);
  std::string text;
  std::string energy;
  for (const auto& [key, value] : given)
    (key.starts_with("energy.") ? energy : text) += fmt::format("{}={}\n", key, value);
  // Those figures change no count, so they must agree only with a file that has them too.
  std::erase_if(given, [](const auto& entry) { return entry.first.starts_with("energy."); });
  if (!energy.empty()) inputs.sources["the energy figures of " + printable(gpu)] = digest(energy);
  const std::string name = "the settings of " + printable(gpu);
  inputs.values[name] = digest(text);
  inputs.fnv_digests[name] = fnv_digest_of_settings(setting_values(loaded), given);
}

void add_lender(const std::string& value, SweepInputs& inputs) try {
  if (value.starts_with('@')) add_gpu(value.substr(1), inputs);
} catch (const Error&) {
  return;  // the rows will say why
}

void add_launch(const LaunchRequest& launch, SweepInputs& inputs) {
  add_files_in(launch.arguments, inputs);
  add_files_in(launch.expect, inputs);
}

void add_program(const std::string& path, const LaunchFile& file, const Request& base, SweepInputs& inputs) {
  const bool is_launch_file = extension_of(path) == ".yaml" || extension_of(path) == ".yml";
  if (!file_exists(path)) read_file(path);  // to say that it is missing
  add_file(path, inputs);
  if (is_launch_file && file.program) add_file(file.program->text, inputs);
  add_file(base.launch_file ? base.launch_file->text : path_beside(path, stem_of(path) + ".yaml"), inputs);
  for (const NamedValues* section : {&file.buffers, &file.textures, &file.symbols, &file.expect})
    add_files_in(*section, inputs);
  for (const LaunchRequest& launch : file.launches) add_launch(launch, inputs);
  for (const Override& setting : file.settings) add_lender(setting.value, inputs);
}

}  // namespace

SweepInputs file_inputs(const Points& points) {
  SweepInputs inputs;
  const Request& base = points.base();
  const bool varies_gpu = find_named(points.axes(), "gpu") != nullptr;
  for (const auto& [path, file] : points.launch_files()) {
    add_program(path, *file, base, inputs);
    const InputValue gpu = base.gpu.value_or(file->gpu.value_or(InputValue::of_scalar(kDefaultPreset, {})));
    if (!varies_gpu) add_gpu(gpu.text, inputs);
  }
  add_launch(base.launch, inputs);
  add_files_in(base.symbols, inputs);
  add_files_in(base.expect, inputs);
  for (const Override& setting : base.settings) add_lender(setting.value, inputs);
  for (const SchedulerEntry& entry : all_schedulers()) {
    if (!entry.code_digest.empty()) inputs.values["the code of scheduler " + entry.name] = entry.code_digest;
  }
  for (const Axis& axis : points.axes()) {
    for (const std::string& value : axis.values) {
      if (axis.kind == Axis::Kind::gpu) add_gpu(value, inputs);
      if (axis.kind == Axis::Kind::setting) add_lender(value, inputs);
    }
  }
  return inputs;
}

SweepInputs::Digests digests_of(const std::vector<std::string>& paths) {
  SweepInputs::Digests digests;
  for (const std::string& path : paths) {
    if (file_exists(path)) digests[printable(path)] = digest(read_file(path));
  }
  return digests;
}

void add_compiled_inputs(const std::string& program, const LoadedProgram& loaded, SweepInputs& inputs) {
  if (loaded.compiler.empty()) return;
  inputs.values["the compiler"] = loaded.compiler;
  inputs.sources.merge(digests_of(loaded.own_sources));
  std::string code;
  for (const Kernel& kernel : loaded.program->kernels) {
    for (const Instruction& instruction : kernel.code) code += print_instruction(kernel, instruction) + '\n';
  }
  add_digest("the machine code of " + printable(program), code, inputs);
}

}  // namespace halfwarp
