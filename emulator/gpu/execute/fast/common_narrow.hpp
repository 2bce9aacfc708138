// A part of lane_functions.cpp, which includes it once for each vector target: the usual instructions on 16-bit floats.
// Their form is fixed when halfwarp is compiled, so that it is not looked at again for every lane.

template <Opcode Operation, Type To, Type From>
u32 in_fixed_form(u32 a, u32 b, u32 c) {
  return static_cast<u32>(NarrowOperation({Operation, To, From, 0, {}}).result({a, b, c}));
}

template <Opcode Operation, Type To, Type From = To>
LaneFunction if_it_is(const Instruction& instruction) {
  const Type from = instruction.source_type != Type::none ? instruction.source_type : instruction.type;
  const bool is_same = instruction.opcode == Operation && instruction.type == To && from == From;
  return is_same ? lanewise<in_fixed_form<Operation, To, From>> : nullptr;
}

template <Type One, Type Pair>
LaneFunction common_form_of(const Instruction& instruction) {
  for (const auto form : {if_it_is<Opcode::cvt, Type::f32, One>, if_it_is<Opcode::cvt, One, Type::f32>,
                          if_it_is<Opcode::pack, Pair, Type::f32>, if_it_is<Opcode::add, One>,
                          if_it_is<Opcode::mul, One>, if_it_is<Opcode::mad, One>, if_it_is<Opcode::add, Pair>,
                          if_it_is<Opcode::mul, Pair>, if_it_is<Opcode::mad, Pair>}) {
    if (const LaneFunction function = form(instruction)) return function;
  }
  return nullptr;
}

/// Null for any rarer form.
inline LaneFunction common_narrow_function(const Instruction& instruction) {
  if (instruction.rounding != Rounding::nearest || instruction.flags != SuffixSet{}) return nullptr;
  const LaneFunction of_halves = common_form_of<Type::f16, Type::f16x2>(instruction);
  return of_halves != nullptr ? of_halves : common_form_of<Type::bf16, Type::bf16x2>(instruction);
}
