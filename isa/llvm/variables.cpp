#include "isa/llvm/variables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "emulator/support/text.hpp"
#include "isa/llvm/analysis/address_steps.hpp"
#include "isa/llvm/names.hpp"
#include "isa/llvm/writing/operand.hpp"

namespace halfwarp::llvm {
namespace {

/// A constant as it lies in memory, without the zeros at its end.
class Image {
 public:
  explicit Image(std::uint64_t& bytes_left) : bytes_left_(bytes_left) {}

  void add(const Value& value, std::uint64_t offset) {
    switch (value.kind) {
      case Value::Kind::zero: return;
      case Value::Kind::number:
        for (const Part& part : value.type->parts()) {
          const std::uint64_t bits = value.words[static_cast<std::size_t>(part.offset / 8)];
          put(offset + part.offset, bits & low_bits(part.scalar.bits), part.scalar.bytes());
        }
        return;
      case Value::Kind::text:
        for (const char byte : value.name) put(offset++, static_cast<unsigned char>(byte), 1);
        return;
      case Value::Kind::aggregate:
        for (std::size_t i = 0; i < std::max<std::uint64_t>(value.operands.size(), value.type->count); ++i)
          add(value[i % value.operands.size()], offset + value.type->member(i).offset);
        return;
      default: add_address(value, offset);
    }
  }

  bool holds_addresses() const { return !addresses_.empty(); }

  std::vector<std::string> elements(Scalar type) const {
    std::vector<std::string> texts;
    for (std::size_t offset = 0; offset < bytes_.size(); offset += type.bytes()) {
      std::uint64_t bits = 0;
      for (std::size_t at = std::min(offset + type.bytes(), bytes_.size()); at-- > offset;)
        bits = bits << 8U | bytes_[at];
      const auto address = addresses_.find(offset);
      texts.push_back(address != addresses_.end() ? address->second : literal(type, bits).text);
    }
    return texts;
  }

 private:
  void put(std::uint64_t offset, std::uint64_t bits, unsigned count) {
    const std::uint64_t growth = std::max<std::uint64_t>(offset + count, bytes_.size()) - bytes_.size();
    if (growth > bytes_left_) throw InputError("the first values of this file's variables are too large");
    bytes_left_ -= growth;
    bytes_.resize(bytes_.size() + static_cast<std::size_t>(growth));
    for (unsigned i = 0; i < count; ++i)
      bytes_[static_cast<std::size_t>(offset + i)] = static_cast<std::uint8_t>(bits >> (8 * i));
  }

  void add_address(const Value& value, std::uint64_t offset) {
    constexpr const char* kRefusal = "its first value must be made of numbers and whole addresses";
    if (offset % 8 != 0) throw InputError(kRefusal);
    std::uint64_t added = 0;
    const Value* base = &value;
    for (; base->kind == Value::Kind::expression; base = &(*base)[0]) {
      const bool is_cast =
          base->is("bitcast") || base->is("addrspacecast") || base->is("ptrtoint") || base->is("inttoptr");
      const AddressSteps steps =
          base->is("getelementptr") ? steps_of(*base, [](const Value&) { return true; }) : AddressSteps();
      if (base->type->scalar != kLong || !steps.terms.empty() || !(is_cast || base->is("getelementptr")))
        throw InputError(kRefusal);
      added += steps.offset;
    }
    const bool is_symbol = base->kind == Value::Kind::symbol;
    if (!is_symbol && (base->type->scalar != kLong || value.type->space != base->type->space))
      throw InputError(kRefusal);
    put(offset, static_cast<std::uint64_t>(base->as_integer().value_or(0)) + added, 8);
    if (is_symbol) addresses_[offset] = fmt::format("{}+{}", ptx_name(base->name), static_cast<std::int64_t>(added));
  }

  std::uint64_t& bytes_left_;
  std::vector<std::uint8_t> bytes_;
  std::map<std::uint64_t, std::string> addresses_;
};

/// As in clang's PTX, an array or a structure is a row of bytes, unless it holds addresses.
Scalar element_for(const Type& type, bool is_scalar, const Image& image) {
  if (type.scalar == kSingle || type.scalar == kDouble) return type.scalar;
  if (is_scalar) return {8 * static_cast<unsigned>(type.layout().size)};
  return image.holds_addresses() ? kLong : Scalar{8};
}

std::vector<unsigned> shape_of(const Type* type) {
  std::vector<unsigned> shape;
  for (; type->kind == Type::Kind::array; type = type->members.front())
    shape.push_back(static_cast<unsigned>(type->count));
  return shape;
}

}  // namespace

Variables::Variables(const Module& module) {
  for (const Variable& variable : module.variables) {
    if (variable.name.starts_with("llvm.")) continue;
    try {
      const bool is_texture = module.annotation(variable.name, "texture") == "1";
      const std::string declaration =
          is_texture ? fmt::format(".global .texref {};\n", ptx_name(variable.name)) : declaration_of(variable);
      const bool is_own = variable.space == Space::shared && variable.attributes.has("internal");
      (is_own ? own_ : others_) += declaration;
    } catch (const InputError& error) {
      refusals_[variable.name] = error.cause();
    }
  }
}

void Variables::require_declared(const std::string& symbol) const {
  if (const auto found = refusals_.find(symbol); found != refusals_.end())
    throw InputError(fmt::format("the variable '{}' is not supported: {}", symbol, found->second));
}

std::string Variables::declaration_of(const Variable& variable) {
  constexpr std::uint64_t kMostAlignment = 1 << 20;
  if (variable.type == nullptr) throw InputError("it is an alias");
  const Space space = variable.space == Space::generic ? Space::global : variable.space;
  if (space == Space::local || space == Space::parameter)
    throw InputError("only functions have variables in its space");
  const Type::Layout& layout = variable.type->layout();
  const std::uint64_t alignment = alignment_in(variable.attributes, layout.alignment);
  if (layout.size > UINT32_MAX || alignment > kMostAlignment) throw InputError("it is too large");
  if (layout.has_odd_lanes) throw InputError("it is a vector of odd-sized elements");

  Image image(bytes_left_);
  if (variable.initialiser != nullptr) image.add(*variable.initialiser, 0);
  const bool is_scalar = variable.type->scalar.bits != 0 && layout.size <= 8;
  const Scalar element = element_for(*variable.type, is_scalar, image);
  const std::vector<std::string> values = image.elements(element);
  if (space == Space::shared && !values.empty()) throw InputError("shared memory cannot have a first value");

  const std::string name = ptx_name(variable.name);
  const bool is_extern = variable.initialiser == nullptr;
  const bool is_dynamic = is_extern && space == Space::shared;
  if (space == Space::shared && !is_extern && variable.type->kind == Type::Kind::array)
    shapes_[name] = shape_of(variable.type);
  const std::string type = element.is_float()
                               ? float_suffix(element)
                               : fmt::format(".{}{}", is_scalar || element == kLong ? 'u' : 'b', element.bits);
  const std::uint64_t count = std::max<std::uint64_t>(divide_up(layout.size, element.bytes()), 1);
  const std::string length = is_dynamic ? "[]" : is_scalar ? "" : fmt::format("[{}]", count);
  const std::string first = values.empty() ? "" : is_scalar ? " = " + values.front() : " = {" + join(values) + '}';
  return fmt::format("{}{} .align {} {} {}{}{};\n", is_extern ? ".extern " : "", suffix_of(space), alignment, type,
                     name, length, first);
}

}  // namespace halfwarp::llvm
