#include "emulator/toolchain/variables/debug_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "emulator/support/text.hpp"

namespace halfwarp::clang_driver {
namespace {

using TypeKind = SourceType::Kind;

/// The IR writes a quote, a backslash and each byte beyond ASCII in hexadecimal, as `\C3`.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = text[at] == '\\' ? parse_size("0x" + std::string(text.substr(at + 1, 2))) : std::nullopt;
    plain += byte ? static_cast<char>(*byte) : text[at];
    if (byte) at += 2;
  }
  return plain;
}

Type scalar_for(const std::string& encoding, std::uint64_t bits) {
  const char letter = encoding == "DW_ATE_float" ? 'f' : encoding.starts_with("DW_ATE_signed") ? 'i' : 'u';
  return find_type(fmt::format("{}{}", letter, bits)).value_or(Type::none);
}

}  // namespace

DebugNodes::DebugNodes(IrLines lines, std::deque<SourceType>& types) : types_(types) {
  for (const std::string& line : lines) {
    const std::size_t equals = line.starts_with('!') ? line.find(" = ") : std::string::npos;
    if (equals != std::string::npos) nodes_[line.substr(0, equals)] = line.substr(equals + 3);
  }
  for (const auto& [node, text] : nodes_) {
    if (!is(node, "DILocation")) continue;
    for (std::string scope = field(node, "scope"); !scope.empty(); scope = field(scope, "scope")) {
      last_lines_[scope] = std::max(last_lines_[scope], static_cast<unsigned>(number(node, "line")));
      if (is(scope, "DISubprogram")) break;
    }
  }
}

std::string DebugNodes::field(const std::string& node, std::string_view name) const {
  const auto found = nodes_.find(node);
  if (found == nodes_.end()) return {};
  const std::string_view text = found->second;
  const std::size_t key = std::min(text.find(fmt::format("({}: ", name)), text.find(fmt::format(" {}: ", name)));
  if (key == std::string_view::npos) return {};
  const std::string_view value = text.substr(key + name.size() + 3);
  if (value.starts_with('"')) return unescaped(value.substr(1, value.find('"', 1) - 1));
  return std::string(value.substr(0, value.find_first_of(",)")));
}

std::uint64_t DebugNodes::number(const std::string& node, std::string_view name) const {
  return parse_size(field(node, name)).value_or(0);
}

bool DebugNodes::is(const std::string& node, std::string_view kind) const {
  const auto found = nodes_.find(node);
  return found != nodes_.end() && mentions(found->second, fmt::format("!{}(", kind));
}

std::string DebugNodes::path_of(const std::string& node) const {
  const std::string file = field(node, "file");
  return (std::filesystem::path(field(file, "directory")) / field(file, "filename")).string();
}

std::string DebugNodes::function_of(std::string scope) const {
  while (!scope.empty() && !is(scope, "DISubprogram")) scope = field(scope, "scope");
  return scope;
}

unsigned DebugNodes::last_line_of(const std::string& scope) const {
  const auto found = last_lines_.find(scope);
  return found == last_lines_.end() ? 0 : found->second;
}

std::vector<std::string> DebugNodes::items_of(const std::string& list) const {
  const auto found = nodes_.find(list);
  return found == nodes_.end() ? std::vector<std::string>() : arguments_in(found->second, found->second.find('{'));
}

void DebugNodes::read_array(const std::string& node, SourceType& type) {
  const SourceType* element = type_of(field(node, "baseType"));
  const std::vector<std::string> ranges = items_of(field(node, "elements"));
  if (ranges.empty()) return;
  const auto array_of = [&](const SourceType* each, const std::string& range) {
    const std::uint64_t count = number(range, "count");
    return SourceType{.kind = TypeKind::array, .bytes = count * each->bytes, .element = each, .count = count};
  };
  for (std::size_t i = ranges.size() - 1; i > 0; --i) element = &types_.emplace_back(array_of(element, ranges[i]));
  type = array_of(element, ranges.front());

  // OpenCL's short vectors.
  constexpr std::string_view kComponents = "xyzw";
  if (!mentions(field(node, "flags"), "DIFlagVector") || type.count > kComponents.size()) return;
  for (std::size_t i = 0; i < type.count; ++i) type.members.push_back({{kComponents[i]}, i * element->bytes, element});
  type.kind = TypeKind::structure;
  type.bytes = number(node, "size") / 8;
}

/// Those of a base class or an unnamed union count as the structure's own. Bit-fields are left out.
void DebugNodes::read_members(const std::string& node, SourceType& type) {
  type.kind = TypeKind::structure;
  for (const std::string& member : items_of(field(node, "elements"))) {
    const std::string tag = field(member, "tag");
    const std::string flags = field(member, "flags");
    if ((tag != "DW_TAG_member" && tag != "DW_TAG_inheritance") || mentions(flags, "BitField") ||
        mentions(flags, "StaticMember") || mentions(flags, "Virtual"))
      continue;
    const SourceType::Member whole = {field(member, "name"), number(member, "offset") / 8,
                                      type_of(field(member, "baseType"))};
    if (!whole.name.empty()) {
      type.members.insert(std::ranges::find(type.members, whole.name, &SourceType::Member::name), whole);
      continue;
    }
    for (const auto& [name, offset, own] : whole.type->members)
      type.members.push_back({name, whole.offset + offset, own});
  }
}

const SourceType* DebugNodes::type_of(const std::string& node) {
  if (const auto known = types_by_node_.find(node); known != types_by_node_.end()) return known->second;
  const std::string tag = field(node, "tag");
  const bool leads_elsewhere = tag == "DW_TAG_pointer_type" || tag.ends_with("reference_type");
  const bool renames = is(node, "DIDerivedType") && !leads_elsewhere && tag != "DW_TAG_ptr_to_member_type";
  if (renames || tag == "DW_TAG_enumeration_type") {
    if (const std::string base = field(node, "baseType"); !base.empty()) return type_of(base);
  }
  SourceType& type = types_.emplace_back(SourceType{.bytes = number(node, "size") / 8});
  types_by_node_[node] = &type;  // before its parts, which may point back at it
  const std::string name = field(node, "name");
  if (is(node, "DIBasicType")) type.scalar = scalar_for(field(node, "encoding"), type.bytes * 8);
  if (name == "__half" || name == "__nv_bfloat16") type.scalar = name == "__half" ? Type::f16 : Type::bf16;
  if (type.scalar != Type::none) {
    type.kind = TypeKind::scalar;
  } else if (leads_elsewhere) {
    type = {tag == "DW_TAG_pointer_type" ? TypeKind::pointer : TypeKind::reference, size_of(Type::u64), Type::u64};
    type.element = type_of(field(node, "baseType"));
  } else if (tag == "DW_TAG_array_type") {
    read_array(node, type);
  } else if (is(node, "DICompositeType")) {
    read_members(node, type);
  }
  return &type;
}

}  // namespace halfwarp::clang_driver
