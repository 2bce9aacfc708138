// A quick reader for YAML as plain as the presets: sections, one-line values and braces of those. yaml-cpp takes
// longer over a preset than a small kernel takes to run.
#pragma once

#include <optional>

#include "emulator/machine/yaml.hpp"

namespace halfwarp {

/// What `YamlNode::parse` gives. Nothing if the file has anything else in it, or any mistake.
std::optional<YamlNode> parse_simple_yaml(const SourceFile& file);

/// The reader for every other file.
YamlNode parse_any_yaml(const SourceFile& file);

}  // namespace halfwarp
