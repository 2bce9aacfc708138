#include "emulator/tools/sweep/points.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/gpu/machine/parameter_settings.hpp"
#include "emulator/gpu/machine/settings.hpp"
#include "emulator/launch/shapes.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

bool is_block(const Axis& axis) {
  return axis.kind == Axis::Kind::launch && (axis.name == "block" || axis.name == "local");
}

std::optional<InputValue>& size_named(LaunchRequest& launch, const std::string& name) {
  if (name == "grid") return launch.grid;
  if (name == "global") return launch.global;
  return name == "regs" ? launch.regs : launch.block;
}

void set_value(Request& request, const Axis& axis, const std::string& text) {
  InputValue value = InputValue::of_scalar(text, axis.where);
  value.name = axis.name;
  value.name_where = axis.where;
  switch (axis.kind) {
    case Axis::Kind::program: request.path = text; break;
    case Axis::Kind::gpu: request.gpu = value; break;
    case Axis::Kind::kernel: request.launch.kernel = value; break;
    case Axis::Kind::setting: request.settings.push_back({axis.name, text, axis.where}); break;
    case Axis::Kind::constant: set_entry(request.constants, value); break;
    case Axis::Kind::launch: size_named(request.launch, axis.name) = value; break;
  }
}

/// A parameter of one of the schedulers that are compared would get a warning in the runs of the others.
void drop_others_parameters(Request& request, const std::vector<Axis>& axes, const std::vector<std::string>& values) {
  const Axis* schedulers = find_named(axes, kSchedulerKey);
  if (schedulers == nullptr) return;
  const std::string own = lower_case(values[static_cast<std::size_t>(schedulers - axes.data())]);
  std::erase_if(request.settings, [&](const Override& setting) {
    const auto owner = scheduler_owning(setting.key);
    return owner && owner != own && std::ranges::count(schedulers->values, *owner) != 0;
  });
}

/// Gives each launch of the file the fewest new blocks that reach as far as its own did, in each dimension.
void refit_grids(Request& request, const InputValue& new_block, Constants& wanted) {
  const auto has_grid = [](const LaunchRequest& launch) { return launch.grid && launch.block; };
  if (request.launch.grid || request.launch.global || std::ranges::none_of(request.file->launches, has_grid)) return;
  const Constants constants = load_program(request).constants;
  const Dim3 after = read_dim3(new_block, constants, "block");
  auto file = std::make_shared<LaunchFile>(*request.file);
  for (LaunchRequest& launch : file->launches) {
    if (!launch.grid || !launch.block) continue;
    const Dim3 grid = read_dim3(*launch.grid, constants, "grid");
    const Dim3 before = read_dim3(*launch.block, constants, "block");
    const auto blocks = [&](unsigned Dim3::*side) {
      return (std::uint64_t{grid.*side} * before.*side + after.*side - 1) / after.*side;
    };
    launch.grid = InputValue::of_scalar(fmt::format("{},{},{}", blocks(&Dim3::x), blocks(&Dim3::y), blocks(&Dim3::z)),
                                        new_block.where);
  }
  request.file = std::move(file);
  add_wanted(wanted, constants);
}

}  // namespace

std::size_t count_points(const std::vector<Axis>& axes, std::size_t most) {
  std::size_t count = 1;
  for (const Axis& axis : axes) {
    const bool is_second_block = is_block(axis) && &*std::ranges::find_if(axes, is_block) != &axis;
    if (find_named(axes, axis.name) != &axis || is_second_block)
      throw InputError(axis.where, fmt::format("'{}' is varied twice", axis.name));
    if (std::uint64_t{count} * axis.values.size() > most)
      throw InputError(axis.where, fmt::format("that is more than {} runs", most));
    count *= axis.values.size();
  }
  return count;
}

std::vector<std::size_t> position_of(const std::vector<Axis>& axes, std::size_t point) {
  std::vector<std::size_t> position(axes.size());
  for (std::size_t i = axes.size(); i-- > 0; point /= axes[i].values.size())
    position[i] = point % axes[i].values.size();
  return position;
}

std::vector<std::string> values_at(const std::vector<Axis>& axes, std::size_t point) {
  std::vector<std::string> values;
  values.reserve(axes.size());
  for (const std::size_t at : position_of(axes, point)) values.push_back(axes[values.size()].values[at]);
  return values;
}

std::string label_of(const std::vector<Axis>& axes, std::size_t point, std::optional<std::size_t> without_axis) {
  const std::vector<std::string> values = values_at(axes, point);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i].values.size() > 1 && i != without_axis) parts.push_back(axes[i].setting_of(values[i]));
  }
  return join(parts);
}

std::string title_of(const std::vector<Axis>& axes, const std::vector<std::string>& gpus) {
  std::vector<std::string> parts;
  for (const Axis& axis : axes) {
    if (axis.values.size() == 1 && axis.kind != Axis::Kind::gpu) parts.push_back(axis.setting_of(axis.values.front()));
    if (axis.values.size() > 1 && axis.kind == Axis::Kind::program)
      parts.push_back(plural(axis.values.size(), "program"));
  }
  return join(parts) + (gpus.empty() ? "" : " on " + (gpus.size() == 1 ? gpus.front() : plural(gpus.size(), "GPU")));
}

std::size_t stride_of(const std::vector<Axis>& axes, std::size_t axis) {
  std::size_t stride = 1;
  for (std::size_t i = axis + 1; i < axes.size(); ++i) stride *= axes[i].values.size();
  return stride;
}

Points::Points(Request base, std::vector<Axis> axes, std::size_t most)
    : base_(std::move(base)), axes_(std::move(axes)), size_(count_points(axes_, most)) {
  const auto programs = std::ranges::find(axes_, Axis::Kind::program, &Axis::kind);
  Request request = base_;
  for (const std::string& path : programs != axes_.end() ? programs->values : std::vector{base_.path}) {
    request.path = path;
    if (!files_.contains(path)) files_[path] = std::make_shared<const LaunchFile>(find_launch_file(request));
  }
}

Request Points::request(std::size_t point, Constants& wanted) const {
  Request request = base_;
  const std::vector<std::string> values = values_at(axes_, point);
  for (std::size_t i = 0; i < axes_.size(); ++i) set_value(request, axes_[i], values[i]);
  drop_others_parameters(request, axes_, values);
  request.file = files_.at(request.path);
  if (const auto block = request.launch.block; block && std::ranges::any_of(axes_, is_block))
    refit_grids(request, *block, wanted);
  return request;
}

std::vector<std::string> Points::check_constants(const Constants& wanted) const {
  for (const Axis& axis : axes_) {
    if (axis.kind != Axis::Kind::constant || wanted.is_wanted(axis.name)) continue;
    std::vector<std::string> known = wanted.wanted_names();
    for (const Setting& setting : all_settings()) known.push_back(setting.name);
    known.insert(known.end(), {"gpu", "scheduler", "kernel", "block", "grid", "regs"});
    throw InputError(axis.where, fmt::format("'{}' is neither a setting nor a constant of the program{}", axis.name,
                                             suggest(axis.name, known)));
  }
  std::vector<std::string> warnings;
  for (const InputValue& constant : base_.constants) {
    if (const auto warning = unused_constant_warning(constant.name, wanted)) warnings.push_back(*warning);
  }
  return warnings;
}

void add_wanted(Constants& wanted, const Constants& more) {
  for (const std::string& name : more.wanted_names()) wanted.declare(name, {});
}

}  // namespace halfwarp
