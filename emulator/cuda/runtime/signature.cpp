#include "emulator/cuda/runtime/signature.hpp"

#include <algorithm>

#include "emulator/support/text.hpp"
#include "isa/ptx/module_index.hpp"

namespace halfwarp::cuda {
namespace {

/// "float const*" is f32, and "uchar4" u8.
Type type_called(const std::string& declaration) {
  constexpr std::pair<std::string_view, Type> kNames[] = {{"__half", Type::f16},
                                                          {"float", Type::f32},
                                                          {"double", Type::f64},
                                                          {"bool", Type::u8},
                                                          {"char", Type::i8},
                                                          {"signedchar", Type::i8},
                                                          {"unsignedchar", Type::u8},
                                                          {"uchar", Type::u8},
                                                          {"short", Type::i16},
                                                          {"unsignedshort", Type::u16},
                                                          {"ushort", Type::u16},
                                                          {"int", Type::i32},
                                                          {"unsignedint", Type::u32},
                                                          {"uint", Type::u32},
                                                          {"long", Type::i64},
                                                          {"unsignedlong", Type::u64},
                                                          {"ulong", Type::u64},
                                                          {"longlong", Type::i64},
                                                          {"unsignedlonglong", Type::u64}};
  if (std::ranges::count(declaration, '*') > 1) return Type::u64;
  std::string name;
  for (const std::string& word : split(declaration.substr(0, declaration.find_first_of("*1234")), ' ')) {
    if (word != "const" && word != "volatile") name += word;
  }
  for (const auto& [spelling, type] : kNames) {
    if (name == spelling) return type;
  }
  return Type::none;
}

}  // namespace

std::vector<Type> source_types(const Kernel& kernel) {
  const std::string signature = ptx::plain_name(kernel.symbol, true);
  std::vector<Type> types;
  std::size_t start = ptx::plain_name(kernel.symbol).size() + 1;
  for (std::size_t at = start, depth = 1; at < signature.size(); ++at) {
    if (signature[at] == '(' || signature[at] == '<') ++depth;
    if (signature[at] == ')' || signature[at] == '>') --depth;
    if (depth != 0 && (depth != 1 || signature[at] != ',')) continue;
    types.push_back(type_called(signature.substr(start, at - start)));
    start = at + 1;
  }
  if (types.size() != kernel.parameters.size()) types.assign(kernel.parameters.size(), Type::none);
  return types;
}

std::size_t argument_bytes(Function& function, std::size_t place) {
  if (function.source_types.empty()) function.source_types = source_types(function.kernel);
  const Variable& parameter = function.kernel.parameters[place];
  if (parameter.struct_bytes != 0) return parameter.struct_bytes;
  const Type in_source = function.source_types[place];
  return size_of(parameter.type == Type::b32 && kSubWordTypes.contains(in_source) ? in_source : parameter.type);
}

}  // namespace halfwarp::cuda
