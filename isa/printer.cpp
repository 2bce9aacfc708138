#include "isa/printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "emulator/support/expression/tokens.hpp"
#include "emulator/support/short_place.hpp"
#include "emulator/support/text.hpp"
#include "isa/control_flow.hpp"
#include "isa/mnemonic.hpp"

namespace halfwarp {
namespace {

std::string print_immediate(std::uint64_t bits, Type type) {
  // Only exact bits keep a NaN's payload, and cannot be shadowed by a register named `inf`.
  if (std::isfinite(decode(bits, type).real) && !kPairTypes.contains(type)) return format_value(bits, type);
  if (kNarrowFloatTypes.contains(type))
    return fmt::format("0h{:0{}X}", bits & ~(UINT64_MAX << 8 * size_of(type)), 2 * size_of(type));
  return type == Type::f32 ? fmt::format("0f{:08X}", bits) : fmt::format("0d{:016X}", bits);
}

std::string print_operand(const Kernel& kernel, const Operand& operand, Type type = Type::none) {
  switch (operand.kind) {
    case Operand::Kind::special: return fmt::format("%{}", kSpecialNames.at(operand.value));
    case Operand::Kind::immediate: return print_immediate(operand.value, type);
    default: return kernel.name_of(operand);
  }
}

std::string print_address(const Kernel& kernel, const Instruction& instruction) {
  const Address& address = instruction.address;
  // As an operand, `name[i]` can only be an element of an array of words.
  const bool by_element =
      address.scale == size_of(kernel.pointee_of(address.base)) && (address.scale == 4 || instruction.is_access());
  std::vector<std::string> terms;
  if (address.base && !by_element) terms.push_back(print_operand(kernel, address.base));
  if (address.index) terms.push_back(print_operand(kernel, address.index));
  std::string inside = join(terms, " + ");
  if (terms.empty()) {
    inside = std::to_string(address.offset);
  } else if (address.offset != 0) {
    inside += fmt::format(" {} {}", address.offset < 0 ? '-' : '+', std::abs(address.offset));
  }
  return fmt::format("{}[{}]", by_element ? print_operand(kernel, address.base) : "", inside);
}

std::string print_texel(const Kernel& kernel, const Instruction& fetch) {
  std::vector<std::string> coordinates;
  for (const Operand& coordinate : std::span(fetch.sources).subspan(1))
    coordinates.push_back(print_operand(kernel, coordinate, fetch.source_type));
  return fmt::format("{}[{}]", print_operand(kernel, fetch.sources[0], Type::u64), join(coordinates));
}

/// Labels are in the order of their instructions.
const Label* label_at(const Kernel& kernel, unsigned pc) {
  const auto found = std::ranges::lower_bound(kernel.labels, pc, {}, &Label::pc);
  return found != kernel.labels.end() && found->pc == pc ? &*found : nullptr;
}

std::string print_variable(const Variable& variable) {
  if (variable.is_shared) return variable.name + ": shared";
  if (variable.is_sampler) return variable.name + ": sampler";
  if (variable.texture) return variable.name + ": texture";
  if (variable.struct_bytes != 0)
    return fmt::format("{}: {}[{}]", variable.name, name_of(variable.pointee),
                       variable.struct_bytes / size_of(variable.pointee));
  return variable.is_pointer() ? fmt::format("{}: {}*", variable.name, name_of(variable.pointee))
                               : fmt::format("{}: {}", variable.name, name_of(variable.type));
}

std::string print_device_variable(const DeviceVariable& variable) {
  std::vector<std::string> values;
  values.reserve(variable.initial.size());
  for (const DeviceVariable::Value& value : variable.initial) {
    values.push_back((value.plus_address_of.empty() ? "" : '&' + value.plus_address_of + " + ") +
                     print_immediate(value.bits, variable.element));
  }
  return fmt::format(".{} {}: {}[{}]{}\n", variable.space == Space::global ? "global" : "constant", variable.name,
                     name_of(variable.element), variable.count, values.empty() ? "" : " = {" + join(values) + "}");
}

/// In the order of their addresses, and with an alignment where the usual one would put an array elsewhere.
std::string print_arrays(std::string_view directive, std::vector<MemoryArray> arrays) {
  std::ranges::stable_sort(arrays, {}, &MemoryArray::offset);
  std::string text;
  unsigned end = 0;
  for (const MemoryArray& array : arrays) {
    const bool is_usual = array.offset == round_up(end, kWidestAccess);
    text += fmt::format("{} {}: {}[{}]{}\n", directive, array.name, name_of(array.element),
                        array.count == 0 ? "" : std::to_string(array.count),
                        is_usual ? "" : fmt::format(" align {}", array.alignment));
    if (array.count != 0) end = array.offset + array.count * size_of(array.element);
  }
  return text;
}

std::string print_declarations(const Kernel& kernel) {
  std::vector<std::string> parameters(kernel.parameters.size());
  std::ranges::transform(kernel.parameters, parameters.begin(), print_variable);
  std::string text = fmt::format(".kernel {}({})\n", as_identifier(kernel.name), join(parameters));
  for (const DeviceVariable& variable : kernel.variables) text += print_device_variable(variable);
  text += print_arrays(".local ", kernel.local_arrays) + print_arrays(".shared", kernel.shared_arrays);
  const std::vector<Variable>& registers = kernel.registers;
  std::string names;
  for (std::size_t i = 0; i < registers.size(); ++i) {
    const bool more_of_this_type = i + 1 < registers.size() && registers[i + 1].type == registers[i].type &&
                                   registers[i + 1].pointee == registers[i].pointee;
    if (more_of_this_type && names.size() < 60) {
      names += registers[i].name + ", ";
    } else {
      text += fmt::format(".reg    {}{}\n", names, print_variable(registers[i]));
      names.clear();
    }
  }
  return text;
}

std::string rejoin_note(const Kernel& kernel, const ControlFlow& flow, unsigned pc) {
  if (kernel.code[pc].opcode != Opcode::bra || !kernel.code[pc].guard) return {};
  const auto join_pc = flow.rejoin_point(pc);
  if (!join_pc) return ", never rejoins";
  const Label* label = label_at(kernel, *join_pc);
  return ", rejoins at " + (label != nullptr ? label->name : fmt::format("line {}", kernel.lines[*join_pc].line));
}

std::string quote_source(const SourceLine& source) {
  const Location where = SourceLine{source.file, source.line}.location();
  return printable(fmt::format("; {}  {}", short_place(where), trim(where.text))) + '\n';
}

std::string print_kernel(const Kernel& kernel, const Annotator& annotate) {
  constexpr std::size_t kMnemonicWidth = 16;
  if (const auto& refusal = kernel.refusal)
    return fmt::format("; {} cannot run: {}\n", printable(kernel.name), printable(refusal->cause()));
  const ControlFlow flow(kernel.code);
  std::string text = print_declarations(kernel) + '\n';
  auto label = kernel.labels.begin();
  for (unsigned pc = 0; pc < kernel.code.size(); ++pc) {
    for (; label != kernel.labels.end() && label->pc == pc; ++label) text += label->name + ":\n";
    if (kernel.is_lowered() && (pc == 0 || kernel.lines[pc] != kernel.lines[pc - 1]))
      text += quote_source(kernel.lines[pc]);
    text += fmt::format("  {:<48} ; line {}{}{}{}\n", print_instruction(kernel, kernel.code[pc], kMnemonicWidth),
                        kernel.lines[pc].line, kernel.lines[pc].is_guess ? " (guessed)" : "",
                        annotate ? ", " + annotate(kernel.code[pc]) : "", rejoin_note(kernel, flow, pc));
  }
  return text;
}

}  // namespace

std::string print_instruction(const Kernel& kernel, const Instruction& instruction, std::size_t mnemonic_width) {
  std::vector<std::string> operands;
  std::size_t next_source = 0;
  for (const char letter : info(instruction.opcode).roles) {
    const auto role = static_cast<Role>(letter);
    if (role == Role::label) {
      operands.push_back(label_at(kernel, instruction.target)->name);
    } else if (role == Role::address) {
      operands.push_back(print_address(kernel, instruction));
    } else if (role == Role::texel) {
      operands.push_back(print_texel(kernel, instruction));
    } else if (is_result(role) || next_source < instruction.sources.size()) {
      std::vector<std::string> elements;
      for (unsigned i = 0; i < instruction.length_of(role); ++i) {
        const Operand& operand = is_result(role) ? instruction.results.at(i) : instruction.sources.at(next_source++);
        elements.push_back(operand.kind == Operand::Kind::memory
                               ? print_address(kernel, instruction)
                               : print_operand(kernel, operand, instruction.type_of(role)));
      }
      operands.push_back(elements.size() == 1 ? elements.front() : "{" + join(elements) + "}");
    }
  }
  std::string head = mnemonic_of(instruction);
  if (instruction.guard) {
    head =
        fmt::format("@{}{} {}", instruction.guard_negated ? "!" : "", print_operand(kernel, instruction.guard), head);
  }
  return operands.empty() ? head : fmt::format("{:<{}} {}", head, mnemonic_width, join(operands));
}

std::string print_program(const Program& program, const Annotator& annotate) {
  std::vector<std::string> kernels;
  kernels.reserve(program.kernels.size());
  for (const Kernel& kernel : program.kernels) kernels.push_back(print_kernel(kernel, annotate));
  return join(kernels, "\n");
}

}  // namespace halfwarp
