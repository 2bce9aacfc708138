#include "emulator/toolchain/dialect/nested_launches.hpp"

#include <algorithm>

namespace halfwarp::dialect {
namespace {

bool has_three(const Tokens& tokens, int at, std::string_view mark) {
  return tokens[at].is(mark) && tokens[at + 1].is(mark) && tokens[at + 2].is(mark);
}

/// From a place in the kernel's name.
int start_of_brackets(const Tokens& tokens, int at) {
  while (!has_three(tokens, at, "<") && (tokens[at].is_name() || tokens[at].is_any({"::", "<", ")"})))
    at = (tokens[at].is("<") ? tokens.partner(at) : at) + 1;
  return at;
}

int start_of_kernel(const Tokens& tokens, int brackets) {
  if (tokens[brackets - 1].is(")")) return tokens.partner(brackets - 1);
  return tokens.start_of_name(tokens[brackets - 1].is(">") ? tokens.partner(brackets - 1) - 1 : brackets - 1);
}

}  // namespace

std::vector<std::string> flags_for_device_runtime(const std::vector<std::string>& command, const std::string& output) {
  constexpr const char* kHeader = "halfwarp/grids/device_runtime.h";
  const auto has = [&](const char* flag) { return std::ranges::count(command, flag) != 0; };
  const auto says = [&](const std::string& words) { return output.find(words) != std::string::npos; };
  // From version 22, clang makes the calls for such a launch itself.
  const bool wants_rdc = says("requires relocatable device code");
  const bool calls = says("no matching function for call to 'cuda") &&
                     (says("__host__ function from __global__") || says("__host__ function from __device__"));
  const bool launches =
      says(kKernelFromDevice) || says("reference to __global__ function") || says("'__cudaPushCallConfiguration' in");

  std::vector<std::string> flags;
  if ((wants_rdc || calls || launches) && !has(kHeader)) flags = {"-include", kHeader};
  if (wants_rdc && !has("--cuda-host-only") && !has("-fgpu-rdc")) {
    if (!has("-cc1")) flags.emplace_back("-Xclang");
    flags.emplace_back("-fgpu-rdc");
  }
  return flags;
}

Mend with_launch_hidden(const Tokens& tokens, int at) {
  const int brackets = start_of_brackets(tokens, at);
  if (!has_three(tokens, brackets, "<")) return {};
  int closing = tokens.next(brackets, {">", ";"});
  while (tokens[closing].is(">") && !(has_three(tokens, closing, ">") && tokens[closing + 3].is("(")))
    closing = tokens.next(closing + 1, {">", ";"});
  const int start = start_of_kernel(tokens, brackets);
  const bool is_hidden = tokens[start - 6].is("launch") && tokens[start - 8].is("__halfwarp");
  const int end = tokens.partner(closing + 3);
  if (!tokens[closing].is(">") || start < 0 || end >= tokens.size() || is_hidden) return {};
  return {{before(tokens[start], " ::__halfwarp::launch([&] { "), after(tokens[end], "; })")}};
}

}  // namespace halfwarp::dialect
