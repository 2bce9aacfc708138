#include "isa/ptx/source_types.hpp"

#include <algorithm>

#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "isa/ptx/module_index.hpp"

namespace halfwarp::ptx {

std::vector<std::string> parameter_types_in(const std::string& symbol) {
  return arguments_in(plain_name(symbol, true), plain_name(symbol).size());
}

Type element_type_in(const std::string& source_type) {
  constexpr std::pair<std::string_view, Type> kTypes[] = {
      {"float", Type::f32},   {"float2", Type::f32},         {"float3", Type::f32},
      {"float4", Type::f32},  {"double", Type::f64},         {"double2", Type::f64},
      {"int", Type::i32},     {"half", Type::f16},           {"__half", Type::f16},
      {"__half2", Type::f16}, {"__nv_bfloat16", Type::bf16}, {"__nv_bfloat162", Type::bf16}};
  if (std::ranges::count(source_type, '*') > 1) return Type::none;
  std::string name = source_type;
  for (const char* part : {" const", " volatile", "*"}) name = replace_all(name, part, "");
  const auto found = std::ranges::find(kTypes, trim(name), &std::pair<std::string_view, Type>::first);
  return found == std::end(kTypes) ? Type::none : found->second;
}

}  // namespace halfwarp::ptx
