// Marks for the few functions in which a run spends its time.
#pragma once

// All that it calls is inlined, except what is marked `noinline`. With GCC on x86-64 there is a second copy for
// processors with AVX2 and BMI2, and the loader picks one. A sanitizer would not be ready for that.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define HALFWARP_HOT [[gnu::noinline, gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define HALFWARP_HOT [[gnu::noinline, gnu::flatten]]
#endif
