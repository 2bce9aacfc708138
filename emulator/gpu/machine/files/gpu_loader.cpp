#include "emulator/gpu/machine/files/gpu_loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "emulator/gpu/machine/files/presets.hpp"
#include "emulator/gpu/machine/parameter_settings.hpp"
#include "emulator/gpu/machine/settings.hpp"
#include "emulator/gpu/machine/unit_settings.hpp"
#include "emulator/gpu/machine/validate.hpp"
#include "emulator/support/input_limits.hpp"
#include "emulator/support/switch_words.hpp"
#include "emulator/support/text.hpp"
#include "emulator/support/yaml/yaml.hpp"

namespace halfwarp {
namespace {

bool is_under(const Setting& setting, const std::string& key) {
  return setting.name.starts_with(key) && (setting.name.size() == key.size() || setting.name[key.size()] == '.');
}

void flatten(const InputValue& entry, const std::string& prefix, std::vector<Override>& overrides) {
  const std::string key = prefix + entry.name;
  if (!is_setting_key(key) && !(entry.is_map() && !entry.items.empty())) {
    overrides.push_back({key, entry.text, entry.name_where});
  } else if (entry.kind == InputValue::Kind::null && !find_setting(key)) {
    throw InputError(entry.name_where, fmt::format("'{}' is a section; indent its keys below it", key));
  } else if (entry.is_map()) {
    for (const InputValue& inner : entry.items) flatten(inner, key + '.', overrides);
  } else {
    overrides.push_back({key, entry.scalar(), entry.where});
  }
}

std::string usual_spelling(const Setting& setting, std::string_view value) {
  if (setting.kind == Setting::Kind::boolean) {
    if (const auto is_on = parse_switch(value)) return *is_on ? "true" : "false";
  }
  return std::string(value);
}

/// A timing class can then name a kind of unit that is declared after it.
std::vector<Override> units_first(std::vector<Override> overrides) {
  std::ranges::stable_partition(overrides,
                                [](const Override& change) { return change.key.starts_with(kUnitsSection); });
  return overrides;
}

/// What has not been set for a narrow timing class is as for its broader one.
void complete_timing_classes(Gpu& gpu) {
  for (std::size_t index = 0; index < kComputeClassCount; ++index) {
    const auto narrow = static_cast<TimingClass>(index);
    if (broader_class(narrow) == narrow) continue;
    const auto is_set = [&](const char* field) {
      return gpu.origins.contains(fmt::format("instructions.{}.{}", name_of(narrow), field));
    };
    const ClassCost& broader = gpu.timing(broader_class(narrow));
    ClassCost& cost = gpu.instructions.at(index);
    if (!is_set("unit")) cost.unit = broader.unit;
    if (!is_set("slots")) cost.slots = broader.slots;
    if (!is_set("latency")) cost.latency = broader.latency;
  }
}

class Loader {
 public:
  /// `from_file` is the file that names it, if any.
  Gpu load(const std::string& name, const std::string& from_file, const Location& asked_at) {
    const std::string path = find(name, from_file, asked_at);
    if (std::ranges::count(chain_, path) != 0 || chain_.size() >= input_limits::kGpuChain) {
      throw InputError(asked_at,
                       fmt::format("'{}' is built on itself, or on more than {} files", name, input_limits::kGpuChain));
    }
    if (++files_read_ > input_limits::kGpuFiles) {
      throw InputError(asked_at, fmt::format("this GPU takes more than {} readings of files through 'extends' and '@', "
                                             "the limit",
                                             input_limits::kGpuFiles));
    }
    chain_.push_back(path);
    InputValue document = parse_yaml(SourceFile::read(path, asked_at));
    check_format_version(document);
    if (document.find("program") != nullptr || document.find("launches") != nullptr) {
      throw InputError({path}, "this is a launch file, not a GPU");
    }

    const InputValue* base = document.find("extends");
    Gpu gpu = base != nullptr ? load(base->scalar(), path, base->where) : Gpu{};
    const InputValue* description = document.find("description");
    const bool is_described = description != nullptr && description->kind != InputValue::Kind::null;
    gpu.description = is_described ? description->scalar() : base != nullptr ? "based on " + gpu.name : "";
    const InputValue* own_name = document.find("name");
    gpu.name = own_name != nullptr ? own_name->scalar() : stem_of(path);

    std::erase_if(document.items,
                  [](const InputValue& entry) { return std::ranges::count(kFileKeys, entry.name) != 0; });
    for (const Override& change : units_first(overrides_in(document))) apply(gpu, change, path);
    require_complete(gpu, path);
    complete_timing_classes(gpu);
    chain_.pop_back();
    return gpu;
  }

  void apply(Gpu& gpu, const Override& change, const std::string& from_file) {
    if (!is_setting_key(change.key)) {
      std::vector<std::string> known = names_of(all_settings());
      if (const auto unit = unit_named_in(change.key)) known = names_of(unit_settings(*unit));
      if (!from_file.empty()) known.insert(known.end(), kFileKeys.begin(), kFileKeys.end());
      throw InputError(change.where, fmt::format("unknown setting '{}'{}", change.key, suggest(change.key, known)));
    }
    if (change.value.starts_with('@')) {
      borrow(gpu, load(change.value.substr(1), from_file, change.where), change);
    } else if (const std::optional<Setting> setting = find_setting(change.key)) {
      set(gpu, *setting, change.value, change.where);
    } else {
      throw InputError(change.where, fmt::format("'{}' is a section: set one of its keys, or take it whole from "
                                                 "another GPU with @name",
                                                 change.key));
    }
  }

 private:
  static constexpr std::array<std::string_view, 4> kFileKeys = {"format", "name", "description", "extends"};

  static std::string find(const std::string& name, const std::string& from_file, const Location& asked_at) {
    if (is_gpu_path(name)) return path_beside(from_file, name);
    if (const auto path = preset_path(name)) return *path;
    throw InputError(asked_at, fmt::format("unknown GPU '{}'{}", name, suggest(name, preset_names())));
  }

  void borrow(Gpu& gpu, const Gpu& donor, const Override& change) {
    for (const Setting& setting : settings_of(donor, gpu)) {
      if (!is_under(setting, change.key)) continue;
      const std::string value = setting.get(donor);
      // A timing class brings its kind of unit along.
      if (find_named(donor.further_units, value) != nullptr && setting.name.ends_with(".unit") &&
          find_named(gpu.further_units, value) == nullptr) {
        for (const Setting& part : unit_settings(value)) set(gpu, part, part.get(donor), change.where);
      }
      set(gpu, setting, value, change.where);
    }
  }

  void set(Gpu& gpu, const Setting& setting, const std::string& value, const Location& where) {
    if (const auto unit = unit_named_in(setting.name)) {
      if (const auto objection = objection_to_unit(gpu, *unit)) throw InputError(where, *objection);
    }
    if (!setting.set(gpu, usual_spelling(setting, trim(value)))) {
      const std::string hint = suggest(value, setting.choices);
      throw InputError(where, fmt::format("{} must be {}, not '{}'{}", setting.name, setting.values, value,
                                          hint.ends_with('?') ? hint : ""));
    }
    gpu.origins[setting.name] = {where, ++changes_};
  }

  static void require_complete(const Gpu& gpu, const std::string& path) {
    for (const Setting& setting : all_settings()) {
      if (!setting.is_optional && !gpu.origins.contains(setting.name)) {
        throw InputError({path}, fmt::format("'{}' is not set; set it, or start from a preset with 'extends: {}'",
                                             setting.name, kDefaultPreset));
      }
    }
  }

  std::vector<std::string> chain_;
  unsigned files_read_ = 0;
  unsigned changes_ = 0;
};

}  // namespace

Gpu load_gpu(const std::string& preset_or_path, const std::vector<Override>& overrides, const Location& asked_at) {
  Loader loader;
  Gpu gpu = loader.load(preset_or_path, "", asked_at);
  for (const Override& change : units_first(overrides))
    loader.apply(gpu, change, change.where.line == 0 ? "" : change.where.file);
  complete_timing_classes(gpu);
  validate(gpu);
  return gpu;
}

std::vector<Override> overrides_in(const InputValue& map) {
  std::vector<Override> overrides;
  for (const InputValue& entry : map.entries()) flatten(entry, "", overrides);
  std::set<std::string> seen;
  for (const Override& change : overrides) {
    if (!seen.insert(change.key).second) {
      throw InputError(change.where, fmt::format("'{}' is given twice", change.key));
    }
  }
  return overrides;
}

void note_capable_presets(Error& error, const Gpu& tried, const std::function<bool(const Gpu&)>& can_do) {
  std::vector<std::string> capable = preset_names();
  std::erase_if(capable, [&](const std::string& name) {
    try {
      return !can_do(load_gpu(name));
    } catch (const Error&) {
      return true;
    }
  });
  std::ranges::replace(capable, tried.name, tried.name + " without your changes");
  error.add_note(capable.empty() ? "no preset can run it" : "presets that can: " + join(capable));
}

bool is_setting_key(const std::string& key) {
  const auto covers = [&](const Setting& setting) { return is_under(setting, key); };
  if (const auto unit = unit_named_in(key)) return std::ranges::any_of(unit_settings(*unit), covers);
  return key == kUnitsSection || leads_to_parameter(key) || find_fixed_setting(key) != nullptr ||
         std::ranges::any_of(all_settings(), covers);
}

bool is_gpu_path(const std::string& text) {
  return text.find('/') != std::string::npos || extension_of(text) == ".yaml" || extension_of(text) == ".yml";
}

}  // namespace halfwarp
