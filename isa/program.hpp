// A program: kernels, each with its declarations and its instructions.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "emulator/support/files.hpp"
#include "isa/instruction.hpp"

namespace halfwarp {

struct SourceVariables;

constexpr unsigned kWidestAccess = 16;

/// What a thread's stack has at least, and the most that a program may ask for.
constexpr unsigned kLeastStackBytes = 8 << 10;
constexpr unsigned kMostStackLimit = 512 << 10;

/// A subroutine keeps every argument on the stack here, so its frame may be this many times as large as on a card.
constexpr unsigned kStackAllowance = 2;

/// How a kernel fetches from a texture. It decides what is made of a plain buffer that is given for one.
enum class TextureUse : std::uint8_t { unknown, by_index, along_line, over_plane, in_volume };

/// A register or a parameter.
struct Variable {
  std::string name;
  Type type = Type::none;     // u64 for a pointer
  Type pointee = Type::none;  // what a pointer points at
  unsigned struct_bytes = 0;  // a structure passed by value: the parameter points at a copy in constant memory
  bool is_shared = false;     // the parameter is the address of shared memory that the launch sizes
  bool is_sampler = false;    // OpenCL's: bits that join a texture's handle
  std::optional<TextureUse> texture{};  // set if the parameter is a texture's handle
  Type in_source = Type::none;    // what C++ or OpenCL says that it points at, or which narrow float its structure is
  unsigned struct_alignment = 1;  // as PTX declares it; it places the structure among a child kernel's arguments

  bool is_pointer() const { return pointee != Type::none; }
  bool is_narrow_float() const { return struct_bytes == 2 && in_source != Type::none; }
  bool operator==(const Variable&) const = default;
};

/// An array in shared or in local memory.
struct MemoryArray {
  std::string name;
  Type element = Type::none;
  unsigned count = 0;                      // 0 if the launch gives its size
  unsigned offset = 0;                     // bytes from the start of its space
  std::vector<unsigned> declared_shape{};  // {8, 128} for tile[8][128], if it is shared and clang compiled it
  unsigned alignment = kWidestAccess;
  unsigned declared_bytes = 0;  // of one element of that shape
  std::string symbol{};         // in PTX

  bool operator==(const MemoryArray&) const = default;
};

/// An array in global or constant memory. Kernels that declare the same name share it.
struct DeviceVariable {
  struct Value {
    std::uint64_t bits = 0;
    std::string plus_address_of{};

    bool operator==(const Value&) const = default;
  };

  std::string name;
  Space space = Space::global;
  Type element = Type::none;
  std::uint64_t count = 0;
  std::vector<Value> initial{};  // the rest start at zero
  std::string symbol{};          // in PTX

  bool operator==(const DeviceVariable& other) const {
    return std::tie(name, space, element, count, initial) ==
           std::tie(other.name, other.space, other.element, other.count, other.initial);
  }
};

struct Label {
  std::string name;
  unsigned pc = 0;

  bool operator==(const Label&) const = default;
};

/// Where an instruction came from.
struct SourceLine {
  std::shared_ptr<const SourceFile> file;
  unsigned line = 0;
  bool is_guess = false;  // the compiler gave it no line, and this is the likeliest

  bool operator==(const SourceLine& other) const { return file == other.file && line == other.line; }

  /// Its text says if it is a guess.
  Location location() const;
};

struct Kernel {
  std::string name;
  std::vector<Variable> parameters{};
  std::vector<Variable> registers{};
  std::vector<MemoryArray> shared_arrays{};
  unsigned shared_bytes = 0;  // of the sized arrays
  std::vector<MemoryArray> local_arrays{};
  unsigned local_bytes = 0;
  std::vector<DeviceVariable> variables{};
  std::vector<Label> labels{};
  std::vector<Instruction> code{};  // never runs past its end
  std::vector<SourceLine> lines{};  // one for each instruction

  // Of a kernel that was lowered from PTX.
  std::string symbol{};                           // its name there
  std::optional<Error> refusal{};                 // why it cannot run; raised when it is chosen
  std::optional<unsigned> stack_pointer{};        // the register that subroutines share
  std::optional<unsigned> estimated_registers{};  // a thread, in place of those declared
  std::optional<std::uint64_t> launch_bound{};    // the most threads in a block
  std::optional<unsigned> min_blocks{};           // of that size, that must fit on an SM together
  std::optional<unsigned> register_limit{};       // a thread, from .maxnreg or -maxrregcount
  unsigned spilled_bytes = 0;                     // of local_bytes, for values that found no register
  std::optional<std::array<unsigned, 3>> required_block{};
  bool maps_doubles = false;            // to floats, on any chip
  std::vector<std::string> warnings{};  // of what halfwarp does otherwise than a card; given when it is launched
  std::vector<SourceLine> wmma_lines{};
  std::shared_ptr<const SourceVariables> source_variables{};  // if it was compiled to keep them
  std::optional<unsigned> stack_limit{};  // cudaLimitStackSize, if it has a stack and the limit is known

  bool is_lowered() const { return !symbol.empty(); }

  bool uses_heap() const { return std::ranges::any_of(code, &Instruction::uses_heap); }

  /// Sizes its stack, if it has one, for this value of cudaLimitStackSize. Its local memory stays within `most_local`.
  void limit_stack(unsigned limit, unsigned most_local);

  /// Whether the instruction comes from a line with a wmma, whose user does not choose each lane's address.
  bool is_of_wmma(unsigned pc) const { return std::ranges::count(wmma_lines, lines[pc]) != 0; }

  /// The name of a register, a parameter, an array or a variable.
  const std::string& name_of(const Operand& operand) const;

  /// The shared or local array that the operand names.
  const MemoryArray& array(const Operand& operand) const {
    return (operand.kind == Operand::Kind::shared_array ? shared_arrays : local_arrays).at(operand.value);
  }

  /// Where a pointer, an array or a variable leads.
  Space space_of(const Operand& operand) const;

  Type type_of(const Operand& operand) const;

  /// The element type of a pointer, an array or a variable; none for anything else.
  Type pointee_of(const Operand& operand) const;

  /// 32-bit registers that a thread needs for those declared. Predicates have their own store.
  unsigned register_words() const;
  unsigned parameter_bytes() const;

  /// Where the launch's own shared memory begins.
  unsigned dynamic_shared_offset() const;
};

struct Program {
  std::vector<Kernel> kernels;

  /// Variables that the source declares, whether or not a kernel uses them.
  std::vector<std::string> declared_variables{};

  /// The kernel of this name, or the only one if the name is empty. Template arguments may be left
  /// out where that is not ambiguous.
  const Kernel& kernel(const std::string& name = {}, const Location& asked_at = {}) const;
};

constexpr std::uint64_t divide_up(std::uint64_t value, std::uint64_t by) { return (value + by - 1) / by; }
constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t to) { return divide_up(value, to) * to; }

}  // namespace halfwarp
