// What registers and memory hold, as the chosen warp sees them.
#pragma once

#include "emulator/tools/debugger/debugger.hpp"

namespace halfwarp::debug {

struct ValueFormat {
  Type as = Type::none;  // in place of its own type
  bool is_hex = false;
};

/// A pointer is shown as its buffer and a byte offset.
Value shown(const Replay& replay, std::uint64_t bits, Type type, ValueFormat format);

/// `text` names a register, a parameter, or an array or some of its elements, or is an expression of the source.
View value_of(const Debugger& debugger, const std::string& text, ValueFormat format);
std::vector<std::string> value_names(const Replay& replay);

RegistersView registers_of(const Debugger& debugger, ValueFormat format);

/// With no text, the kernel's first shared array.
BanksView banks_of(const Debugger& debugger, const std::string& text, ValueFormat format);

ListView arrays_of(const Replay& replay);

}  // namespace halfwarp::debug
