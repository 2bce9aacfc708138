// Parses each instruction's operands, and works out the type of its result.
#include <fmt/core.h>

#include "isa/llvm/reading/parser.hpp"

namespace halfwarp::llvm {
namespace {

bool is_listed(std::string_view opcode, std::initializer_list<std::string_view> opcodes) {
  return std::ranges::count(opcodes, opcode) != 0;
}

/// The element, or a vector of it if `shape` is a vector.
const Type* shaped_like(TypeTable& types, const Type* shape, const Type* element) {
  if (shape->kind != Type::Kind::vector) return element;
  return types.get({.kind = Type::Kind::vector, .count = shape->count, .members = {element}});
}

}  // namespace

bool is_cast(std::string_view opcode) {
  return is_listed(opcode, {"trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
                            "ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast"});
}

bool is_binary(std::string_view opcode) {
  return is_listed(opcode, {"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or",
                            "xor", "fadd", "fsub", "fmul", "fdiv", "frem"});
}

/// A comma may also come before the attributes at the end.
bool Parser::accept_operand_comma() {
  return lexer_.accept(",") && (starts_type() || lexer_.peek().kind == Token::Kind::number);
}

void Parser::parse_operands(Value& instruction) {
  const Token opcode = lexer_.expect(Token::Kind::word, "an instruction");
  instruction.opcode = opcode.text;
  instruction.type = module_.types.get({Type::Kind::nothing});
  parse_attributes_before_type(instruction.attributes);
  if (!parse_computation(instruction) && !parse_access(instruction) && !parse_control(instruction))
    lexer_.fail(opcode, fmt::format("halfwarp knows no instruction '{}' in LLVM's IR", opcode.text));
  parse_last_attributes(instruction.attributes);
}

bool Parser::parse_computation(Value& instruction) {
  std::vector<const Value*>& operands = instruction.operands;
  const auto parse_some = [&](std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (i != 0) lexer_.expect(",");
      operands.push_back(parse_typed_value());
    }
    return operands.front()->type;
  };
  const std::string& opcode = instruction.opcode;
  if (is_binary(opcode) || opcode == "icmp" || opcode == "fcmp") {
    const Type* type = parse_some(1);
    lexer_.expect(",");
    operands.push_back(parse_value(type));
    instruction.type = is_binary(opcode) ? type : shaped_like(module_.types, type, module_.types.integer(1));
  } else if (is_cast(opcode) || opcode == "va_arg") {
    parse_some(1);
    lexer_.expect(is_cast(opcode) ? "to" : ",");
    instruction.type = parse_type();
  } else if (is_listed(opcode, {"fneg", "freeze", "insertelement"})) {
    instruction.type = parse_some(opcode == "insertelement" ? 3 : 1);
  } else if (opcode == "select") {
    parse_some(3);
    instruction.type = operands[1]->type;
  } else if (opcode == "extractelement") {
    instruction.type = &parse_some(2)->lane();
  } else if (opcode == "shufflevector") {
    const Type* element = &parse_some(3)->lane();
    instruction.type = shaped_like(module_.types, operands[2]->type, element);
  } else if (opcode == "extractvalue" || opcode == "insertvalue") {
    const Type* member = parse_some(opcode == "insertvalue" ? 2 : 1);
    while (accept_operand_comma())
      member = member->member(instruction.words.emplace_back(lexer_.count(INT64_MAX))).type;
    instruction.type = opcode == "insertvalue" ? operands[0]->type : member;
  } else {
    return false;
  }
  return true;
}

bool Parser::parse_access(Value& instruction) {
  const std::string& opcode = instruction.opcode;
  if (opcode == "fence") return true;
  const bool names_type = is_listed(opcode, {"load", "alloca", "getelementptr"});
  if (!names_type && !is_listed(opcode, {"store", "atomicrmw", "cmpxchg"})) return false;
  std::vector<const Value*>& operands = instruction.operands;
  if (names_type) {
    instruction.named_type = parse_type();
  } else {
    operands.push_back(parse_typed_value());
  }
  while (accept_operand_comma()) operands.push_back(parse_typed_value());
  const std::size_t fewest = opcode == "alloca" ? 0 : names_type ? 1 : opcode == "cmpxchg" ? 3 : 2;
  if (operands.size() < fewest) lexer_.fail_expecting("another operand");

  TypeTable& types = module_.types;
  if (opcode == "load") {
    instruction.type = instruction.named_type;
  } else if (opcode == "alloca") {
    parse_last_attributes(instruction.attributes);
    instruction.type = types.pointer(instruction.attributes["addrspace"] == "5" ? Space::local : Space::generic);
  } else if (opcode == "getelementptr") {
    instruction.type = operands[0]->type;
    for (const Value* index : operands) {
      if (index->type->kind == Type::Kind::vector)
        instruction.type = shaped_like(types, index->type, &operands[0]->type->lane());
    }
  } else if (opcode == "atomicrmw") {
    instruction.type = operands[1]->type;
  } else if (opcode == "cmpxchg") {
    instruction.type = types.get({.kind = Type::Kind::structure, .members = {operands[1]->type, types.integer(1)}});
  }
  return true;
}

bool Parser::parse_control(Value& instruction) {
  std::vector<const Value*>& operands = instruction.operands;
  const auto parse_target = [&] {
    lexer_.expect(",");
    instruction.blocks.push_back(parse_label());
  };
  if (instruction.is("call")) {
    parse_call(instruction);
  } else if (instruction.is("phi")) {
    instruction.type = parse_type();
    while (lexer_.accept("[")) {
      operands.push_back(parse_value(instruction.type));
      lexer_.expect(",");
      instruction.blocks.push_back(block_named(lexer_.expect(Token::Kind::local, "a block's name")));
      lexer_.expect("]");
      lexer_.accept(",");
    }
  } else if (instruction.is("br") && lexer_.peek().is("label")) {
    instruction.blocks = {parse_label()};
  } else if (instruction.is("br")) {
    operands = {parse_typed_value()};
    parse_target();
    parse_target();
  } else if (instruction.is("switch")) {
    operands = {parse_typed_value()};
    parse_target();
    lexer_.expect("[");
    while (!lexer_.accept("]")) {
      operands.push_back(parse_constant(parse_type()));
      parse_target();
    }
  } else if (instruction.is("ret")) {
    if (!lexer_.accept("void")) operands = {parse_typed_value()};
  } else {
    return instruction.is("unreachable");
  }
  return true;
}

void Parser::parse_call(Value& instruction) {
  const Type* type = parse_type();
  instruction.type = type->kind == Type::Kind::function ? type->members.front() : type;
  const Type* pointer = module_.types.pointer(Space::generic);
  const Value* callee = lexer_.accept("asm") ? parse_assembly(pointer) : parse_value(pointer);
  lexer_.expect("(");
  while (!lexer_.accept(")")) {
    if (!instruction.operands.empty()) lexer_.expect(",");
    Attributes& attributes = instruction.argument_attributes.emplace_back();
    if (lexer_.accept("metadata")) {
      while (!is_among(lexer_.peek(), {",", ")"})) lexer_.skip_item();
      instruction.operands.push_back(&new_value(Value::Kind::metadata, module_.types.get({Type::Kind::opaque})));
      continue;
    }
    const Type* argument = parse_type();
    while (!starts_value()) parse_attribute(attributes);
    instruction.operands.push_back(parse_value(argument));
  }
  instruction.operands.push_back(callee);
}

}  // namespace halfwarp::llvm
