#include "emulator/tools/debugger/inspect_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/text.hpp"
#include "emulator/tools/debugger/inspect_warps.hpp"
#include "emulator/tools/debugger/variables/recompute.hpp"
#include "emulator/tools/debugger/variables/source_expressions.hpp"
#include "emulator/tools/debugger/variables/source_names.hpp"

namespace halfwarp::debug {
namespace {

constexpr std::uint64_t kMostElements = 1 << 20;
constexpr std::array<std::string_view, 7> kPositions = {"%tid.x",   "%tid.y",   "%tid.z", "%ctaid.x",
                                                        "%ctaid.y", "%ctaid.z", "%laneid"};

template <class Read>
ValuesView by_lane(const Replay& replay, const WarpId& id, ValuesView view, ValueFormat format, Read read) {
  const unsigned size = replay.gpu().warp_size;
  const std::uint64_t lanes =
      std::min<std::uint64_t>(size, replay.launch().block.volume() - std::uint64_t{id.warp} * size);
  if (format.as != Type::none && view.type != Type::pred) view.type = format.as;
  view.running = replay.warp_of(id).stack.lanes();
  for (unsigned lane = 0; lane < lanes; ++lane)
    view.values.push_back(shown(replay, read(lane, id.warp * size + lane), view.type, format));
  return view;
}

/// A register of plain bits holds whatever its last writer made.
Type type_held(const Replay& replay, const WarpId& id, unsigned reg) {
  const Type declared = replay.kernel().registers[reg].type;
  const Scoreboard::Entry& entry = replay.sm_of(id).waits_of(id.slot).scoreboard.entries()[reg];
  if (!kBitTypes.contains(declared) || entry.ready == 0) return declared;
  const Instruction& writer = replay.kernel().code[entry.from_pc];
  const Type written = writer.type_of(static_cast<Role>(info(writer.opcode).roles.front()));
  return register_size(written) == size_of(declared) ? written : declared;
}

ValuesView register_view(const Replay& replay, const WarpId& id, unsigned reg, ValueFormat format) {
  const Variable& declared = replay.kernel().registers[reg];
  const LaneBits bits = bits_in_register(replay.executor(), replay.warp_of(id), reg);
  const ValuesView view = {
      .name = declared.name, .type = type_held(replay, id, reg), .pending = pending_result(replay, id, reg)};
  return by_lane(replay, id, view, format, [&](unsigned lane, unsigned /*thread*/) { return bits.at(lane); });
}

ValuesView position_view(const Replay& replay, const WarpId& id, std::size_t which, ValueFormat format) {
  const Dim3 block = replay.launch().grid.coordinates(id.block);
  return by_lane(replay, id, {std::string(kPositions.at(which)), Type::u32}, format,
                 [&](unsigned lane, unsigned thread) {
                   const Dim3 at = replay.launch().block.coordinates(thread);
                   return std::array{at.x, at.y, at.z, block.x, block.y, block.z, lane}.at(which);
                 });
}

/// PTX does not say whether an integer has a sign.
Type declared_type(const Replay& replay, const Variable& parameter) {
  for (const SourceVariable* each : source_variables_of(replay)) {
    const bool is_it =
        each->parameter == &parameter - replay.kernel().parameters.data() && each->function == replay.kernel().symbol;
    if (is_it && each->type->scalar != Type::none && parameter.struct_bytes == 0) return each->type->scalar;
  }
  return parameter.type;
}

View memory_view(const Debugger& debugger, const Place& place, ValueFormat format) {
  const Replay& replay = debugger.replay();
  const WarpId id = place.buffer != nullptr ? WarpId{} : debugger.resident(debugger.chosen());
  const Block* block = place.buffer != nullptr ? nullptr : &replay.block_of(id);
  if (place.space == Space::local) {
    RegistersView rows;
    for (std::uint64_t i = place.first; i < place.first + place.count; ++i) {
      const auto read = [&](unsigned, unsigned thread) {
        return place.read(place.data(replay.kernel(), block, thread), i);
      };
      rows.registers.push_back(by_lane(replay, id, {fmt::format("{}[{}]", place.name, i), place.type}, format, read));
    }
    return place.count == 1 ? View(rows.registers.front()) : View(rows);
  }
  const std::byte* data = place.data(replay.kernel(), block);
  if (place.is_whole && place.buffer != nullptr && !format.is_hex) {
    const auto copy = std::make_shared<Array>(place.type, place.shape);
    std::copy_n(data, copy->bytes().size(), copy->bytes().begin());
    return ArrayView{place.name, copy};
  }
  if (place.count > kMostElements)
    throw InputError(
        fmt::format("that is {} elements; ask for at most {}, as in {}[0:64]", place.count, kMostElements, place.name));
  ValuesView view = {.name = place.name, .type = place.type, .first = place.first};
  if (place.buffer != nullptr && may_point_elsewhere(replay, place.name))
    view.notes = {fmt::format("This counts from the start of the buffer. The source's {} may point elsewhere by now.",
                              place.name)};
  for (std::uint64_t i = 0; i < place.count; ++i)
    view.values.push_back(shown(replay, place.read(data, place.first + i), place.type, format));
  return view;
}

}  // namespace

Value shown(const Replay& replay, std::uint64_t bits, Type type, ValueFormat format) {
  if (format.is_hex) return {bits, fmt::format("{:#x}", bits)};
  const bool may_point = format.as == Type::none && size_of(type) == 8 && type != Type::f64;
  if (const Buffer* buffer = may_point ? buffer_at(replay, bits) : nullptr)
    return {bits, fmt::format("{}{:+}", buffer->name, static_cast<std::int64_t>(bits - buffer->address))};
  for (const Space space : {Space::shared, Space::local}) {
    if (may_point && bits - generic_base(space) <= UINT32_MAX)
      return {bits, fmt::format("{}+{}", name_of(space), bits - generic_base(space))};
  }
  return {bits, format_value(bits, type)};
}

View value_of(const Debugger& debugger, const std::string& text, ValueFormat format) {
  const Replay& replay = debugger.replay();
  const Kernel& kernel = replay.kernel();
  if (is_source_expression(replay, text, replay.find(debugger.chosen().block, debugger.chosen().warp).has_value()))
    return source_value_of(replay, debugger.chosen(), text, format);
  const std::string name(trim(text.substr(0, text.find('['))));
  if (std::ranges::count(array_names(replay), name) != 0 && find_named(kernel.registers, text) == nullptr)
    return memory_view(debugger, find_place(replay, text, format.as), format);

  // PTX writes a register with a %, and gdb with a $.
  const std::string bare = name.substr(name.starts_with('%') || name.starts_with('$') ? 1 : 0);
  const Variable* reg = find_named(kernel.registers, bare);
  const Variable* parameter = find_named(kernel.parameters, name);
  const auto position = static_cast<std::size_t>(std::ranges::find(kPositions, '%' + bare) - kPositions.begin());
  if (reg == nullptr && parameter == nullptr && position == kPositions.size()) {
    throw InputError(fmt::format(
        "there is no {}register, parameter or array '{}'{}",
        replay.kernel_with_variables() != nullptr ? "variable, " : "", name,
        suggest(name, value_names(replay)) + (kernel.is_lowered() && replay.kernel_with_variables() == nullptr
                                                  ? " (registers are those of 'disasm', not variables)"
                                                  : "")));
  }
  if (name != text) throw InputError(fmt::format("{} is not an array; 'print {}' shows it", name, name));
  if (parameter != nullptr) {
    const Type type = format.as != Type::none ? format.as : declared_type(replay, *parameter);
    const std::uint64_t bits =
        replay.launch().arguments[static_cast<std::size_t>(parameter - kernel.parameters.data())];
    return Message{fmt::format("{} = {}", name, shown(replay, bits, type, format).text)};
  }
  const WarpId id = debugger.resident(debugger.chosen());
  return reg != nullptr ? register_view(replay, id, static_cast<unsigned>(reg - kernel.registers.data()), format)
                        : position_view(replay, id, position, format);
}

std::vector<std::string> value_names(const Replay& replay) {
  std::vector<std::string> names = array_names(replay);
  for (const auto& more :
       {source_names_of(replay), names_of(replay.kernel().registers), names_of(replay.kernel().parameters)}) {
    for (const std::string& name : more) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  names.insert(names.end(), kPositions.begin(), kPositions.end());
  return names;
}

RegistersView registers_of(const Debugger& debugger, ValueFormat format) {
  const WarpId id = debugger.resident(debugger.chosen());
  RegistersView view;
  for (unsigned reg = 0; reg < debugger.replay().kernel().registers.size(); ++reg)
    view.registers.push_back(register_view(debugger.replay(), id, reg, format));
  if (view.registers.empty()) throw InputError("this kernel has no registers");
  return view;
}

BanksView banks_of(const Debugger& debugger, const std::string& text, ValueFormat format) {
  const Replay& replay = debugger.replay();
  const Kernel& kernel = replay.kernel();
  if (kernel.shared_arrays.empty()) throw InputError("this kernel declares no shared array");
  const Place place = find_place(replay, text.empty() ? kernel.shared_arrays.front().name : text, format.as);
  if (place.space != Space::shared) throw InputError(place.name + " is not in shared memory, so it has no banks");
  const WarpId id = debugger.resident(debugger.chosen());
  const std::byte* data = place.data(kernel, &replay.block_of(id));
  const std::optional<Issue>& last = replay.last_access(id);
  BanksView view = {place.name, place.type};
  for (std::uint64_t i = place.first; i < place.first + place.count; ++i) {
    view.elements.push_back({i, place.address_of(i) / replay.gpu().shared.bank_width,
                             shown(replay, place.read(data, i), place.type, format),
                             last && last->access && place.lanes_touching(*last->access, i) != 0});
  }
  return view;
}

ListView arrays_of(const Replay& replay) {
  ListView list = {"arrays", {"name", "space", "type", "buffer"}};
  for (const std::string& name : array_names(replay)) {
    const Place place = find_place(replay, name);
    std::string type(name_of(place.type));
    for (const std::uint64_t length : place.shape) type += fmt::format("[{}]", length);
    list.rows.push_back(
        {name, std::string(name_of(place.space)), type, place.buffer != nullptr ? place.buffer->name : ""});
  }
  if (list.rows.empty()) list.note = "There are no arrays.";
  return list;
}

}  // namespace halfwarp::debug
