// Gives PTX's variables their memory. Each is added when the kernel first names it, so a kernel is
// charged only for the shared memory that it uses.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "isa/ptx/lowering.hpp"

namespace halfwarp::ptx {
namespace {

constexpr std::uint64_t kMostPadding = 1 << 20;
constexpr std::uint64_t kMostArrayBytes = 1 << 24;
constexpr std::uint64_t kMostVariableBytes = std::uint64_t{1} << 32U;

unsigned alignment_of(const Declaration& declaration) {
  return std::max(declaration.alignment, size_of(element_type(declaration)) * declaration.vector_length);
}

void place_array(MemoryArray& array, unsigned& end) {
  if (array.count == 0) return;
  array.offset = static_cast<unsigned>(round_up(end, array.alignment));
  end = array.offset + array.count * size_of(array.element);
  if (end > kMostArrayBytes) throw InputError("the kernel's arrays are far too large");
}

/// An `extern` array has no length, and so gets no shape.
void give_shape(MemoryArray& array, const std::vector<unsigned>& shape) {
  const unsigned bytes = array.count * size_of(array.element);
  const unsigned elements = std::reduce(shape.begin(), shape.end(), 1U, std::multiplies<>());
  if (elements == 0 || bytes % elements != 0) return;
  array.declared_shape = shape;
  array.declared_bytes = bytes / elements;
}

}  // namespace

Type element_type(const Declaration& declaration) {
  if (is_texture_reference(declaration)) return Type::u64;
  const auto type = find_type(declaration.type);
  if (!type || (*type == Type::pred && declaration.space != "reg")) {
    throw InputError(fmt::format("'{}' has type .{}, which is not supported", declaration.name, declaration.type));
  }
  return *type == Type::tf32 ? Type::b32 : bits_of(*type);
}

std::uint64_t bytes_of(const Declaration& declaration) {
  std::uint64_t bytes = std::uint64_t{size_of(element_type(declaration))} * declaration.vector_length;
  for (const std::uint64_t length : declaration.lengths) {
    if (length != 0 && bytes > (kMostVariableBytes - 1) / length)
      throw InputError(fmt::format("'{}' is 4 GB or more", declaration.name));
    bytes *= length;
  }
  return bytes;
}

Place Lowering::place_of(const Declaration& variable) {
  if (variable.space == "local") return add_local(variable);
  const bool is_shared = variable.space == "shared";
  if (!storage_.contains(&variable)) {
    storage_[&variable] = is_shared ? add_array(variable_name(variable.name), Space::shared, element_type(variable),
                                                bytes_of(variable), alignment_of(variable))
                                    : add_variable(variable);
    if (is_shared) out.kernel.shared_arrays.back().symbol = variable.name;
    if (is_shared && shapes_.contains(variable.name))
      give_shape(out.kernel.shared_arrays.back(), shapes_.at(variable.name));
  }
  const Operand base = storage_.at(&variable);
  return {out.kernel.space_of(base), {base}};
}

Operand Lowering::address_value(const Place& place) {
  const Address& address = place.address;
  if (address.base) return address.base;
  return out.compute(Opcode::add, Type::u32, {address.index, imm(static_cast<std::uint64_t>(address.offset))});
}

Operand Lowering::add_array(const std::string& name, Space space, Type element, std::uint64_t bytes,
                            unsigned alignment) {
  if (bytes > kMostArrayBytes)
    throw InputError(fmt::format("'{}' is far too large for {} memory", name, name_of(space)));
  std::vector<MemoryArray>& arrays = space == Space::shared ? out.kernel.shared_arrays : out.kernel.local_arrays;
  arrays.push_back({out.names.take(name), element, static_cast<unsigned>(bytes / size_of(element))});
  arrays.back().alignment = alignment;
  return {space == Space::shared ? Operand::Kind::shared_array : Operand::Kind::local_array, arrays.size() - 1};
}

/// An inlined function cannot be running twice, so all its copies share one array.
Place Lowering::add_local(const Declaration& variable) {
  const std::uint64_t bytes = round_up(std::max<std::uint64_t>(bytes_of(variable), 1), kWidestAccess);
  const unsigned alignment = std::max(alignment_of(variable), kWidestAccess);
  if (current_subroutine_ == nullptr) {
    if (!storage_.contains(&variable))
      storage_[&variable] = add_array(variable.name, Space::local, Type::u8, bytes, alignment);
    return {Space::local, {storage_.at(&variable)}};
  }
  if (alignment > kWidestAccess)
    warn(fmt::format("the variables of a recursive function are aligned to {} bytes here, not to {}", kWidestAccess,
                     alignment));
  if (bytes > kStackBytes) throw InputError(fmt::format("'{}' is larger than the stack", variable.name));
  const auto [entry, is_new] = current_subroutine_->offsets.try_emplace(&variable, current_subroutine_->frame_bytes);
  if (is_new) current_subroutine_->frame_bytes += static_cast<unsigned>(bytes);
  return {Space::local, {{}, stack_pointer(), entry->second}};
}

/// A parameter whose address is taken is copied to local memory.
Place Lowering::spill(Parameter& parameter, const Declaration& declaration) {
  if (const auto& home = parameter.home) return {parameter.home_space, *home};
  if (is_in_kernel()) throw InputError("the address of a kernel's scalar parameter is not supported");
  const Place place = add_local(declaration);
  Parameter copy{.home = place.address};
  parameter.copy_to(out, copy, bytes_of(declaration), declaration.alignment);
  return place;
}

Operand Lowering::add_variable(const Declaration& variable) {
  if (variable.space == "reg" || variable.space == "param")
    throw InputError(fmt::format("'{}' has no address", variable.name));
  if (variable.is_extern)
    throw InputError(fmt::format("'{}' is defined in another file", variable_name(variable.name)));
  if (variable.has_texture_fields)
    warn(fmt::format("texture '{}' has the fields that it is bound with, not those of its declaration", variable.name));
  const Type element = element_type(variable);
  const std::size_t slot = out.kernel.variables.size();
  const Operand operand = storage_[&variable] = {Operand::Kind::variable, slot};  // its values may point at it
  const std::string name = index.variable(variable.name) == &variable
                               ? index.name_of(variable)
                               : out.names.take(kernel_.name + '_' + variable.name);
  const bool is_constant = variable.space == "const" || is_texture_reference(variable);
  out.kernel.variables.push_back({name,
                                  is_constant ? Space::constant : Space::global,
                                  element,
                                  bytes_of(variable) / size_of(element),
                                  {},
                                  variable.name});

  // Its values may name more variables. They wait their turn, since a long linked list would be too deep to recurse.
  uninitialised_.push_back(&variable);
  if (uninitialised_.size() > 1) return operand;
  for (; !uninitialised_.empty(); uninitialised_.pop_front()) initialise(*uninitialised_.front());
  return operand;
}

void Lowering::initialise(const Declaration& variable) {
  const std::size_t slot = storage_.at(&variable).value;
  std::vector<std::uint64_t> lengths = variable.lengths;
  if (variable.vector_length > 1) lengths.push_back(variable.vector_length);
  if (const auto& initialiser = variable.initialiser) add_initial_values(slot, *initialiser, lengths);
  DeviceVariable& added = out.kernel.variables[slot];
  added.count = std::max<std::uint64_t>({added.count, added.initial.size(), 1});
}

void Lowering::add_initial_values(std::size_t variable, const Term& term, std::span<const std::uint64_t> lengths) {
  const auto values = [&]() -> std::vector<DeviceVariable::Value>& { return out.kernel.variables[variable].initial; };
  const Type element = out.kernel.variables[variable].element;
  if (term.kind == Term::Kind::vector) {
    // A short row is filled up with zeros.
    const std::span<const std::uint64_t> inner = lengths.subspan(lengths.empty() ? 0 : 1);
    std::uint64_t row = 1;
    for (const std::uint64_t length : inner) row *= std::clamp<std::uint64_t>(length, 1, kMostArrayBytes / row);
    for (const Term& item : term.items) {
      const std::uint64_t start = round_up(values().size(), item.kind == Term::Kind::vector ? row : 1);
      padding_ += start - values().size();
      if (padding_ > kMostPadding)
        throw InputError(index.module().locate(item.at), "the rows before this one leave out too many values");
      values().resize(start);
      add_initial_values(variable, item, inner);
    }
  } else if (term.kind == Term::Kind::number) {
    values().push_back({literal_bits(term, element)});
  } else if (const Function* function = index.function(term.name)) {
    values().push_back({index.address_of(*function)});
  } else {
    const Declaration* target = index.variable(term.name);
    if (target == nullptr || size_of(element) != 8 || target->space == "shared") {
      throw InputError(index.module().locate(term.at),
                       "this initial value is not supported: use a number or a whole address");
    }
    const std::string name = out.kernel.name_of(place_of(*target).address.base);
    values().push_back({static_cast<std::uint64_t>(term.offset), name});
  }
}

Operand Lowering::stack_pointer() {
  std::optional<unsigned>& index_of = out.kernel.stack_pointer;
  if (!index_of) index_of = static_cast<unsigned>(out.add_register("sp", Type::b32).value);
  return {Operand::Kind::reg, *index_of};
}

void Lowering::lay_out_arrays() {
  Kernel& kernel = out.kernel;
  // The stack is last, so that overflowing it is a fault.
  if (kernel.stack_pointer) {
    kernel.code.front() = {.opcode = Opcode::mov,
                           .type = Type::b32,
                           .results = {stack_pointer()},
                           .sources = {add_array("stack", Space::local, Type::u8, kStackBytes, kWidestAccess)}};
  }
  for (MemoryArray& array : kernel.local_arrays) place_array(array, kernel.local_bytes);
  // As ptxas does: a function's own come first, each group in the order of its declarations.
  std::map<std::tuple<bool, unsigned, unsigned>, MemoryArray*> in_order;
  for (const auto& [variable, operand] : storage_) {
    if (operand.kind != Operand::Kind::shared_array) continue;
    const bool is_modules = index.variable(variable->name) == variable;
    in_order[{is_modules, variable->at.line, variable->at.column}] = &kernel.shared_arrays[operand.value];
  }
  for (const auto& [place, array] : in_order) place_array(*array, kernel.shared_bytes);
  for (MemoryArray& array : kernel.shared_arrays) {
    if (array.count == 0) array.offset = kernel.dynamic_shared_offset();
  }
}

}  // namespace halfwarp::ptx
