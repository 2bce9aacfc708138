// Every setting of a GPU: its dotted key, its values and its meaning. The loader, `gpus --diff`
// and the reference page all read this one table.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "emulator/gpu/machine/gpu.hpp"

namespace halfwarp {

struct Setting {
  enum class Kind { integer, bytes, real, boolean, word };

  std::string name;
  Kind kind = Kind::word;
  std::string values;  // such as "a power of two from 1 to 32"
  std::string meaning;

  /// Returns false if the text is not one of its values.
  std::function<bool(Gpu&, const std::string&)> set;
  std::function<std::string(const Gpu&)> get;
  std::vector<std::string> choices{};
  bool is_optional = false;  // a file may leave it out; its field in Gpu then keeps its initial value
};

/// Those that every GPU has.
const std::vector<Setting>& all_settings();

/// The same, and then those of this GPU's further kinds of unit and its schedulers' parameters, or either's.
std::vector<Setting> settings_of(const Gpu& gpu);
std::vector<Setting> settings_of(const Gpu& first, const Gpu& second);

/// Nothing if the key is a section's, or unknown.
std::optional<Setting> find_setting(const std::string& key);

/// The same, among `all_settings` and with no copy.
const Setting* find_fixed_setting(const std::string& key);

}  // namespace halfwarp
