// cudaProfilerStart and cudaProfilerStop are with the rest of the runtime.
#pragma once

#include "cuda_runtime.h"
