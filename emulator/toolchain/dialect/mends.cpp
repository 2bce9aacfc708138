#include "emulator/toolchain/dialect/mends.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "emulator/support/text.hpp"
#include "emulator/toolchain/dialect/array_initializers.hpp"
#include "emulator/toolchain/dialect/host_calls.hpp"
#include "emulator/toolchain/dialect/nested_launches.hpp"

namespace halfwarp::dialect {
namespace {

/// What clang points at. `tokens` are those outside directives, or if the place is in one, those in them.
struct Spot {
  const Tokens& tokens;
  int at;
  const Complaint& complaint;
  const std::vector<Token>& all;

  Token operator[](int distance) const { return tokens[at + distance]; }
};

/// The word in the declaration that holds the spot, or an empty token.
Token specifier(const Spot& spot, std::string_view word) {
  int at = spot.at;
  while (at > 0 && !spot.tokens[at - 1].is_any({";", "{", "}"})) --at;
  const Token found = spot.tokens[spot.tokens.next(at, {word, ";"})];
  return found.is(word) ? found : Token{};
}

Mend without(const Token& token) { return token.text.empty() ? Mend{} : Mend{{instead_of(token, "")}}; }

Mend nested_launch(const Spot& spot) { return with_launch_hidden(spot.tokens, spot.at); }

Mend host_call(const Spot& spot) {
  if (spot[0].is_in_directive || !spot.complaint.message.ends_with("in __host__ __device__ function")) return {};
  return without_host_call(spot.tokens, spot.at, split(spot.complaint.message, '\'').at(1));
}

/// `threadIdx.x` in the host's copy of a __host__ __device__ function.
Mend index_on_host(const Spot& spot) {
  if (!spot.complaint.message.ends_with("in __host__ __device__ function") || !spot[-1].is(".")) return {};
  return {{instead_of(spot[-2], "(__builtin_trap()"), instead_of(spot[-1], ","), instead_of(spot[0], "0u)")}};
}

/// `asm("mov.u32 %0, %laneid;")`, where clang wants `%%laneid`.
Mend register_in_assembly(const Spot& spot) {
  Mend mend;
  const std::string_view text = spot[0].text;
  const auto is_letter = [&](std::size_t at) { return at < text.size() && std::isalpha(text[at] & 0x7f) != 0; };
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string_view::npos; at += 2) {
    if (is_letter(at + 1)) mend.edits.push_back({spot[0].offset + at, spot[0].offset + at, "%"});
  }
  return mend;
}

/// The nearest `#pragma unroll` that does not come after the spot.
Mend idle_pragma(const Spot& spot) {
  const Tokens all(spot.all);
  int at = all.size() - 1;
  while (at >= 0 && (all[at].offset > spot[0].offset || !all[at].is("#"))) --at;
  Mend mend;
  if (!all[at + 2].is("unroll")) return mend;
  for (const unsigned line = all[at].line; all[at].line == line; ++at) mend.edits.push_back(instead_of(all[at], ""));
  return mend;
}

Mend shared_on_device(const Spot& spot) {
  return specifier(spot, "__shared__").text.empty() ? Mend{} : without(specifier(spot, "__device__"));
}

Mend extern_with_size(const Spot& spot) {
  return {without(specifier(spot, "extern")).edits,
          "this extern __shared__ variable is not an array with [], so it does not get the launch's shared memory"};
}

/// `__shared__ Point a[4], b;` becomes a type and a reference to bare bytes for each name.
Mend shared_with_constructor(const Spot& spot) {
  const Tokens& tokens = spot.tokens;
  const int end = tokens.next(spot.at, {";", "=", "(", "{", "*"});
  const Token shared = specifier(spot, "__shared__");
  if (shared.text.empty() || !tokens[end].is(";") || spot[-1].is(",")) return {};
  Mend mend = {without(specifier(spot, "static")).edits, "the constructor of a __shared__ variable is not run"};
  mend.edits.push_back(instead_of(shared, "typedef"));
  for (int at = spot.at; at < end; at = tokens.next(at, {",", ";"}) + 1) {
    mend.edits.push_back(before(tokens[at], "__type_of_"));
    mend.edits.push_back(after(tokens[end], fmt::format(" __HW_UNCONSTRUCTED(__type_of_{0}, {0});", tokens[at].text)));
  }
  return mend;
}

Mend alignment_among_specifiers(const Spot& spot) {
  return spot[0].is("alignas") ? Mend{{instead_of(spot[0], "_Alignas")}} : Mend{};
}

Mend filled_array(const Spot& spot) {
  std::vector<Edit> edits = array_initializer_as_statements(spot.tokens, spot.at);
  // A directive might choose among the elements.
  const auto is_within = [&](const Token& token) { return token.is("#") && overlap({before(token, "")}, edits); };
  return edits.empty() || std::ranges::any_of(spot.all, is_within) ? Mend{} : Mend{std::move(edits)};
}

/// `float (*rows)[n] = (float (*)[n])start;`, where clang takes the two lengths for different ones.
Mend pointer_to_rows(const Spot& spot) {
  const std::vector<std::string> quoted = split(spot.complaint.message, '\'');
  if (quoted.size() < 4 || quoted[1] != quoted[3] || !spot[0].is_name() || !spot[1].is(")")) return {};
  const int equals = spot.tokens.next(spot.at + 2, {"=", ",", ";"});
  if (!spot.tokens[equals].is("=")) return {};
  const Token last = spot.tokens[spot.tokens.next(equals, {",", ";"}) - 1];
  return {{after(spot.tokens[equals], fmt::format(" (__typeof__({}))(", spot[0].text)), after(last, ")")}};
}

/// `asm("..." : : "r"(a) "r"(b))`
Mend operands_without_comma(const Spot& spot) {
  const int open = spot.tokens.enclosing(spot.at);
  const int word = spot.tokens[open - 1].is_any({"volatile", "__volatile__"}) ? open - 2 : open - 1;
  if (!spot.tokens[word].is_any({"asm", "__asm", "__asm__"}) || !spot[-1].is(")") || !spot[0].text.starts_with('"'))
    return {};
  Mend mend;
  for (int at = spot.at; at < spot.tokens.partner(open); ++at) {
    if (spot.tokens[at].text.starts_with('"') && spot.tokens[at - 1].is(")") && spot.tokens[at + 1].is("("))
      mend.edits.push_back(before(spot.tokens[at], ","));
  }
  return mend;
}

/// `kernel<<<{2, 2}, {8, 8}>>>()`
Mend shape_in_braces(const Spot& spot) {
  const Tokens& tokens = spot.tokens;
  const auto opens_launch = [&](int at) {
    return tokens[at].is("<") && tokens[at - 1].is("<") && tokens[at - 2].is("<");
  };
  int start = spot.at - 1;
  while (start >= 0 && !opens_launch(start) && !tokens[start].is(";")) --start;
  if (!spot[0].is("{") || !opens_launch(start)) return {};
  const bool is_shape = spot.at == start + 1 || spot.at == tokens.next(start + 1, {",", ";"}) + 1;
  return is_shape ? Mend{{before(spot[0], "::dim3")}} : Mend{};
}

/// `(int)pointer`
Mend narrowed_pointer(const Spot& spot) {
  if (!spot[0].is("(")) return {};
  return {{after(spot.tokens[spot.tokens.partner(spot.at)], "(__UINTPTR_TYPE__)")}};
}

/// `pointer + 4` and `pointer += 4`, which count in bytes.
Mend void_arithmetic(const Spot& spot) {
  if (!spot[0].is_any({"+", "-"}) || spot[1].is(spot[0].text)) return {};
  if (!spot[1].is("=")) return {{before(spot[0], "+ ::__halfwarp::in_bytes() ")}};
  return spot[0].is("+") ? Mend{{after(spot[1], " ::__halfwarp::byte_count() =")}} : Mend{};
}

/// A `case` may follow a declaration in the one before, which therefore gets braces.
Mend declaration_in_case(const Spot& spot) {
  const Tokens& tokens = spot.tokens;
  const int block = tokens.enclosing(spot.at);
  if (!spot[0].is_any({"case", "default"}) || !tokens[block].is("{")) return {};
  int previous = -1;
  for (int at = block; (at = tokens.next(at + 1, {"case", "default"})) < spot.at;) previous = at;
  if (previous < 0) return {};
  const int colon = tokens.next(previous, {":"});
  if (colon + 1 == spot.at || (tokens[colon + 1].is("{") && tokens.partner(colon + 1) + 1 == spot.at)) return {};
  return {{after(tokens[colon], "{"), after(spot[-1], "}")}};
}

Mend untyped_main(const Spot& spot) { return spot[0].is("main") ? Mend{{before(spot[0], "int ")}} : Mend{}; }

struct Remedy {
  std::string_view part_of_message;
  Mend (*mend)(const Spot& spot);
};

constexpr Remedy kRemedies[] = {
    {kKernelFromDevice, nested_launch},
    {"reference to __global__ function '", nested_launch},
    {"function '__cudaPushCallConfiguration' in", nested_launch},
    {"requires relocatable device code", nested_launch},
    {"reference to __host__ function '", host_call},
    {"reference to __device__ function 'read_", index_on_host},
    {"invalid % escape in inline assembly", register_in_assembly},
    {"loop to follow '#pragma unroll'", idle_pragma},
    {"directives '#pragma unroll", idle_pragma},
    {"'; must be positive", idle_pragma},
    {"are not allowed on non-static local variables", shared_on_device},
    {"' cannot be 'extern'", extern_with_size},
    {"initialization is not supported for __shared__", shared_with_constructor},
    {"an attribute list cannot appear here", alignment_among_specifiers},
    {"variable-sized object may not be initialized", filled_array},
    {"cannot initialize a variable of type '", pointer_to_rows},
    {"expected ')'", operands_without_comma},
    {"expected expression", shape_in_braces},
    {"cast from pointer to smaller type", narrowed_pointer},
    {"arithmetic on a pointer to void", void_arithmetic},
    {"cannot jump from switch statement", declaration_in_case},
    {"a type specifier", untyped_main},
};

const Remedy* remedy_for(const std::string& message) {
  const auto* found = std::ranges::find_if(
      kRemedies, [&](const Remedy& remedy) { return message.find(remedy.part_of_message) != std::string::npos; });
  return found != std::end(kRemedies) ? found : nullptr;
}

/// `place` is "path:line:column".
Complaint complaint_at(const std::string& place, const std::string& message) {
  std::vector<std::string> parts = split(place, ':');
  Complaint complaint = {.path = {}, .message = message};
  for (unsigned* number : {&complaint.column, &complaint.line}) {
    if (parts.empty()) break;
    *number = static_cast<unsigned>(parse_size(parts.back()).value_or(0));
    parts.pop_back();
  }
  complaint.path = join(parts, ":");
  return complaint;
}

}  // namespace

std::vector<Complaint> complaints_in(const std::string& output) {
  constexpr std::string_view kError = ": error: ";
  std::vector<Complaint> complaints;
  std::string message;
  std::size_t next_line = 0;
  for (const std::string& line : split(output, '\n')) {
    next_line += line.size() + 1;
    const std::size_t error = line.find(kError);
    const std::size_t end = std::min(error, line.find(": note: expanded from macro "));
    if (error != std::string::npos) message = line.substr(error + kError.size());
    // Only a note says why an overloaded kernel does not match.
    if (error != std::string::npos && output.find(kKernelFromDevice, next_line) < output.find(kError, next_line))
      message = kKernelFromDevice;
    if (line.find(": warning: ") != std::string::npos) message.clear();
    if (end != std::string::npos && remedy_for(message) != nullptr)
      complaints.push_back(complaint_at(line.substr(0, end), message));
  }
  return complaints;
}

Mend mend_for(const Complaint& complaint, std::string_view text) {
  std::size_t offset = 0;
  for (unsigned line = 1; line < complaint.line && offset < text.size(); ++line)
    offset = std::min(text.find('\n', offset), text.size()) + 1;
  offset += complaint.column - 1;

  const std::vector<Token> all = tokens_in(text);
  const auto is_there = [&](const Token& token) { return token.offset <= offset && offset < token.end(); };
  const auto pointed_at = std::ranges::find_if(all, is_there);
  const Remedy* remedy = remedy_for(complaint.message);
  if (pointed_at == all.end() || remedy == nullptr) return {};
  std::vector<Token> alike = all;
  std::erase_if(alike, [&](const Token& token) { return token.is_in_directive != pointed_at->is_in_directive; });
  const auto at = static_cast<int>(std::ranges::find_if(alike, is_there) - alike.begin());
  return remedy->mend({Tokens(std::move(alike)), at, complaint, all});
}

}  // namespace halfwarp::dialect
