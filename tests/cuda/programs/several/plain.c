#include "parts.h"

int from_c(void) {
  const int class = FACTOR; /* not C++ */
  return class;
}
