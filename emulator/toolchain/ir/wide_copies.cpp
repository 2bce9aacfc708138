#include "emulator/toolchain/ir/wide_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "emulator/support/number.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/rewrites/ir_lines.hpp"

namespace halfwarp::clang_driver {
namespace {

constexpr std::uint64_t kLargestCopy = 1024;

struct Pointer {
  std::string type;
  std::string value;
  std::uint64_t alignment = 0;
};

/// From `ptr align 16 dereferenceable(16) %to`. Before clang 15, the type is `i8*`.
std::optional<Pointer> pointer_in(const std::string& argument) {
  const std::vector<std::string> words = split(argument, ' ');
  auto word = std::ranges::find(words, "align");
  if (words.end() - word < 3 || (words[0] != "ptr" && words[0] != "i8*" && words[0] != "i8")) return std::nullopt;
  const std::uint64_t alignment = parse_size(word[1]).value_or(0);
  word += 2;
  while (word != words.end() && word->starts_with("dereferenceable")) ++word;
  const std::string type = words[1].starts_with("addrspace") ? words[0] + ' ' + words[1] : words[0];
  return Pointer{type, join({word, words.end()}, " "), alignment};
}

/// The lines that take the place of `call void @llvm.memcpy...(to, from, bytes, is_volatile)`, or of a memset to zero.
std::optional<std::string> as_vector_accesses(const std::string& line, std::size_t number) {
  const std::size_t callee = line.find("call void @llvm.mem");
  if (callee == std::string::npos) return std::nullopt;
  const std::vector<std::string> arguments = arguments_in(line, line.find('(', callee));
  if (arguments.size() != 4 || arguments[3] != "i1 false") return std::nullopt;
  const std::uint64_t bytes = parse_size(split(arguments[2], ' ').back()).value_or(0);
  const std::optional<Pointer> to = pointer_in(arguments[0]);
  const std::optional<Pointer> from = pointer_in(arguments[1]);
  if (bytes == 0 || bytes % 4 != 0 || bytes > kLargestCopy || !to || to->alignment < 4 ||
      (from ? from->alignment < 4 : arguments[1] != "i8 0"))
    return std::nullopt;

  const std::string vector = fmt::format("<{} x i32>", bytes / 4);
  const std::string location = debug_place_in(line);
  std::string lines;
  const auto address_of = [&](const Pointer& pointer, const char* role) {
    const std::string type = pointer.type.starts_with("i8") ? vector + pointer.type.substr(2) : pointer.type;
    lines += fmt::format("  %halfwarp.{}.{} = bitcast {} {} to {}\n", role, number, pointer.type, pointer.value, type);
    return fmt::format("{} %halfwarp.{}.{}, align {}{}", type, role, number, pointer.alignment, location);
  };
  const std::string value = from ? fmt::format("%halfwarp.copy.{}", number) : "zeroinitializer";
  if (from) {
    const std::string source = address_of(*from, "from");
    lines += fmt::format("  {} = load {}, {}\n", value, vector, source);
  }
  const std::string destination = address_of(*to, "to");
  return lines + fmt::format("  store {} {}, {}", vector, value, destination);
}

}  // namespace

std::string with_wide_copies(const std::string& ir) {
  std::vector<std::string> lines = split(ir, '\n');
  for (std::size_t number = 0; number < lines.size(); ++number) {
    if (!lines[number].starts_with("  ")) continue;
    if (auto accesses = as_vector_accesses(lines[number], number)) lines[number] = std::move(*accesses);
  }
  return join(lines, "\n");
}

}  // namespace halfwarp::clang_driver
