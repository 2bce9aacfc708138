#include "emulator/tools/debugger/memory_expressions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/expression/expression.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/debugger/variables/source_names.hpp"

namespace halfwarp::debug {
namespace {

/// PTX declares arrays as bytes, so the type is that of an access to the array, or else to its space.
Type element_type(const Kernel& kernel, const MemoryArray& array, Space space) {
  if (!kernel.is_lowered() || array.element != Type::u8) return array.element;
  Type guess = Type::none;
  for (const Instruction& instruction : kernel.code) {
    if (instruction.space != space || !instruction.is_access()) continue;
    const Operand& base = instruction.address.base;
    if (base && !base.is_register() && kernel.name_of(base) == array.name) return instruction.type;
    if (guess == Type::none) guess = instruction.type;
  }
  return guess == Type::none ? array.element : guess;
}

/// Gives a shared array the type and the shape that its source declares, if they are known.
void take_declaration(const Replay& replay, const MemoryArray& array, Place& place) {
  for (const SourceVariable* variable : source_variables_of(replay)) {
    if (shared_array_for(replay.kernel(), *variable) != &array) continue;
    Shape shape;
    const SourceType* type = variable->type;
    for (; type->kind == SourceType::Kind::array; type = type->element) shape.push_back(type->count);
    if (type->scalar == Type::none) return;
    place.type = type->scalar;
    place.shape = shape;
  }
}

const Buffer* buffer_named(const Replay& replay, const std::string& name) {
  const std::vector<Variable>& parameters = replay.kernel().parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].name == name) return buffer_at(replay, replay.launch().arguments[i]);
  }
  return find_named(replay.job().device().buffers(), name);
}

Place whole_array(const Replay& replay, const std::string& name, Type as) {
  const Kernel& kernel = replay.kernel();
  const MemoryArray* shared = find_named(kernel.shared_arrays, name);
  Place place{name};
  std::uint64_t bytes = 0;
  if (const MemoryArray* array = shared != nullptr ? shared : find_named(kernel.local_arrays, name)) {
    place.space = shared != nullptr ? Space::shared : Space::local;
    place.offset = array->offset;
    place.type = element_type(kernel, *array, place.space);
    take_declaration(replay, *array, place);
    bytes = array->count == 0 ? replay.launch().dynamic_shared_bytes : array->count * size_of(array->element);
  } else if (const Buffer* buffer = buffer_named(replay, name)) {
    place.buffer = buffer;
    place.type = buffer->data.type();
    place.shape = buffer->data.shape();
    bytes = buffer->data.bytes().size();
  } else {
    throw InputError(fmt::format("there is no array '{}'{}", name, suggest(name, array_names(replay))));
  }
  const bool keeps_shape = !place.shape.empty() && (as == Type::none || size_of(as) == size_of(place.type));
  if (as != Type::none) place.type = as;
  place.count = bytes / size_of(place.type);
  if (!keeps_shape) place.shape = {place.count};
  return place;
}

/// "a" and "b" of "[a][b]".
std::vector<std::string> subscripts_in(std::string_view text) {
  std::vector<std::string> subscripts;
  while (!(text = trim(text)).empty()) {
    const std::size_t end = text.find(']');
    if (text.front() != '[' || end == std::string_view::npos)
      throw InputError("expected NAME, NAME[INDEX], NAME[ROW][COLUMN] or NAME[FROM:TO]");
    subscripts.emplace_back(trim(text.substr(1, end - 1)));
    text.remove_prefix(end + 1);
  }
  return subscripts;
}

}  // namespace

LaneMask Place::lanes_touching(const WarpAccess& access, std::uint64_t index, std::uint64_t elements) const {
  if (access.space != space) return 0;
  const auto start = static_cast<std::uint32_t>(address_of(index));
  LaneMask lanes = 0;
  for (const unsigned lane : Members(access.lanes)) {
    const std::uint32_t address = access.address[lane];
    if (address - start < elements * size_of(type) || start - address < access.width) lanes |= LaneMask{1} << lane;
  }
  return lanes;
}

const std::byte* Place::data(const Kernel& kernel, const Block* block, unsigned thread) const {
  if (buffer != nullptr) return buffer->data.bytes().data();
  if (space == Space::shared || !block->local) return block->shared.data() + offset;
  return block->local->bytes().data() + std::size_t{thread} * kernel.local_bytes + offset;
}

std::uint64_t Place::read(const std::byte* data, std::uint64_t index) const {
  std::uint64_t bits = 0;
  std::memcpy(&bits, data + index * size_of(type), size_of(type));
  return bits;
}

Place find_place(const Replay& replay, std::string_view text, Type as) {
  const std::size_t bracket = std::min(text.find('['), text.size());
  Place place = whole_array(replay, std::string(trim(text.substr(0, bracket))), as);
  const std::vector<std::string> subscripts = subscripts_in(text.substr(bracket));
  if (subscripts.empty()) return place;

  const auto index = [&](const std::string& expression, std::uint64_t least, std::uint64_t end) {
    return static_cast<std::uint64_t>(require_integer(evaluate(expression, {}, replay.job().constants()),
                                                      static_cast<std::int64_t>(least),
                                                      static_cast<std::int64_t>(end) - 1, "the index", {}));
  };
  const std::uint64_t size = std::exchange(place.count, 1);
  const std::vector<std::string> ends = split(subscripts.front(), ':');
  place.is_whole = false;
  if (subscripts.size() == 1 && ends.size() == 2) {
    place.first = ends[0].empty() ? 0 : index(ends[0], 0, size);
    place.count = (ends[1].empty() ? size : index(ends[1], place.first + 1, size + 1)) - place.first;
  } else if (subscripts.size() == 1) {
    place.first = index(subscripts.front(), 0, size);
  } else if (subscripts.size() == place.shape.size()) {
    for (std::size_t i = 0; i < subscripts.size(); ++i)
      place.first = place.first * place.shape[i] + index(subscripts[i], 0, place.shape[i]);
  } else {
    throw InputError(fmt::format("{} has {} here; one index counts through all its elements, as in {}[2 * 32 + 1]",
                                 place.name, plural(place.shape.size(), "dimension"), place.name));
  }
  return place;
}

std::vector<std::string> array_names(const Replay& replay) {
  const Kernel& kernel = replay.kernel();
  std::vector<std::string> names = names_of(kernel.shared_arrays);
  for (const auto& more :
       {names_of(kernel.local_arrays), names_of(kernel.parameters), replay.job().device().buffer_names()}) {
    for (const std::string& name : more) {
      const bool is_array = find_named(kernel.local_arrays, name) != nullptr || buffer_named(replay, name) != nullptr;
      if (is_array && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

const Buffer* buffer_at(const Replay& replay, std::uint64_t address) {
  for (const Buffer& buffer : replay.job().device().buffers()) {
    if (!buffer.texture && window_of(buffer.address) == window_of(address)) return &buffer;
  }
  return nullptr;
}

}  // namespace halfwarp::debug
