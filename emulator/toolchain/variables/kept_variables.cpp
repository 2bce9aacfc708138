#include "emulator/toolchain/variables/kept_variables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/macro_use.hpp"
#include "emulator/toolchain/variables/line_starts.hpp"
#include "emulator/toolchain/variables/variable_uses.hpp"

namespace halfwarp::clang_driver {
namespace {

using Home = SourceVariable::Home;

/// From clang 21, an OpenCL kernel only calls a function with this before its name, which has its body.
constexpr std::string_view kOpenclBody = "__clang_ocl_kern_imp_";

bool is_pointer_type(const std::string& type) { return type.starts_with("ptr") || type.ends_with('*'); }

bool fits_register(const std::string& type) {
  return is_pointer_type(type) || type == "float" || type == "double" || type == "i8" || type == "i16" ||
         type == "i32" || type == "i64";
}

std::string mark(const std::string& text, const std::string& constraint, const std::string& operand,
                 const std::string& place) {
  return fmt::format(R"(  call void asm sideeffect "{};", "{}~{{memory}}"({}) nounwind{})"
                     "\n",
                     text, constraint, operand, place);
}

/// Leaves what `-gline-directives-only` would have made.
void keep_only_lines(std::string& line) {
  const auto drop_field = [&](std::string_view key) {
    if (const std::size_t at = line.find(key); at != std::string::npos)
      line.erase(at, line.find_first_of(",)", at + 1) - at);
  };
  if (is_variable_declaration(line)) line.clear();
  while (line.starts_with('@') && mentions(line, ", !dbg !")) drop_field(", !dbg !");
  if (!line.starts_with('!') || !mentions(line, "!DICompileUnit(")) return;
  for (const char* key : {", enums: ", ", retainedTypes: ", ", globals: ", ", imports: "}) drop_field(key);
  line = replace_all(line, "FullDebug", "DebugDirectivesOnly");
}

class VariableKeeper {
 public:
  explicit VariableKeeper(const std::string& ir) : ir_(ir), lines_(split(ir, '\n')), nodes_(lines_, *types_) {}

  KeptVariables run() && {
    for (const IrLines function : functions_in(lines_)) mark_function(function);
    for (const std::string& line : lines_) {
      if (line.starts_with('@')) add_static(line);
    }
    std::string marked;
    for (std::string& line : lines_) {
      keep_only_lines(line);
      marked += before_[&line] + line + '\n' + after_[&line];
    }
    return {{types_, std::move(variables_)}, std::move(marked)};
  }

 private:
  /// Nothing if it is a library's, or the compiler's own.
  std::optional<SourceVariable> describe(const std::string& node) {
    const std::string name = nodes_.field(node, "name");
    const std::string scope = nodes_.field(node, "scope");
    const std::string function = nodes_.function_of(scope);
    const std::string path = nodes_.path_of(nodes_.field(node, "file").empty() ? function : node);
    const bool is_made_up = mentions(nodes_.field(node, "flags"), "Artificial") && name != "this";
    if (name.empty() || is_made_up || is_library_header(path)) return std::nullopt;
    const std::string symbol = nodes_.field(function, "linkageName");
    return SourceVariable{
        .name = name,
        .type = nodes_.type_of(nodes_.field(node, "type")),
        .function = symbol.empty() ? nodes_.field(function, "name") : replace_all(symbol, kOpenclBody, ""),
        .file = path.substr(path.rfind('/') + 1),
        .line = static_cast<unsigned>(nodes_.number(nodes_.field(node, "line").empty() ? function : node, "line")),
        .first_line_of_function = static_cast<unsigned>(nodes_.number(function, "line")),
        .last_line_of_function = nodes_.last_line_of(function),
        .last_line = nodes_.last_line_of(scope),
        .is_outermost = scope == function};
  }

  void add_static(const std::string& line) {
    const std::string place = debug_place_in(line);
    auto variable = describe(nodes_.field(place.substr(place.rfind(' ') + 1), "var"));
    if (!variable) return;
    variable->home = mentions(line.substr(0, line.find(" global ")), "addrspace(3)") ? Home::shared : Home::global;
    variable->symbol = replace_all(name_at(line, 0).substr(1), ".", "_$_");  // as PTX spells it
    variables_.push_back(std::move(*variable));
  }

  /// The lines that give the newest variable a value such as "float %add", whose type is "float".
  std::string assignment(std::string type, std::string value, const std::string& place) {
    std::string lines;
    const auto convert = [&](const char* how, const std::string& to) {
      lines = fmt::format("  %halfwarp.kept.{} = {} {} to {}{}\n", ++casts_, how, value, to, place);
      value = fmt::format("{} %halfwarp.kept.{}", type = to, casts_);
    };
    if (type == "i8" || type == "i16") convert("zext", "i32");
    if (type.ends_with(")*") ? type.substr(type.rfind(' ') + 1).starts_with("addrspace")
                             : type.starts_with("ptr addrspace"))
      convert("addrspacecast", type.ends_with('*') ? "i8*" : "ptr");
    const char* constraint = type == "i32" ? "r," : type == "float" ? "f," : type == "double" ? "d," : "l,";
    const unsigned bits = type == "i32" || type == "float" ? 32 : 64;
    return lines + mark(fmt::format("halfwarp.set.b{} {}, $0", bits, variables_.size() - 1), constraint, value, place);
  }

  std::string scope_mark(bool is_start, const std::string& place) const {
    return mark(fmt::format("halfwarp.scope {}, {:d}", variables_.size() - 1, is_start), "", "", place);
  }

  void mark_assignments(SourceVariable& variable, const VariableUses& uses) {
    const std::string declared_at = ", !dbg " + uses.location;
    if (uses.is_address_taken || !fits_register(uses.type)) {
      variable.home = Home::in_memory;
      after_[uses.declaration] +=
          assignment(uses.pointer.substr(0, uses.pointer.rfind(' ')), uses.pointer, declared_at);
      return;
    }
    // A declaration's own store has the declaration's place, and a parameter's has none.
    const bool is_initialised =
        !uses.stores.empty() && (variable.parameter || debug_place_in(*uses.stores.front()) == declared_at);
    variable.never_changes = is_initialised && uses.stores.size() == 1;
    if (!is_initialised) after_[uses.declaration] += scope_mark(true, declared_at);
    for (const std::string* store : uses.stores) {
      const std::string place = debug_place_in(*store);
      after_[store] += assignment(uses.type, value_stored_by(*store), place.empty() ? declared_at : place);
    }
  }

  void mark_ends(SourceVariable& variable, const VariableUses& uses, IrLines function, bool is_kernel) {
    if (is_kernel && variable.is_outermost) return;  // so that it can be seen after its warp has exited
    for (const std::string* end : uses.ends) before_[end] += scope_mark(false, debug_place_in(*end));
    if (!uses.ends.empty()) return;
    variable.has_marked_end = variable.is_outermost;
    for (const std::string& line : function) {
      if (line.starts_with("  ret ") && !is_kernel) before_[&line] += scope_mark(false, debug_place_in(line));
    }
  }

  void mark_function(IrLines function) {
    constexpr std::string_view kPlace = "!dbg ";
    const std::string& header = function.front();
    const std::string symbol = name_at(header, header.find('@')).substr(1);
    const std::size_t place = header.find(kPlace);
    if (place == std::string::npos || is_library_header(nodes_.path_of(name_at(header, place + kPlace.size()))) ||
        mentions(ir_, fmt::format("@{}{}(", kOpenclBody, symbol)))
      return;
    for (const std::string* start : line_starts_in(function, nodes_))
      before_[start] += mark("halfwarp.line", "", "", debug_place_in(*start));
    const bool is_kernel = symbol.starts_with(kOpenclBody) || mentions(header, "_kernel void @") ||
                           mentions(ir_, '@' + symbol + R"(, !"kernel")");
    for (const VariableUses& uses : variables_of(function)) {
      const std::optional<SourceVariable> described = describe(uses.node);
      if (!described) continue;
      SourceVariable& variable = variables_.emplace_back(*described);
      if (const auto number = static_cast<unsigned>(nodes_.number(uses.node, "arg"))) variable.parameter = number - 1;
      mark_assignments(variable, uses);
      mark_ends(variable, uses, function, is_kernel);
    }
  }

  const std::string& ir_;
  std::vector<std::string> lines_;
  std::shared_ptr<std::deque<SourceType>> types_ = std::make_shared<std::deque<SourceType>>();
  DebugNodes nodes_;
  std::vector<SourceVariable> variables_;
  std::map<const std::string*, std::string> before_;  // the marks round each line
  std::map<const std::string*, std::string> after_;
  unsigned casts_ = 0;
};

}  // namespace

KeptVariables keep_variables(const std::string& ir) { return VariableKeeper(ir).run(); }

}  // namespace halfwarp::clang_driver
