// The settings that scheduling policies declare for themselves, which cannot be listed beforehand.
//
//   schedulers:
//     swl: {limit: 4}
//
// A GPU holds any number under such a key. The table of schedulers checks its name and its range.
#pragma once

#include <optional>

#include "emulator/gpu/machine/settings.hpp"

namespace halfwarp {

constexpr std::string_view kSchedulersSection = "schedulers";

struct ParameterName {
  std::string scheduler;
  std::string parameter;
};

/// Nothing unless the key is `schedulers.SCHEDULER.PARAMETER`.
std::optional<ParameterName> parameter_named_in(const std::string& key);

/// The scheduler whose parameter the key is. `sm.active_warps` is older than such keys, and is one of two-level's.
std::optional<std::string> scheduler_owning(const std::string& key);

/// Whether the key is such a parameter's, or a section that leads to one.
bool leads_to_parameter(const std::string& key);

/// It reads as "default" on a GPU that has not set it, and can be set to that.
Setting parameter_setting(const std::string& key);

}  // namespace halfwarp
