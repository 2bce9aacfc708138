#include "emulator/tools/debugger/variables/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "emulator/support/text.hpp"
#include "emulator/tools/debugger/memory_expressions.hpp"
#include "emulator/tools/debugger/variables/source_names.hpp"

namespace halfwarp::debug {
namespace {

using Home = SourceVariable::Home;

bool is_static(const SourceVariable& variable) {
  return variable.home == Home::shared || variable.home == Home::global;
}

std::string title_of(const SourceVariable& variable) {
  return fmt::format("{}, of line {},", variable.name, variable.line);
}

[[noreturn]] void fail_as_optimised(const SourceVariable& variable, std::string_view fate) {
  throw InputError(
      fmt::format("{} {}; 'halfwarp debug -G' keeps every variable, but changes the timing", title_of(variable), fate));
}

}  // namespace

Frame::Frame(const Replay& replay, std::uint64_t block, unsigned warp)
    : replay_(replay), block_(block), warp_(warp), id_(replay.find(block, warp)) {
  const std::uint64_t size = replay.gpu().warp_size;
  const std::uint64_t threads = replay.launch().block.volume();
  all_lanes_ =
      static_cast<LaneMask>(low_bits(static_cast<unsigned>(std::min(size, threads - std::min(threads, warp * size)))));
}

void Frame::note(const std::string& sentence) {
  if (std::ranges::count(notes_, sentence) == 0) notes_.push_back(sentence);
}

void Frame::note_which(const SourceVariable& variable) {
  if (std::ranges::count(source_variables_of(replay_), variable.name, &SourceVariable::name) > 1)
    note(fmt::format("This is the {} of line {}.", variable.name, variable.line));
}

Object Frame::same_in_all_lanes(const SourceType* type, bool is_in_memory, std::uint64_t bits) const {
  Object object = {type, all_lanes_, is_in_memory};
  object.bits.fill(bits);
  return object;
}

std::vector<unsigned> Frame::lines_near(const SourceVariable& variable) const {
  std::vector<unsigned> lines;
  const auto add = [&](unsigned pc) {
    const SourceLine& at = replay_.kernel().lines[pc];
    if (at.file && ('/' + at.file->path).ends_with('/' + variable.file)) lines.push_back(at.line);
  };
  if (!id_) return lines;
  if (const std::optional<Issue>& last = replay_.last_issue(*id_)) add(last->pc);
  if (running() != 0) add(replay_.warp_of(*id_).stack.pc());
  return lines;
}

/// `name` is such as "threadIdx.x".
std::optional<Object> Frame::find_position(const std::string& name) {
  const SourceType* word = &made_types_.emplace_back(SourceType{SourceType::Kind::scalar, 4, Type::u32});
  if (name == "warpSize") return same_in_all_lanes(word, false, replay_.gpu().warp_size);
  const std::vector<std::string> parts = split(name, '.');
  const auto which =
      static_cast<std::size_t>(std::ranges::find(kPositionNames, parts.front()) - kPositionNames.begin());
  if (which == kPositionNames.size()) return std::nullopt;
  if (parts.back() != "x" && parts.back() != "y" && parts.back() != "z")
    throw InputError(fmt::format("{} has the members x, y and z", parts.front()));
  const Launch& launch = replay_.launch();
  Object object = {word, all_lanes_};
  for (const unsigned lane : Members(all_lanes_)) {
    const Dim3 thread = launch.block.coordinates(warp_ * replay_.gpu().warp_size + lane);
    const Dim3 at = std::array{thread, launch.grid.coordinates(block_), launch.block, launch.grid}.at(which);
    object.bits.at(lane) = parts.back() == "x" ? at.x : parts.back() == "y" ? at.y : at.z;
  }
  return object;
}

/// One whose type the source does not give, such as `extern __shared__`'s.
std::optional<Object> Frame::find_array(const std::string& name) {
  if (std::ranges::count(array_names(replay_), name) == 0) return std::nullopt;
  Place place = find_place(replay_, name);
  if (place.buffer == nullptr) {
    if (place.type == Type::u32) place.type = Type::i32;  // PTX's accesses have no sign, and `int` is the commoner
    note(fmt::format("The type of {} is not known, so it is read as {}.", name, name_of(place.type)));
  }
  const SourceType& element =
      made_types_.emplace_back(SourceType{SourceType::Kind::scalar, size_of(place.type), place.type});
  const SourceType& array = made_types_.emplace_back(
      SourceType{SourceType::Kind::array, place.count * element.bytes, Type::none, &element, place.count});
  return same_in_all_lanes(&array, true,
                           place.buffer != nullptr ? place.buffer->address : generic_base(place.space) + place.offset);
}

Object Frame::place_of_static(const SourceVariable& variable) const {
  if (const MemoryArray* array = shared_array_for(replay_.kernel(), variable))
    return same_in_all_lanes(variable.type, true, generic_base(Space::shared) + array->offset);
  const std::vector<DeviceVariable>& used = replay_.kernel().variables;
  const auto found = std::ranges::find(used, variable.symbol, &DeviceVariable::symbol);
  if (found == used.end())
    throw InputError(title_of(variable) + " is not in the compiled kernel: it is unused, or has been optimised away");
  const auto index = static_cast<std::size_t>(found - used.begin());
  return same_in_all_lanes(variable.type, true, replay_.executor().launch().variable_addresses.at(index));
}

Object Frame::argument_for(const SourceVariable& variable) {
  const unsigned index = variable.parameter.value_or(0);
  const bool is_copied = replay_.kernel().parameters.at(index).struct_bytes != 0;
  const bool is_shared = replay_.kernel().parameters[index].is_shared;
  if (is_copied) note(variable.name + " is as the launch passed it. If the kernel changes it, only -G shows that.");
  if (!is_copied && !variable.never_changes)
    fail_as_optimised(variable, "may be changed by the kernel, in no fixed register");
  return same_in_all_lanes(variable.type, is_copied,
                           replay_.launch().arguments[index] + (is_shared ? generic_base(Space::shared) : 0));
}

/// Nothing if none is in scope.
std::optional<Object> Frame::find_kept(const Candidates& locals) {
  const SourceVariable* innermost = nullptr;
  WarpScopes::Life life;
  for (const SourceVariable* each : locals) {
    const WarpScopes::Life own = id_ ? replay_.scopes_of(*id_).life_of(*each) : WarpScopes::Life{};
    const auto is_past_scope = [&](unsigned line) {
      return line >= each->first_line_of_function && line <= each->last_line_of_function &&
             (line < each->line || line > each->last_line);
    };
    if ((own.in_scope & (running() != 0 ? running() : all_lanes_)) == 0 || own.entered < life.entered ||
        (!each->has_marked_end && std::ranges::any_of(lines_near(*each), is_past_scope)))
      continue;
    innermost = each;
    life = own;
  }
  if (innermost == nullptr || !id_) {
    const auto is_argument = [&](const SourceVariable* each) {
      return each->parameter && each->never_changes && each->function == replay_.kernel().symbol;
    };
    const auto argument = std::ranges::find_if(locals, is_argument);
    return argument == locals.end() ? std::nullopt : std::optional(argument_for(**argument));
  }
  if (innermost->is_in_recursion)
    throw InputError(title_of(*innermost) + " belongs to a recursive function, whose variables are not kept");
  const std::optional<unsigned> reg = innermost->value_register;
  if (life.assigned == 0 || !reg) throw NotLive(title_of(*innermost) + " has not been given a value yet");
  const LaneBits bits = bits_in_register(replay_.executor(), replay_.warp_of(*id_), *reg);
  note_which(*innermost);
  return Object{innermost->type, life.assigned, innermost->home == Home::in_memory, bits};
}

/// Optimised code mixes its lines, so a variable counts as in scope if the warp is anywhere near it.
std::optional<Object> Frame::find_optimised(const Candidates& locals) {
  constexpr std::string_view kLost = "has been optimised into no fixed register";
  const SourceVariable* outermost = nullptr;
  for (const SourceVariable* each : locals) {
    const auto is_in_scope = [&](unsigned line) { return line >= each->line && line <= each->last_line; };
    if (each->is_outermost && each->function == replay_.kernel().symbol) {
      outermost = each;
    } else if (std::ranges::any_of(lines_near(*each), is_in_scope)) {
      fail_as_optimised(*each, kLost);
    }
  }
  if (outermost == nullptr) return std::nullopt;
  note_which(*outermost);
  if (outermost->parameter) return argument_for(*outermost);
  if (!id_) return std::nullopt;
  const std::optional<Recomputed> value = recompute(replay_, *outermost, block_, warp_);
  if (!value) fail_as_optimised(*outermost, kLost);
  const auto is_earlier = [&](unsigned line) {
    return line >= outermost->first_line_of_function && line < outermost->line;
  };
  const std::vector<unsigned> lines = lines_near(*outermost);
  if (!replay_.last_issue(*id_) || (!lines.empty() && std::ranges::all_of(lines, is_earlier))) return std::nullopt;
  if (!value->holds_for_all_lanes && running() == 0) return std::nullopt;
  return Object{outermost->type, value->holds_for_all_lanes ? all_lanes_ : running(), false, value->bits};
}

std::optional<Object> Frame::find(const std::string& name) {
  Candidates locals;
  const SourceVariable* outer = nullptr;
  for (const SourceVariable* each : source_variables_of(replay_)) {
    if (each->name != name) continue;
    const auto is_in_scope = [&](unsigned line) { return line >= each->line && line <= each->last_line; };
    if (!is_static(*each)) {
      locals.push_back(each);
    } else if (outer == nullptr || outer->function.empty() || std::ranges::any_of(lines_near(*each), is_in_scope)) {
      outer = each;
    }
  }
  if (auto local = replay_.kernel().source_variables ? find_kept(locals) : find_optimised(locals)) return local;
  if (outer != nullptr) {
    note_which(*outer);
    return place_of_static(*outer);
  }
  if (locals.empty()) {
    const std::optional<Object> position = find_position(name);
    return position ? position : find_array(name);
  }
  if (!id_) throw InputError(fmt::format("warp {} of block {} is on no SM now, so it has no {}", warp_, block_, name));
  // Optimised code mixes its lines too much to tell.
  if (!replay_.kernel().source_variables && !std::ranges::all_of(locals, &SourceVariable::is_outermost))
    fail_as_optimised(*locals.back(), "is out of scope here, or has been optimised away");
  throw NotLive((locals.size() == 1 ? title_of(*locals.front()) : name) + " is not in scope here");
}

std::optional<std::uint64_t> Frame::read(std::uint64_t address, std::uint64_t bytes, unsigned lane) const {
  std::span<const std::byte> memory;
  std::uint64_t start = 0;
  const Block* block = id_ ? &replay_.block_of(*id_) : nullptr;
  if (const Buffer* buffer = buffer_at(replay_, address)) {
    memory = buffer->data.bytes();
    start = buffer->address;
  } else if (block != nullptr && window_of(address) == window_of(generic_base(Space::shared))) {
    memory = block->shared;
    start = generic_base(Space::shared);
  } else if (block != nullptr && block->local) {
    const std::size_t each = replay_.kernel().local_bytes;
    memory = block->local->bytes().subspan((std::size_t{warp_} * replay_.gpu().warp_size + lane) * each, each);
    start = generic_base(Space::local);
  }
  if (address - start >= memory.size() || bytes > memory.size() - (address - start)) return std::nullopt;
  std::uint64_t bits = 0;
  std::memcpy(&bits, memory.data() + (address - start), bytes);
  return bits;
}

Object Frame::loaded(Object object) {
  const unsigned bytes = size_of(object.type->scalar);
  for (const unsigned lane : Members(object.lanes)) {
    std::uint64_t& bits = object.bits.at(lane);
    const std::optional<std::uint64_t> value = object.is_in_memory ? read(bits, bytes, lane) : bits;
    bits = value.value_or(0) & low_bits(8 * bytes);
    if (value) continue;
    object.lanes &= ~(LaneMask{1} << lane);
    note("Some lanes' addresses are outside all the memory that the warp has now.");
  }
  object.is_in_memory = false;
  return object;
}

}  // namespace halfwarp::debug
