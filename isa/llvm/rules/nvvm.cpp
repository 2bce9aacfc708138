// NVIDIA's intrinsics. Nearly each is one PTX instruction, whose name can be told from its own.
//
//   llvm.nvvm.shfl.sync.down.f32(mask, x, 1, 31)      ->      shfl.sync.down.b32 d, x, 1, 31, mask
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;
using NameParts = std::vector<std::string>;

// clang-format off
constexpr Spelling kComputations[] = {
    {"mulhi.i", "mul.hi.s32"}, {"mulhi.ui", "mul.hi.u32"}, {"mulhi.ll", "mul.hi.s64"}, {"mulhi.ull", "mul.hi.u64"},
    {"mul24.i", "mul24.lo.s32"}, {"mul24.ui", "mul24.lo.u32"}, {"sad.i", "sad.s32"}, {"sad.ui", "sad.u32"},
    {"prmt", "prmt.b32"}, {"isspacep.global", "isspacep.global"}, {"isspacep.shared", "isspacep.shared"},
    {"isspacep.local", "isspacep.local"}, {"isspacep.const", "isspacep.const"},
    {"saturate.f", "cvt.sat.f32.f32"}, {"saturate.ftz.f", "cvt.ftz.sat.f32.f32"}};

constexpr Spelling kActions[] = {
    {"barrier0", "bar.sync"}, {"barrier.n", "bar.sync"}, {"barrier", "bar.sync"}, {"bar.sync", "bar.sync"},
    {"barrier.sync", "barrier.sync"}, {"barrier.sync.cnt", "barrier.sync"}, {"bar.warp.sync", "bar.warp.sync"},
    {"membar.cta", "membar.cta"}, {"membar.gl", "membar.gl"}, {"membar.sys", "membar.sys"},
    {"activemask", "activemask.b32"}, {"nanosleep", "nanosleep.u32"}, {"exit", "exit"},
    {"redux.sync.add", "redux.sync.add.s32"}, {"redux.sync.min", "redux.sync.min.s32"},
    {"redux.sync.max", "redux.sync.max.s32"}, {"redux.sync.umin", "redux.sync.min.u32"},
    {"redux.sync.umax", "redux.sync.max.u32"}, {"redux.sync.and", "redux.sync.and.b32"},
    {"redux.sync.or", "redux.sync.or.b32"}, {"redux.sync.xor", "redux.sync.xor.b32"}};

constexpr Spelling kFloatOperations[] = {
    {"add", "add"}, {"mul", "mul"}, {"div", "div"}, {"fma", "fma"}, {"sqrt", "sqrt"}, {"rsqrt", "rsqrt"},
    {"rcp", "rcp"}, {"sin", "sin"}, {"cos", "cos"}, {"ex2", "ex2"}, {"lg2", "lg2"}, {"fmin", "min"}, {"fmax", "max"},
    {"fabs", "abs"}};

constexpr Spelling kTypeLetters[] = {
    {"f", ".f32"}, {"d", ".f64"}, {"i", ".s32"}, {"ui", ".u32"}, {"ll", ".s64"}, {"ull", ".u64"}};
// clang-format on

/// Empty if there is none.
std::string spelling_of(std::span<const Spelling> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Spelling::first);
  return found == table.end() ? "" : std::string(found->second);
}

/// "add.rz.ftz.f32" for add.rz.ftz.f, and "cvt.rzi.s32.f32" for f2i.rz.
std::string float_opcode(const NameParts& name, Scalar result) {
  if (const std::string operation = spelling_of(kFloatOperations, name.front());
      !operation.empty() && name.size() > 1) {
    NameParts words(name.begin(), name.end() - 1);
    words.front() = operation;
    return join(words, ".") + float_suffix(result);
  }
  const NameParts types = split(name.front(), '2');
  const std::string from = spelling_of(kTypeLetters, types.front());
  const std::string to = spelling_of(kTypeLetters, types.back());
  if (types.size() != 2 || from.empty() || to.empty() || name.size() < 2 || !name[1].starts_with('r')) return "";
  return "cvt." + name[1] + (result.is_float() ? "" : "i") + (name.back() == "ftz" ? ".ftz" : "") + to + from;
}

/// Two results are written `d|p`.
void define_action(Selector& ir, const Value& call, const std::string& opcode, Operands operands) {
  Operands results;
  for (const Scalar type : call.type->scalars()) results.push_back(ir.out.new_register(type));
  if (results.size() == 1) operands.insert(operands.begin(), results.front());
  if (results.size() > 1) operands.insert(operands.begin(), {kWord, results.front().text + '|' + results.back().text});
  ir.out.emit(opcode, operands);
  ir.define(call, results);
}

void read_special_register(Selector& ir, const Value& call, const std::string& name) {
  const std::string text = name == "warpsize" ? "WARP_SZ" : '%' + replace_all(name, "lanemask.", "lanemask_");
  const std::string opcode = "mov.u" + std::to_string(register_bits(call.type->scalar));
  if (name.find("tid.") != std::string::npos || name.find("ctaid.") != std::string::npos)
    return ir.define(call, {ir.out.compute(kWord, opcode, {{kWord, text}})});
  define_action(ir, call, opcode, {{kWord, text}});
}

/// shfl, vote and match, whose mask of lanes comes last in PTX.
void exchange_in_warp(Selector& ir, const Value& call, NameParts name, Operands operands) {
  if (std::ranges::count(name, "sync") != 0 && !operands.empty())
    std::rotate(operands.begin(), operands.begin() + 1, operands.end());
  if (name.front() == "vote") name.emplace_back();
  name.back() = name.back().starts_with("i64") ? "b64" : call.type->scalar == kPredicate ? "pred" : "b32";
  define_action(ir, call, join(name, "."), std::move(operands));
}

/// barrier0.popc and its kin, up to clang 20, which take and give words.
void reduce_words_at_barrier(Selector& ir, const Value& call, const std::string& operation) {
  Writer& out = ir.out;
  const Operand result = out.new_register(operation == "popc" ? kWord : kPredicate);
  out.emit("bar.red." + operation + (operation == "popc" ? ".u32" : ".pred"),
           {result, word(0), out.compare("ne.u", ir.scalar(call[0]), word(0))});
  ir.define(call, {out.resized(result, 32)});
}

bool select_access(Selector& ir, const Value& call, const std::string& name) {
  if (name.starts_with("atomic.load.inc.32") || name.starts_with("atomic.load.dec.32")) {
    select_atomic(ir, call, split(name, '.').at(2) + ".u", ir.scalar(call[1]));
    return true;
  }
  if (name.starts_with("texsurf.handle.internal") && ir.file.module.annotation(call[0].name, "texture") == "1") {
    ir.define(call, {ir.out.compute(kLong, "mov.u64", {ir.pointer(call[0]).base})});
    return true;
  }
  if (!name.starts_with("ldg.global.") && !name.starts_with("ldu.global.")) return false;
  Pointer address = ir.pointer(call[0]);
  if (address.facts.space != Space::global) address = {{Space::global}, ir.address_in(Space::global, address)};
  address.facts.is_read_only = name.starts_with("ldg");
  const auto alignment = static_cast<std::uint64_t>(std::max<std::int64_t>(call[1].as_integer().value_or(1), 1));
  ir.define(call, load(ir.out, address, *call.type, {alignment}));
  return true;
}

}  // namespace

void select_nvvm(Selector& ir, const Value& call) {
  constexpr std::string_view kRegisters = "read.ptx.sreg.";
  const std::string name(call.callee().substr(std::string_view("llvm.nvvm.").size()));
  const std::string refusal = fmt::format("'{}' is not supported", call.callee());
  if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._") != std::string::npos)
    throw InputError(refusal);
  if (name.starts_with(kRegisters)) return read_special_register(ir, call, name.substr(kRegisters.size()));
  if (select_access(ir, call, name)) return;
  NameParts words = split(name, '.');
  if (words.front() == "barrier0" && words.size() == 2) return reduce_words_at_barrier(ir, call, words.back());

  Operands operands;
  for (std::size_t i = 0; i + 1 < call.operands.size(); ++i) {
    if (call[i].type->has_members()) throw InputError(refusal);
    operands.push_back(ir.scalar(call[i]));
  }
  if (words.front() == "shfl" || words.front() == "vote" || words.front() == "match")
    return exchange_in_warp(ir, call, words, operands);
  if (name.starts_with("barrier.cta.")) {
    words.pop_back();  // which says whether a count of threads is given
    if (!call.type->parts().empty()) words.emplace_back(call.type->scalar == kPredicate ? "pred" : "u32");
    return define_action(ir, call, join(words, "."), operands);
  }
  if (const std::string action = spelling_of(kActions, name); !action.empty())
    return define_action(ir, call, action, name == "barrier0" ? Operands{word(0)} : operands);
  std::string opcode = spelling_of(kComputations, name);
  if (opcode.empty()) opcode = float_opcode(words, call.type->scalar);
  if (opcode.empty() || operands.empty()) throw InputError(refusal);
  ir.define(call, {ir.out.compute(call.type->scalar, opcode, operands)});
}

}  // namespace halfwarp::llvm
