#include "emulator/gpu/machine/parameter_settings.hpp"

#include <fmt/core.h>

#include "emulator/support/number.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {

std::optional<ParameterName> parameter_named_in(const std::string& key) {
  if (!leads_to_parameter(key)) return std::nullopt;
  const std::vector<std::string> path = split(key, '.');
  return path.size() == 3 ? std::optional(ParameterName{path[1], path[2]}) : std::nullopt;
}

std::optional<std::string> scheduler_owning(const std::string& key) {
  if (key == "sm.active_warps") return "two-level";
  const auto name = parameter_named_in(key);
  return name ? std::optional(name->scheduler) : std::nullopt;
}

bool leads_to_parameter(const std::string& key) {
  if (!key.starts_with(kSchedulersSection)) return false;
  const std::vector<std::string> path = split(key, '.');
  return path.front() == kSchedulersSection && path.size() <= 3;
}

Setting parameter_setting(const std::string& key) {
  constexpr const char* kUnset = "default";
  return {key,
          Setting::Kind::real,
          "a number",
          "A parameter of a scheduler.",
          [key](Gpu& gpu, const std::string& text) {
            gpu.scheduler_parameters.erase(key);
            const auto value = Number::parse(text);
            if (value) gpu.scheduler_parameters[key] = value->real;
            return value || lower_case(text) == kUnset;
          },
          [key](const Gpu& gpu) {
            const auto found = gpu.scheduler_parameters.find(key);
            return found == gpu.scheduler_parameters.end() ? kUnset : fmt::format("{}", found->second);
          },
          {},
          true};
}

}  // namespace halfwarp
