// The names that a CUDA or OpenCL source has, and where they stand in what the user types.
#pragma once

#include "emulator/tools/debugger/replay.hpp"

namespace halfwarp::debug {

constexpr std::array<std::string_view, 4> kPositionNames = {"threadIdx", "blockIdx", "blockDim", "gridDim"};

/// The variables of the running kernel and its functions, and those outside any function.
std::vector<const SourceVariable*> source_variables_of(const Replay& replay);

/// Those of the variables, and threadIdx and its kin.
std::vector<std::string> source_names_of(const Replay& replay);

/// Null if the compiler has removed the variable, or has changed its form.
const MemoryArray* shared_array_for(const Kernel& kernel, const SourceVariable& variable);

/// Whether the source changes the parameter of this name, or has another variable that is called the same.
bool may_point_elsewhere(const Replay& replay, const std::string& name);

/// Whether `print` needs the source's variables for this. If not, it is a register, or an array's constant elements.
bool is_source_expression(const Replay& replay, const std::string& text, bool has_warp);

/// Throws if the text has a name that means nothing anywhere in the running kernel.
void check_source_names(const Replay& replay, const std::string& text);

bool is_in_word(char letter);

/// Takes a name or a number, or else one character.
std::string take_word(std::string_view& text);
bool take_symbol(std::string_view& text, std::string_view symbol);

}  // namespace halfwarp::debug
