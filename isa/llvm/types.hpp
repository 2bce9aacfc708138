// LLVM's types, and where nvptx64 puts them in memory. Equal types are one object, and a pointer knows only its space.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace halfwarp::llvm {

/// With the numbers that `addrspace` gives them.
enum class Space : std::uint32_t { generic = 0, global = 1, shared = 3, constant = 4, local = 5, parameter = 101 };

/// ".shared", or nothing for a generic address. Throws an InputError for a space that PTX lacks.
std::string suffix_of(Space space);

enum class Format : std::uint8_t { integer, f16, bf16, f32, f64, other_float };

/// What one register holds. A pointer is an integer of 64 bits, and an integer of one bit is a predicate.
struct Scalar {
  unsigned bits = 0;
  Format format = Format::integer;

  bool is_float() const { return format != Format::integer; }
  unsigned bytes() const { return (bits + 7) / 8; }
  bool operator==(const Scalar&) const = default;
};

/// One of the scalars that make up a value.
struct Part {
  Scalar scalar;
  std::uint64_t offset = 0;  // in bytes
};

/// Of types, constants and brackets.
constexpr unsigned kDeepestNesting = 100;

struct Type {
  enum class Kind : std::uint8_t { nothing, number, pointer, array, vector, structure, function, opaque };

  Kind kind = Kind::opaque;
  Scalar scalar{};
  Space space = Space::generic;
  std::uint64_t count = 0;             // of an array or a vector
  std::vector<const Type*> members{};  // or the one type of its elements, or a function's result
  bool is_packed = false;

  struct Layout {
    unsigned depth = 0;  // 0 until it is worked out
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;
    std::uint64_t parts = 0;
    bool has_odd_lanes = false;            // a vector in it has elements that do not fill whole units of memory
    std::vector<std::uint64_t> offsets{};  // of a structure's members
    std::vector<std::uint64_t> first_parts{};
  };

  /// A member of a structure, or an element.
  struct Member {
    const Type* type;
    std::uint64_t offset;
    std::uint64_t first_part;
  };

  /// These throw an InputError if the type has no size or no such member, or is too large.
  const Layout& layout(unsigned depth = 0) const;
  Member member(std::uint64_t index) const;
  const std::vector<Part>& parts() const;
  std::vector<Scalar> scalars() const;

  bool is_pointer() const { return kind == Kind::pointer; }
  bool is_integer() const { return kind == Kind::number && !scalar.is_float(); }
  bool has_members() const { return kind == Kind::array || kind == Kind::vector || kind == Kind::structure; }

  /// A vector's element, or else the type itself.
  const Type& lane() const { return kind == Kind::vector ? *members.front() : *this; }

  // Worked out on first use, since a structure may be named before it is defined.
  mutable Layout known_layout{};
  mutable std::vector<Part> known_parts{};
};

class TypeTable {
 public:
  const Type* get(Type type);
  const Type* integer(unsigned bits) { return get({Type::Kind::number, {bits}}); }
  const Type* pointer(Space space) { return get({Type::Kind::pointer, {64}, space}); }

  /// It is opaque until it is defined.
  Type* named(const std::string& name) { return &named_[name]; }

 private:
  using Key = std::tuple<Type::Kind, unsigned, Format, Space, std::uint64_t, std::vector<const Type*>, bool>;

  std::map<Key, Type> unnamed_;
  std::map<std::string, Type> named_;
};

}  // namespace halfwarp::llvm
