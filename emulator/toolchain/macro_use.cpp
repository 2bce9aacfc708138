#include "emulator/toolchain/macro_use.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "emulator/support/files.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

bool is_word_part(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

bool has_word(std::string_view text, const std::string& word) {
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_part(text[at - 1])) && (end == text.size() || !is_word_part(text[end]))) return true;
  }
  return false;
}

}  // namespace

/// What follows a quotation mark on its line is kept whole: it may be in a string.
std::string without_comments(std::string_view text) {
  std::string code;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
      code += ' ';
    } else if (text.starts_with("//")) {
      length = text.find('\n');
    } else {
      if (text.front() == '"') length = text.find('\n');
      code += text.substr(0, length);
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return code;
}

bool is_library_header(const std::string& path) {
  const std::string plain = std::filesystem::path(path).lexically_normal().string();
  return plain.starts_with("/usr/include/") || plain.starts_with("/usr/lib/") ||
         path.starts_with(path_of(OwnFile::cuda_headers));
}

bool may_use_macro(const std::string& name, const std::string& source, const std::vector<std::string>& inputs) {
  const std::string code = without_comments(read_file(source));
  if (has_word(code, name) || code.find("##") != std::string::npos) return true;  // which can paste any name together
  return std::ranges::any_of(inputs, [&](const std::string& path) {
    const std::string text = read_file(path);
    if (!has_word(text, name)) return false;
    // In a library's header, the same word may well name a parameter.
    const bool only_directives = is_library_header(path);
    return std::ranges::any_of(split(without_comments(text), '\n'), [&](const std::string& line) {
      return has_word(line, name) && (!only_directives || trim(line).starts_with('#'));
    });
  });
}

}  // namespace halfwarp
