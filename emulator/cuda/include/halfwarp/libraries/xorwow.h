// XORWOW, from Marsaglia's "Xorshift RNGs": a xorshift generator of 160 bits, plus a counter.
//
// A step of the xorshift is a linear map T, so n steps are p(T), where p is x^n modulo T's characteristic polynomial.
// Applying any such p takes 160 steps, and a table has one for each digit of n in base 128.
#pragma once

#include "xorwow_jumps.h"

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateXORWOW_t, curandState_t, curandState;

namespace __halfwarp {

constexpr unsigned xorwow_increment = 362437;

__HW_ANYWHERE void xorshift(unsigned (&v)[5]) {
  const unsigned t = v[0] ^ v[0] >> 2;
  v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = v[4];
  v[4] = v[4] ^ v[4] << 4 ^ t ^ t << 1;
}

__HW_ANYWHERE void add_if(unsigned bit, unsigned (&sum)[5], const unsigned (&term)[5]) {
  for (int i = 0; i < 5; ++i) sum[i] ^= term[i] & -bit;
}

// Taken in this way, the words stay in registers.
__HW_ANYWHERE unsigned take_lowest_word(polynomial& p) {
  const unsigned lowest = p.words[0];
  for (int i = 0; i < 4; ++i) p.words[i] = p.words[i + 1];
  return lowest;
}

__HW_ANYWHERE polynomial times(polynomial a, polynomial b) {
  polynomial product = {};
  unsigned bits = 0;
  __HW_KEEP_LOOP for (int term = 0; term < 160; ++term, bits >>= 1) {
    if (term % 32 == 0) bits = take_lowest_word(b);
    add_if(bits & 1, product.words, a.words);
    const unsigned overflows = a.words[4] >> 31;
    for (int i = 4; i > 0; --i) a.words[i] = a.words[i] << 1 | a.words[i - 1] >> 31;
    a.words[0] <<= 1;
    add_if(overflows, a.words, xorwow_overflow().words);
  }
  return product;
}

// The jump of count * 128^3, which lies beyond the table.
__HW_ANYWHERE polynomial far_jump(int unit, unsigned long long count) {
  polynomial power = {{1}}, square = xorwow_jump(unit, 2, 64);
  __HW_KEEP_LOOP for (; count != 0; count >>= 1) {
    square = times(square, square);
    if (count & 1) power = times(power, square);
  }
  return power;
}

__HW_ANYWHERE void apply(polynomial jump, unsigned (&v)[5]) {
  unsigned sum[5] = {};
  __HW_KEEP_LOOP for (int word = 0; word < 5; ++word) {
    const unsigned bits = take_lowest_word(jump);
    __HW_UNROLL for (int bit = 0; bit < 32; ++bit) {
      add_if(bits >> bit & 1, sum, v);
      xorshift(v);
    }
  }
  for (int i = 0; i < 5; ++i) v[i] = sum[i];
}

__HW_ANYWHERE void jump_ahead(int unit, unsigned long long count, curandStateXORWOW* state) {
  if (count == 0) return;
#ifdef __CUDA_ARCH__
  asm volatile(
      ".pragma \"halfwarp_warning\", \"curand_init skips ahead with halfwarp's own code, which takes about a fifth of "
      "the time that NVIDIA's takes on a card\";");
#endif
  unsigned v[5];
  for (int i = 0; i < 5; ++i) v[i] = state->v[i];
  __HW_KEEP_LOOP for (int place = 0; place < 4 && count != 0; ++place, count >>= 7) {
    if (place < 3 && count % 128 == 0) continue;
    apply(place < 3 ? xorwow_jump(unit, place, count % 128) : far_jump(unit, count), v);
  }
  for (int i = 0; i < 5; ++i) state->v[i] = v[i];
}

}  // namespace __halfwarp

__HW_ANYWHERE unsigned curand(curandStateXORWOW* state) {
  __halfwarp::xorshift(state->v);
  state->d += __halfwarp::xorwow_increment;
  return state->v[4] + state->d;
}

__HW_ANYWHERE void skipahead(unsigned long long count, curandStateXORWOW* state) {
  __halfwarp::jump_ahead(0, count, state);
  state->d += __halfwarp::xorwow_increment * (unsigned)count;
}

// A sequence has 2^67 numbers, after which the counter is as it was.
__HW_ANYWHERE void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
  __halfwarp::jump_ahead(1, count, state);
}

// The seed is mixed into Marsaglia's first state with the constants that give cuRAND's numbers.
__HW_ANYWHERE void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset,
                               curandStateXORWOW* state) {
  const unsigned low = 1099087573u * ((unsigned)seed ^ 0xaad26b49u);
  const unsigned high = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefddu);
  curandStateXORWOW made = {6615241 + low + high,
                            {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  skipahead_sequence(sequence, &made);
  skipahead(offset, &made);
  *state = made;
}
