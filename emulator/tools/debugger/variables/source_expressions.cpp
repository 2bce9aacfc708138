#include "emulator/tools/debugger/variables/source_expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "emulator/support/expression/expression.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/debugger/variables/frame.hpp"
#include "emulator/tools/debugger/variables/source_names.hpp"

namespace halfwarp::debug {
namespace {

using Kind = SourceType::Kind;

constexpr std::size_t kLongestExpression = 1000;
constexpr std::size_t kMostParts = 256;

const SourceType kWholeResult = {Kind::scalar, 8, Type::i64};
const SourceType kRealResult = {Kind::scalar, 8, Type::f64};

bool has_three_members(const std::string& name) { return std::ranges::count(kPositionNames, name) != 0; }

/// Whether an unsigned value may have met a negative one, or a result has outgrown its operands' 32 bits.
bool may_differ_from_c(const std::string& formula, const std::vector<Object>& operands,
                       std::span<const Number> results) {
  bool has_unsigned = false;
  bool has_negative = formula.find_first_of("-~") != std::string::npos;
  bool is_narrow = !operands.empty();
  for (const Object& operand : operands) {
    const Type type = operand.type->scalar;
    has_unsigned = has_unsigned || type == Type::u32 || type == Type::u64;
    is_narrow = is_narrow && size_of(type) <= 4;
    for (const unsigned lane : Members(operand.lanes))
      has_negative = has_negative || decode(operand.bits.at(lane), type).real < 0;
  }
  const auto outgrows = [&](const Number& result) {
    return !result.is_real && (result.integer < INT32_MIN || result.integer > (has_unsigned ? UINT32_MAX : INT32_MAX));
  };
  return (has_unsigned && has_negative) || (is_narrow && std::ranges::any_of(results, outgrows));
}

class Evaluator {
 public:
  Evaluator(const Replay& replay, WarpName warp) : frame(replay, warp.block, warp.warp) {}

  Object value_of(std::string_view text) {
    if (text.size() > kLongestExpression)
      throw InputError(fmt::format("an expression may have {} characters", kLongestExpression));
    std::string formula;  // with a constant's name in the place of each path
    std::vector<Object> paths;
    for (text = trim(text); !text.empty();) {
      const std::string_view before = trim(formula);
      const bool follows_operand = !before.empty() && (is_in_word(before.back()) || before.back() == ')');
      const bool is_pointed_at = !follows_operand && take_symbol(text, "*");
      const std::string word = take_word(text = is_pointed_at ? trim(text) : text);
      const std::optional<Object> path = is_identifier(word) ? take_path(word, text) : std::nullopt;
      if (is_pointed_at && !path) throw InputError("* goes before a pointer's name; for any other element, write p[i]");
      if (path) paths.push_back(is_pointed_at ? pointed_at(*path) : *path);
      formula += path ? stand_in(paths.size() - 1) : word;
    }
    return formula == stand_in(0) && paths.size() == 1 ? paths.front() : calculate(formula, paths);
  }

  Object number_of(const Object& object) {
    if (object.type->kind != Kind::scalar)
      throw InputError("arithmetic needs numbers, not pointers, arrays or structures");
    return frame.loaded(object);
  }

  /// A reference stands for what it refers to.
  Object part_of(Object whole, const SourceType* type, std::uint64_t offset) {
    for (std::uint64_t& address : whole.bits) address += offset;
    whole.type = type;
    return type->kind == Kind::reference ? pointed_at(whole) : whole;
  }

  Frame frame;

 private:
  static std::string stand_in(std::size_t path) { return fmt::format("_{}", path); }

  /// Or an array's first element.
  Object pointed_at(Object object) {
    if (object.type->element == nullptr) throw InputError("only an array or a pointer has elements");
    if (object.type->kind != Kind::array) object = frame.loaded(object);
    object.is_in_memory = true;
    object.type = object.type->element;
    return object;
  }

  Object element_of(const Object& whole, std::string_view index_text) {
    if (index_text.find(':') != std::string_view::npos && index_text.find('?') == std::string_view::npos)
      throw InputError("a range needs constant ends, and a buffer or a shared array");
    const Object index = number_of(value_of(index_text));
    if (kFloatTypes.contains(index.type->scalar)) throw InputError("an index must be an integer");
    Object element = pointed_at(whole);
    element.lanes &= index.lanes;
    for (const unsigned lane : Members(element.lanes)) {
      const auto at = static_cast<std::uint64_t>(decode(index.bits.at(lane), index.type->scalar).integer);
      element.bits.at(lane) += at * element.type->bytes;
      if (whole.type->count == 0 || at < whole.type->count) continue;
      element.lanes &= ~(LaneMask{1} << lane);
      frame.note(fmt::format("Some lanes' indices are outside 0 to {}.", whole.type->count - 1));
    }
    return element;
  }

  Object member_of(const Object& whole, const std::string& name) {
    const SourceType::Member* member = find_named(whole.type->members, name);
    if (member == nullptr || !whole.is_in_memory)
      throw InputError(fmt::format("there is no member '{}' that can be shown{}", name,
                                   suggest(name, names_of(whole.type->members))));
    return part_of(whole, member->type, member->offset);
  }

  /// Takes the indices and members that follow the name. Nothing if it is no variable.
  std::optional<Object> take_path(const std::string& name, std::string_view& text) {
    if (has_three_members(name)) return frame.find(name + '.' + (take_symbol(text, ".") ? take_word(text) : ""));
    const std::optional<Object> found = trim(text).starts_with('(') ? std::nullopt : frame.find(name);
    if (!found) return std::nullopt;
    for (Object object = part_of(*found, found->type, 0);;) {
      if (take_symbol(text, "[")) {
        std::size_t end = 0;
        for (int depth = 1; end < text.size() && (depth += text[end] == '[' ? 1 : text[end] == ']' ? -1 : 0) != 0;)
          ++end;
        if (end == text.size()) throw InputError("a [ has no ]");
        object = element_of(object, text.substr(0, end));
        text.remove_prefix(end + 1);
      } else if (take_symbol(text, ".")) {
        object = member_of(object, take_word(text));
      } else if (take_symbol(text, "->")) {
        object = member_of(pointed_at(object), take_word(text));
      } else {
        return object;
      }
    }
  }

  Object calculate(const std::string& formula, std::vector<Object> paths) {
    Object result = {&kWholeResult, frame.all_lanes()};
    for (Object& path : paths) result.lanes &= (path = number_of(path)).lanes;
    std::array<Number, kMaxWarpSize> numbers;
    Constants constants = frame.replay().job().constants();
    for (const unsigned lane : Members(result.lanes)) {
      for (std::size_t i = 0; i < paths.size(); ++i)
        constants.override_with(stand_in(i), decode(paths[i].bits.at(lane), paths[i].type->scalar));
      try {
        numbers.at(lane) = evaluate(formula, {}, constants);
      } catch (const InputError& error) {  // such as a division by zero in this lane alone
        result.lanes &= ~(LaneMask{1} << lane);
        if (result.lanes == 0) throw;
        frame.note("In some lanes: " + error.cause() + '.');
      }
    }
    if (may_differ_from_c(formula, paths, numbers))
      frame.note(
          "This arithmetic is signed and has 64 bits. In the kernel, it may wrap round and give another answer.");
    if (std::ranges::any_of(numbers, &Number::is_real)) result.type = &kRealResult;
    std::ranges::transform(numbers, result.bits.begin(), [&](const Number& number) {
      return result.type == &kRealResult ? std::bit_cast<std::uint64_t>(number.real)
                                         : static_cast<std::uint64_t>(number.integer);
    });
    return result;
  }
};

void add_rows(Evaluator& evaluator, const std::string& name, const Object& object, ValueFormat format,
              std::vector<ValuesView>& rows) {
  const SourceType& type = *object.type;
  const auto add_part = [&](const std::string& suffix, const SourceType* part, std::uint64_t offset) {
    Object own = object;
    own.type = part;
    for (std::uint64_t& address : own.bits) address += offset;
    add_rows(evaluator, name + suffix, own, format, rows);
  };
  if (type.kind == Kind::array && type.count > kMostParts)
    throw InputError(fmt::format("{} has more than {} parts; choose one", name, kMostParts));
  for (const auto& [member, offset, part] : type.members) add_part('.' + member, part, offset);
  for (std::uint64_t i = 0; type.kind == Kind::array && i < type.count; ++i)
    add_part(fmt::format("[{}]", i), type.element, i * type.element->bytes);
  if (type.scalar == Type::none) return;
  if (rows.size() == kMostParts) throw InputError(fmt::format("that has more than {} parts; choose one", kMostParts));

  const Object value = evaluator.frame.loaded(object);
  ValuesView& row = rows.emplace_back(ValuesView{name, format.as != Type::none ? format.as : type.scalar});
  row.running = evaluator.frame.running();
  if (type.kind == Kind::scalar) format.as = row.type;  // so that no number is taken for a pointer
  for (const unsigned lane : Members(evaluator.frame.all_lanes())) {
    const bool is_known = (value.lanes & bit(lane)) != 0;
    row.values.push_back(is_known ? shown(evaluator.frame.replay(), value.bits.at(lane), row.type, format)
                                  : Value{0, "-", false});
  }
}

}  // namespace

View source_value_of(const Replay& replay, WarpName warp, const std::string& text, ValueFormat format) {
  check_source_names(replay, text);
  Evaluator evaluator(replay, warp);
  std::vector<ValuesView> rows;
  for (const std::string& each :
       has_three_members(text) ? std::vector{text + ".x", text + ".y", text + ".z"} : std::vector{text})
    add_rows(evaluator, each, evaluator.value_of(each), format, rows);
  if (rows.empty()) throw InputError(text + " has no number in it that can be shown");
  rows.front().notes = evaluator.frame.notes();
  return rows.size() == 1 ? View(rows.front()) : View(RegistersView{rows});
}

LaneMask lanes_where(const Replay& replay, WarpName warp, const std::string& condition) {
  Evaluator evaluator(replay, warp);
  const Object value = evaluator.number_of(evaluator.value_of(condition));
  LaneMask lanes = 0;
  for (const unsigned lane : Members(value.lanes)) {
    if (decode(value.bits.at(lane), value.type->scalar).real != 0) lanes |= LaneMask{1} << lane;
  }
  return lanes;
}

}  // namespace halfwarp::debug
