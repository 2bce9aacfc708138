// For files that include it by name: all that it would give is in cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"
