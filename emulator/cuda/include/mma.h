// The WMMA interface to the tensor cores, for f16, bf16, tf32 and 8-bit integers. Each function is one wmma
// instruction. Left out: doubles, and integers of fewer than 8 bits.
#pragma once
#pragma clang system_header

#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

template <class Use, int Rows, int Columns, int Depth, class T, class Layout = void>
class fragment;

// One lane's share of a matrix.
template <class T, class Word, int Registers>
struct __frag_base {
  typedef T element_type;
  typedef T storage_element_type;
  enum { num_elements = Registers * 4 / sizeof(T), num_storage_elements = num_elements };
  union {
    Word __words[Registers];
    T x[num_elements];
  };
};

template <class T, class Word, int Registers>
__HW_DEVICE void fill_fragment(__frag_base<T, Word, Registers>& filled,
                               const typename __halfwarp::only_if<true, T>::type& value) {
  // By whole registers, or clang 14 would keep each narrow element in a register of its own.
  T elements[4 / sizeof(T)];
#pragma unroll
  for (T& element : elements) element = value;
#pragma unroll
  for (Word& word : filled.__words) word = __builtin_bit_cast(Word, elements);
}

__HW_DEVICE float __float_to_tf32(float value) {
  unsigned bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
  return __builtin_bit_cast(float, bits);
}

// clang-format off
// A tuple of registers in the text of an instruction, and the operands that go with it.
#define __HW_TEXT1(f) "%[" #f "0]"
#define __HW_TEXT2(f) __HW_TEXT1(f) ", %[" #f "1]"
#define __HW_TEXT4(f) __HW_TEXT2(f) ", %[" #f "2], %[" #f "3]"
#define __HW_TEXT8(f) __HW_TEXT4(f) ", %[" #f "4], %[" #f "5], %[" #f "6], %[" #f "7]"
#define __HW_TUPLE(n, f) " {" __HW_TEXT##n(f) "}"
#define __HW_WORD(c, f, i) [f##i] c(f.__words[i])
#define __HW_WORDS1(c, f) __HW_WORD(c, f, 0)
#define __HW_WORDS2(c, f) __HW_WORDS1(c, f), __HW_WORD(c, f, 1)
#define __HW_WORDS4(c, f) __HW_WORDS2(c, f), __HW_WORD(c, f, 2), __HW_WORD(c, f, 3)
#define __HW_WORDS8(c, f) __HW_WORDS4(c, f), __HW_WORD(c, f, 4), __HW_WORD(c, f, 5), __HW_WORD(c, f, 6), __HW_WORD(c, f, 7)
#define __HW_SHAPE(M, N, K) ".m" #M "n" #N "k" #K

#define __HW_LOAD(matrix, layout, shape, type, n, c)                                                     \
  asm volatile("wmma.load." matrix ".sync.aligned." layout shape "." type __HW_TUPLE(n, f) ", [%[p]], %[s];" \
               : __HW_WORDS##n("=" c, f) : [p] "l"(from), [s] "r"(stride) : "memory")
#define __HW_STORE(layout, shape, type, n, c)                                                            \
  asm volatile("wmma.store.d.sync.aligned." layout shape "." type " [%[p]]," __HW_TUPLE(n, f) ", %[s];"  \
               : : __HW_WORDS##n(c, f), [p] "l"(to), [s] "r"(stride) : "memory")

#define __HW_FACTOR(matrix, layout, M, N, K, T, Stored, type, n)                                                        \
  template <> class fragment<matrix_##matrix, M, N, K, T, layout##_major> : public __frag_base<Stored, unsigned, n> {}; \
  __HW_DEVICE void load_matrix_sync(fragment<matrix_##matrix, M, N, K, T, layout##_major>& f, const Stored* from, unsigned stride) { \
    __HW_LOAD(#matrix, #layout, __HW_SHAPE(M, N, K), type, n, "r");                                                     \
  }
#define __HW_FACTORS(M, N, K, T, Stored, type, na, nb)                                                    \
  __HW_FACTOR(a, row, M, N, K, T, Stored, type, na) __HW_FACTOR(a, col, M, N, K, T, Stored, type, na)     \
  __HW_FACTOR(b, row, M, N, K, T, Stored, type, nb) __HW_FACTOR(b, col, M, N, K, T, Stored, type, nb)

#define __HW_SUMS(M, N, K, T, Word, type, n, c)                                                                             \
  template <> class fragment<accumulator, M, N, K, T> : public __frag_base<T, Word, n> {};                                  \
  __HW_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T>& f, const T* from, unsigned stride, layout_t layout) { \
    if (layout == mem_row_major) __HW_LOAD("c", "row", __HW_SHAPE(M, N, K), type, n, c);                                    \
    else __HW_LOAD("c", "col", __HW_SHAPE(M, N, K), type, n, c);                                                            \
  }                                                                                                                         \
  __HW_DEVICE void store_matrix_sync(T* to, const fragment<accumulator, M, N, K, T>& f, unsigned stride, layout_t layout) { \
    if (layout == mem_row_major) __HW_STORE("row", __HW_SHAPE(M, N, K), type, n, c);                                        \
    else __HW_STORE("col", __HW_SHAPE(M, N, K), type, n, c);                                                                \
  }

// A fragment's registers do not depend on the layout that it was loaded from.
#define __HW_MULTIPLY(modes, na, nb, nc, r)                                                                                 \
  asm volatile("wmma.mma.sync.aligned.row.col" modes __HW_TUPLE(nc, d) "," __HW_TUPLE(na, a) "," __HW_TUPLE(nb, b) ","      \
               __HW_TUPLE(nc, c) ";" : __HW_WORDS##nc("=" r, d) : __HW_WORDS##na("r", a), __HW_WORDS##nb("r", b), __HW_WORDS##nc(r, c))
#define __HW_PRODUCT(M, N, K, T, Sum, types, na, nb, nc, r)                                                                 \
  template <class LayoutA, class LayoutB>                                                                                   \
  __HW_DEVICE void mma_sync(fragment<accumulator, M, N, K, Sum>& d, const fragment<matrix_a, M, N, K, T, LayoutA>& a,       \
                            const fragment<matrix_b, M, N, K, T, LayoutB>& b, const fragment<accumulator, M, N, K, Sum>& c, \
                            bool saturates = false) {                                                                       \
    if (saturates) __HW_MULTIPLY(__HW_SHAPE(M, N, K) types ".satfinite", na, nb, nc, r);                                    \
    else __HW_MULTIPLY(__HW_SHAPE(M, N, K) types, na, nb, nc, r);                                                           \
  }

// The last four are the registers of a and b for bf16, and for bytes.
#define __HW_SHAPE_OF_16(M, N, wide_a, wide_b, narrow_a, narrow_b)                         \
  __HW_SUMS(M, N, 16, float, float, "f32", 8, "f")                                         \
  __HW_SUMS(M, N, 16, __half, unsigned, "f16", 4, "r")                                     \
  __HW_SUMS(M, N, 16, int, int, "s32", 8, "r")                                             \
  __HW_FACTORS(M, N, 16, __half, __half, "f16", 8, 8)                                      \
  __HW_FACTORS(M, N, 16, __nv_bfloat16, __nv_bfloat16, "bf16", wide_a, wide_b)             \
  __HW_FACTORS(M, N, 16, signed char, signed char, "s8", narrow_a, narrow_b)               \
  __HW_FACTORS(M, N, 16, unsigned char, unsigned char, "u8", narrow_a, narrow_b)           \
  __HW_PRODUCT(M, N, 16, __half, float, ".f32.f32", 8, 8, 8, "f")                          \
  __HW_PRODUCT(M, N, 16, __half, __half, ".f16.f16", 8, 8, 4, "r")                         \
  __HW_PRODUCT(M, N, 16, __nv_bfloat16, float, ".f32.bf16.bf16.f32", wide_a, wide_b, 8, "f") \
  __HW_PRODUCT(M, N, 16, signed char, int, ".s32.s8.s8.s32", narrow_a, narrow_b, 8, "r")   \
  __HW_PRODUCT(M, N, 16, unsigned char, int, ".s32.u8.u8.s32", narrow_a, narrow_b, 8, "r")

__HW_SHAPE_OF_16(16, 16, 4, 4, 2, 2)
__HW_SHAPE_OF_16(32, 8, 8, 2, 4, 1)
__HW_SHAPE_OF_16(8, 32, 2, 8, 1, 4)
__HW_SUMS(16, 16, 8, float, float, "f32", 8, "f")
__HW_FACTORS(16, 16, 8, precision::tf32, float, "tf32", 4, 4)
__HW_PRODUCT(16, 16, 8, precision::tf32, float, ".f32.tf32.tf32.f32", 4, 4, 8, "f")
// clang-format on

}  // namespace wmma
}  // namespace nvcuda
