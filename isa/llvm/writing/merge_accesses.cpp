// Every access is first written for one scalar. A merged load stands where its first part stood, and a merged store
// where its last part stood.
//
//   ld.f32 a, [p], aligned to 8;  ld.f32 b, [p+4]      ->      ld.v2.f32 {a, b}, [p]
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "emulator/support/text.hpp"
#include "isa/llvm/writing/line.hpp"

namespace halfwarp::llvm {
namespace {

constexpr std::size_t kFarthestPartner = 128;  // in accesses
constexpr std::uint64_t kWidestVector = 16;

using ByOffset = std::map<std::uint64_t, Access*>;

std::uint64_t element_bytes(const Access& access) { return access.values.front().type.bytes(); }

bool have_same_base(const Access& a, const Access& b) {
  return a.address.facts.space == b.address.facts.space && a.address.base.text == b.address.base.text;
}

bool must_keep_order(const Access& a, const Access& b) {
  if (!have_same_base(a, b)) return a.address.facts.may_overlap(b.address.facts);
  const std::uint64_t distance = b.address.offset - a.address.offset;
  return distance < element_bytes(a) * a.values.size() || 0 - distance < element_bytes(b) * b.values.size();
}

/// A narrow load's type says how it is extended.
bool may_join(const Access& a, const Access& b) {
  return a.is_store == b.is_store && b.values.size() == 1 && have_same_base(a, b) && a.qualifier == b.qualifier &&
         element_bytes(a) == element_bytes(b) && (a.type == b.type || element_bytes(a) >= 4);
}

/// The first access, and those of the rest that can move to its place.
ByOffset partners_in(std::span<Line* const> lines) {
  Access& first = *lines.front()->access;
  ByOffset partners = {{first.address.offset, &first}};
  std::vector<const Access*> passed;
  for (const Line* line : lines.subspan(1, std::min(kFarthestPartner, lines.size() - 1))) {
    if (line->is_barrier) break;
    Access& other = *line->access;
    if (other.values.empty()) continue;
    const auto is_in_the_way = [&](const Access* between) { return must_keep_order(*between, other); };
    const std::uint64_t distance = other.address.offset - first.address.offset;
    if (std::min(distance, 0 - distance) < kWidestVector && may_join(first, other) &&
        std::ranges::none_of(passed, is_in_the_way))
      partners.try_emplace(other.address.offset, &other);
    if (first.is_store || other.is_store) passed.push_back(&other);
  }
  return partners;
}

bool join_from(Access& access, const ByOffset& partners, std::uint64_t start, std::uint64_t count) {
  const std::uint64_t bytes = element_bytes(access);
  std::vector<Access*> group;
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto found = partners.find(start + i * bytes);
    if (found == partners.end()) return false;
    group.push_back(found->second);
  }
  if (group.front()->alignment < count * bytes) return false;
  Operands values;
  for (Access* member : group) {
    if (member->type != access.type) access.type = bits_suffix(member->values.front().type);
    values.push_back(member->values.front());
    member->values.clear();
  }
  access.values = std::move(values);
  access.address.offset = start;
  return true;
}

void join_first(std::span<Line* const> lines) {
  Access& access = *lines.front()->access;
  const std::uint64_t bytes = element_bytes(access);
  const ByOffset partners = partners_in(lines);
  for (const std::uint64_t count : {4U, 2U}) {
    for (std::uint64_t before = 0; before < count && count * bytes <= kWidestVector; ++before) {
      if (join_from(access, partners, access.address.offset - before * bytes, count)) return;
    }
  }
}

}  // namespace

std::string in_brackets(const Pointer& address) {
  const auto offset = static_cast<std::int64_t>(address.offset);
  return offset == 0 ? fmt::format("[{}]", address.base.text) : fmt::format("[{}+{}]", address.base.text, offset);
}

std::string Access::text() const {
  std::vector<std::string> names;
  for (const Operand& value : values) names.push_back(value.text);
  const bool is_vector = names.size() > 1;
  const std::string data = is_vector ? '{' + join(names) + '}' : names.front();
  const std::string suffixes = qualifier + (is_vector ? ".v" + std::to_string(names.size()) : "") + type;
  return is_store ? fmt::format("st{} {}, {};", suffixes, in_brackets(address), data)
                  : fmt::format("ld{} {}, {};", suffixes, data, in_brackets(address));
}

void merge_accesses(std::vector<Line>& block) {
  std::vector<Line*> lines;
  for (Line& line : block) {
    if (line.is_barrier || line.access) lines.push_back(&line);
  }
  for (const bool stores : {false, true}) {
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const Line& line = *lines[at];
      if (!line.is_barrier && line.access->is_store == stores && line.access->values.size() == 1)
        join_first(std::span(lines).subspan(at));
    }
    std::ranges::reverse(lines);
  }
  std::erase_if(block, [](const Line& line) { return line.access && line.access->values.empty(); });
}

}  // namespace halfwarp::llvm
