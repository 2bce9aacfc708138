#include "emulator/toolchain/ir/ir_declarations.hpp"

#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/clang_driver.hpp"

namespace halfwarp {
namespace {

using clang_driver::Words;

/// The source's types for an OpenCL kernel, whose line has `!kernel_arg_base_type !8`, for `!8 = !{!"int", !"float*"}`.
Words opencl_types(const std::string& ir, const std::string& definition) {
  constexpr std::string_view kKey = "!kernel_arg_base_type ";
  const std::size_t key = definition.find(kKey);
  if (key == std::string::npos) return {};
  const std::size_t start = ir.find('\n' + split(definition.substr(key + kKey.size()), ' ').front() + " = ");
  if (start == std::string::npos) return {};
  const Words pieces = split(std::string_view(ir).substr(start, ir.find('\n', start + 1) - start), '"');
  Words types;
  for (std::size_t i = 1; i < pieces.size(); i += 2) types.push_back(split(pieces[i], ' ').front());
  return types;
}

/// One line for each function of `define void @symbol(float* %out, i32 %n)`: "symbol out:TYPE n:TYPE".
std::string parameter_table(const std::string& ir) {
  std::string table;
  for (const std::string& line : split(ir, '\n')) {
    const std::size_t at = line.find('@');
    const std::size_t open = line.find('(', at);
    if (!line.starts_with("define ") || open == std::string::npos) continue;
    table += line.substr(at + 1, open - at - 1);
    const Words types = opencl_types(ir, line);
    auto type = types.begin();
    for (const std::string& parameter : arguments_in(line, open)) {
      table += ' ' + split(parameter.substr(parameter.rfind('%') + 1), '.').front() + ':';
      if (type != types.end()) table += *type++;
    }
    table += '\n';
  }
  return table;
}

/// One line for each array of `@symbol = internal addrspace(3) global [8 x [128 x float]] undef`: "@symbol 8 128".
std::string shape_table(const std::string& ir) {
  constexpr std::string_view kShared = "addrspace(3) global ";
  std::string table;
  for (const std::string& line : split(ir, '\n')) {
    const std::size_t type = line.find(kShared);
    if (!line.starts_with('@') || type == std::string::npos) continue;
    table += replace_all(split(line, ' ').front(), ".", "_$_");  // as PTX spells it
    const Words words = split(line.substr(type + kShared.size()), ' ');
    for (std::size_t i = 0; i < words.size() && words[i].starts_with('['); i += 2) table += ' ' + words[i].substr(1);
    table += '\n';
  }
  return table;
}

}  // namespace

std::string declarations_in(const std::string& ir) { return parameter_table(ir) + shape_table(ir); }

void read_declarations(const std::string& text, CompiledSource& compiled) {
  for (const std::string& line : split(text, '\n')) {
    const Words words = split(line, ' ');
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (line.starts_with('@')) {
        compiled.shapes[words.front().substr(1)].push_back(static_cast<unsigned>(parse_size(words[i]).value_or(0)));
      } else {
        const Words parts = split(words[i], ':');
        compiled.parameters[words.front()].push_back({parts.front(), parts.back()});
      }
    }
  }
}

}  // namespace halfwarp
