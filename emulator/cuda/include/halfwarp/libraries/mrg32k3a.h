// MRG32k3a, from L'Ecuyer's "Good parameters and implementations for combined multiple recursive random number
// generators": the difference of two linear recurrences of order 3.
#pragma once

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];  // the oldest first
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStateMRG32k3a_t;

namespace __halfwarp {

// The next term is the sum of the last three, each times its factor.
template <unsigned Modulus, unsigned Oldest, unsigned Second, unsigned Newest>
struct recurrence {
  // Of a polynomial in the step, as in xorwow.h.
  struct jump {
    unsigned constant, linear, square;
  };

  // 2^32 is a little more than the modulus, so the upper word can be folded into the lower with no division.
  __HW_ANYWHERE constexpr unsigned multiply_add(unsigned a, unsigned b, unsigned c = 0) {
    unsigned long long x = (unsigned long long)a * b + c;
    for (int fold = 0; fold < 2; ++fold) x = (x >> 32) * (0u - Modulus) + (unsigned)x;
    return (unsigned)(x >= Modulus ? x - Modulus : x);
  }

  __HW_ANYWHERE constexpr unsigned combine(jump p, const unsigned (&s)[3]) {
    return multiply_add(p.constant, s[0], multiply_add(p.linear, s[1], multiply_add(p.square, s[2])));
  }

  __HW_ANYWHERE unsigned step(unsigned (&s)[3]) {
    const unsigned next = combine({Oldest, Second, Newest}, s);
    s[0] = s[1], s[1] = s[2], s[2] = next;
    return next;
  }

  __HW_ANYWHERE constexpr jump one_more(jump p) {
    return {multiply_add(p.square, Oldest), multiply_add(p.square, Second, p.constant),
            multiply_add(p.square, Newest, p.linear)};
  }

  __HW_ANYWHERE constexpr jump twice(jump p) {
    const jump q = one_more(p), r = one_more(q);
    return {combine(p, {p.constant, q.constant, r.constant}), combine(p, {p.linear, q.linear, r.linear}),
            combine(p, {p.square, q.square, r.square})};
  }

  __HW_ANYWHERE constexpr jump two_to_the(int exponent) {
    jump p = {0, 1, 0};
    for (int i = 0; i < exponent; ++i) p = twice(p);
    return p;
  }

  // By count * 2^Exponent terms.
  template <int Exponent>
  __HW_ANYWHERE void skip(unsigned long long count, unsigned (&s)[3]) {
    constexpr jump stride = two_to_the(Exponent);
    __HW_KEEP_LOOP for (jump p = stride; count != 0; count >>= 1, p = twice(p)) {
      if (count % 2 == 0) continue;
      const jump q = one_more(p);
      const unsigned oldest = combine(p, s), second = combine(q, s), newest = combine(one_more(q), s);
      s[0] = oldest, s[1] = second, s[2] = newest;
    }
  }
};

constexpr unsigned first_modulus = 4294967087u, second_modulus = 4294944443u;
typedef recurrence<first_modulus, first_modulus - 810728, 1403580, 0> first_recurrence;
typedef recurrence<second_modulus, second_modulus - 1370589, 0, 527612> second_recurrence;

// From 1 to the first modulus.
__HW_ANYWHERE unsigned next_term(curandStateMRG32k3a* state) {
  const unsigned first = first_recurrence::step(state->s1), second = second_recurrence::step(state->s2);
  return first > second ? first - second : first - second + first_modulus;
}

template <int Exponent>
__HW_ANYWHERE void skip_terms(unsigned long long count, curandStateMRG32k3a* state) {
  first_recurrence::skip<Exponent>(count, state->s1);
  second_recurrence::skip<Exponent>(count, state->s2);
}

}  // namespace __halfwarp

// The term is stretched to fill 32 bits.
__HW_ANYWHERE unsigned curand(curandStateMRG32k3a* state) {
  const double stretched = __halfwarp::next_term(state) * 1.000000048662;
  return stretched < 0xffffffffu ? (unsigned)stretched : 0xffffffffu;
}

__HW_ANYWHERE void skipahead(unsigned long long count, curandStateMRG32k3a* state) {
  __halfwarp::skip_terms<0>(count, state);
}
__HW_ANYWHERE void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a* state) {
  __halfwarp::skip_terms<76>(count, state);
}
__HW_ANYWHERE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a* state) {
  __halfwarp::skip_terms<127>(count, state);
}

__HW_ANYWHERE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                               curandStateMRG32k3a* state) {
  const unsigned low = seed == 0 ? 1 : (unsigned)seed ^ 0x55555555u;
  const unsigned high = seed == 0 ? 1 : (unsigned)(seed >> 32) ^ 0xAAAAAAAAu;
  curandStateMRG32k3a made = {};
  for (int i = 0; i < 3; ++i) {
    made.s1[i] = __halfwarp::first_recurrence::multiply_add(12345, i == 1 ? high : low);
    made.s2[i] = __halfwarp::second_recurrence::multiply_add(12345, i == 1 ? low : high);
  }
  skipahead_subsequence(subsequence, &made);
  skipahead(offset, &made);
  *state = made;
}
