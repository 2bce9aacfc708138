// Walks a function's statements, keeping its scopes and its source lines.
#include "isa/ptx/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/expression/tokens.hpp"
#include "emulator/support/text.hpp"
#include "isa/ptx/missing_lines.hpp"
#include "isa/ptx/source_types.hpp"
#include "isa/rewrite.hpp"
#include "isa/texture_uses.hpp"

namespace halfwarp::ptx {
namespace {

const Rule* rule_for(const Operation& operation) {
  const std::string& name = operation.name();
  const std::span<const Rule> narrow = narrow_float_rules();
  if (const Rule* rule = operation.names_narrow_float() ? find_named(narrow, name) : nullptr) return rule;
  for (const auto rules : {memory_rules(), arithmetic_rules(), conversion_rules(), control_rules(), bit_rules(),
                           warp_rules(), texture_rules(), matrix_rules(), copy_rules(), variable_rules()}) {
    if (const Rule* rule = find_named(rules, name)) return rule;
  }
  return nullptr;
}

std::string_view why_not_emulated(const std::string& name) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) != 0;
  };
  if (is_one_of({"wgmma", "tcgen05"}))
    return "the tensor cores are emulated only for mma and wmma, and not for wgmma or tcgen05";
  if (is_one_of({"mapa", "getctarank"})) return "thread block clusters are not emulated";
  if (name == "tensormap") return "the tensor memory accelerator (TMA) is not emulated";
  if (is_one_of({"suld", "sust", "sured", "suq"})) return "surfaces are not emulated";
  if (name == "tld4") return "texture gathers are not emulated";
  return "halfwarp knows no such instruction";
}

std::optional<TextureUse> use_of_image(const std::string& type) {
  if (type == "image1d_buffer_t") return TextureUse::by_index;
  if (type == "image1d_t") return TextureUse::along_line;
  return type == "image2d_t" ? std::optional(TextureUse::over_plane) : std::nullopt;
}

std::array<std::int64_t, 3> place_in(const std::vector<Term>& terms, std::size_t first) {
  return {terms[first].number.integer, terms[first + 1].number.integer, terms[first + 2].number.integer};
}

}  // namespace

Lowering::Lowering(const ModuleIndex& module_index, const Function& kernel, const Origin& origin)
    : index(module_index),
      out(module_index.names()),
      variables(origin.variables ? std::make_shared<SourceVariables>(*origin.variables) : nullptr),
      kernel_(kernel),
      shapes_(origin.shapes) {}

Kernel Lowering::run(const std::vector<SourceParameter>& source_parameters) && {
  out.line = {index.module().source, kernel_.at.line};
  const auto first_location = std::ranges::find(kernel_.body, Statement::Kind::location, &Statement::kind);
  if (first_location != kernel_.body.end()) follow_location(*first_location);
  out.emit({.opcode = Opcode::nop});  // room to set the stack pointer
  for (const std::string& directive : kernel_.ignored_directives)
    warn(fmt::format("the directive {} is not modelled, and has no effect", directive));
  try {
    lower_function(kernel_, {}, kernel_parameters(source_parameters));
    out.emit({.opcode = Opcode::exit});
    // Lowering one may add more.
    std::size_t done = 0;
    while (done < subroutines_.size()) lower_subroutine(subroutines_[done++]);
    lay_out_arrays();
  } catch (const Error& error) {
    if (!error.where().file.empty()) throw;
    throw InputError(index.module().locate(kernel_.at), error.cause());
  }
  Kernel kernel = std::move(out).finish();
  kernel.source_variables = variables;
  remove_nops(kernel);
  guess_missing_lines(kernel);
  find_texture_uses(kernel, false);
  if (kernel.stack_pointer) save_across_calls(kernel);
  return kernel;
}

Lowering::Parameters Lowering::kernel_parameters(const std::vector<SourceParameter>& in_source) {
  Parameters parameters;
  const std::vector<std::string> in_symbol = parameter_types_in(kernel_.name);
  for (const Declaration& declared : kernel_.parameters) {
    const Operand operand = {Operand::Kind::parameter, out.kernel.parameters.size()};
    const SourceParameter source =
        in_source.size() == kernel_.parameters.size() ? in_source[operand.value] : SourceParameter{};
    Variable variable = {out.names.take(is_identifier(source.name) ? source.name : declared.name), Type::u64};
    variable.is_sampler = source.type == "sampler_t";
    variable.texture = use_of_image(source.type);
    variable.in_source =
        element_type_in(in_symbol.size() == kernel_.parameters.size() ? in_symbol[operand.value] : source.type);
    Parameter& parameter = *parameters.emplace_back(std::make_shared<Parameter>());
    if (!declared.lengths.empty() || declared.vector_length > 1) {
      variable.pointee = Type::u8;
      variable.struct_bytes = static_cast<unsigned>(std::clamp<std::uint64_t>(bytes_of(declared), 1, 1U << 20U));
      variable.struct_alignment = std::max(declared.alignment, 1U);
      parameter = {.home = Address{operand}, .home_space = Space::constant};
    } else {
      // PTX does not say whether an integer has a sign, or is a pointer.
      variable.is_shared = declared.points_to == "shared";
      const Type type = element_type(declared);
      if (!variable.is_shared)
        variable.type = !kIntegerTypes.contains(type) ? type : size_of(type) == 8 ? Type::b64 : Type::b32;
      parameter.pieces = {{0, size_of(variable.type), operand}};
    }
    out.kernel.parameters.push_back(std::move(variable));
  }
  return parameters;
}

void Lowering::lower_function(const Function& function, const Parameters& results, const Parameters& arguments) {
  constexpr std::size_t kDeepestInlining = 200;
  if (frames_.size() == kDeepestInlining)
    throw InputError(fmt::format("calls are nested more than {} deep", kDeepestInlining));
  // Calls can multiply without adding an instruction.
  constexpr std::uint64_t kWorkOfCall = 100;
  constexpr std::uint64_t kMostWork = 10'000'000;
  inlining_work_ += kWorkOfCall + function.body.size();
  if (inlining_work_ > kMostWork) throw InputError("the kernel is too large once its calls are inlined");
  Frame& frame = frames_.emplace_back(Frame{&function, out.add_label("return")});
  Scope& formals = frame.scopes.emplace_back();
  const auto bind = [&](const Declaration& formal, const std::shared_ptr<Parameter>& parameter) -> Binding& {
    const bool is_register = formal.space == "reg";
    return formals[formal.name] = {&formal,
                                   is_register ? out.add_register(formal.name, element_type(formal)) : Operand{},
                                   is_register ? nullptr : parameter};
  };
  for (std::size_t i = 0; i < results.size(); ++i) bind(function.results[i], results[i]);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Binding& binding = bind(function.parameters[i], arguments[i]);
    if (binding.reg) out.assign(binding.reg, arguments[i]->load(out, 0, element_type(function.parameters[i])));
  }

  const SourceLine caller_line = out.line;
  for (std::size_t at = 0; at < function.body.size(); ++at) {
    const Statement& statement = function.body[at];
    switch (statement.kind) {
      case Statement::Kind::open_scope: open_scope(function.body, at); break;
      case Statement::Kind::close_scope: frame.scopes.pop_back(); break;
      case Statement::Kind::declaration:
        frame.scopes.back()[statement.declaration->name] = {statement.declaration.get()};
        break;
      case Statement::Kind::label: out.place(frame.scopes.back().at(statement.name).label.value_or(0)); break;
      case Statement::Kind::location: follow_location(statement); break;
      case Statement::Kind::instruction: lower_instruction(statement); break;
      case Statement::Kind::no_unroll: out.keeps_loop_rolled = true; break;
      case Statement::Kind::refusal: throw InputError(out.line.location(), statement.name);
      case Statement::Kind::warning: warn(statement.name); break;
      case Statement::Kind::targets: break;
    }
  }
  out.place(frame.end_label);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (const Operand reg = formals.at(function.results[i].name).reg)
      results[i]->store(out, 0, element_type(function.results[i]), reg);
  }
  if (!function.is_kernel) out.line = caller_line;
  frames_.pop_back();
}

/// A label can be named before it is placed, from anywhere in its braces.
void Lowering::open_scope(const std::vector<Statement>& body, std::size_t start) {
  Scope& scope = frames_.back().scopes.emplace_back();
  for (std::size_t at = start + 1, depth = 1; depth != 0; ++at) {
    const Statement& statement = body[at];
    if (statement.kind == Statement::Kind::open_scope) ++depth;
    if (statement.kind == Statement::Kind::close_scope) --depth;
    if (depth != 1 || (statement.kind != Statement::Kind::label && statement.kind != Statement::Kind::targets))
      continue;
    if (!scope.emplace(statement.name, Binding{.label = out.add_label(statement.name), .targets = &statement}).second) {
      throw InputError(index.module().locate(statement.at),
                       fmt::format("label '{}' is already defined", statement.name));
    }
  }
}

void Lowering::lower_instruction(const Statement& statement) {
  if (!has_locations_) out.line = {index.module().source, statement.at.line};
  try {
    Operation operation(statement, index.module().flushes_denormals);
    const Rule* rule = rule_for(operation);
    if (rule == nullptr) operation.unsupported(why_not_emulated(operation.name()));
    set_guard(statement);
    rule->lower(*this, operation);
    operation.finish();
    out.guard = {};
    out.guard_negated = false;
  } catch (const Error& error) {
    if (!error.where().file.empty()) throw;
    InputError placed(index.module().locate(statement.at), error.cause());
    const Location source = out.line.location();
    if (has_locations_) placed.add_note(fmt::format("from {}:{}: {}", source.file, source.line, trim(source.text)));
    throw InputError(placed);
  }
}

void Lowering::set_guard(const Statement& statement) {
  const auto& guard = statement.guard;
  if (!guard) return;
  const Binding* binding = find(guard->name);
  if (binding == nullptr || out.kernel.type_of(binding->reg) != Type::pred)
    throw InputError("a guard must be a predicate register");
  // A guard is read once, so writing it as one result must not decide whether the other is written.
  const bool is_result =
      !statement.operands.empty() && std::ranges::count(statement.operands[0].items, guard->name, &Term::name) != 0;
  out.guard = is_result ? out.compute(Opcode::mov, Type::pred, {binding->reg}) : binding->reg;
  out.guard_negated = guard->is_negated;
}

void Lowering::warn(const std::string& text) {
  if (std::ranges::count(out.kernel.warnings, text) == 0) out.kernel.warnings.push_back(text);
}

/// Code from a system header counts toward the user's line that called it. If that is not known, or the
/// line is 0, the last line stands in until `guess_missing_lines` finds a better one.
void Lowering::follow_location(const Statement& statement) {
  const std::array<std::int64_t, 3> place = place_in(statement.operands, 0);
  if (!index.source(place[0]).file) return;
  if (!main_file_) main_file_ = place[0];
  has_locations_ = true;
  const auto is_users = [&](const auto& at) {
    return at[1] != 0 && (index.source(at[0]).is_users || at[0] == main_file_);
  };
  const auto line_at = [&](const auto& at) {
    return SourceLine{index.source(at[0]).file, static_cast<unsigned>(at[1])};
  };
  const auto caller = statement.operands.size() > place.size()
                          ? std::optional(place_in(statement.operands, place.size()))
                          : std::nullopt;
  if (is_users(place)) {
    out.line = line_at(place);
    if (!frames_.empty()) frames_.back().is_users = true;
  } else if (caller && (place[1] != 0 || !index.source(place[0]).is_users) &&
             (is_users(*caller) || places_.contains(*caller))) {
    out.line = is_users(*caller) ? line_at(*caller) : places_.at(*caller);
  } else if (frames_.size() <= 1 || frames_.back().is_users) {
    out.line.is_guess = true;
  }
  places_[place] = out.line;
}

}  // namespace halfwarp::ptx
