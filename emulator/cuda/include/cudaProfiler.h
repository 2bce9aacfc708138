// The driver's calls that start and stop a profiler, which are the runtime's here.
#pragma once

#include "cuda.h"

#define cuProfilerStart cudaProfilerStart
#define cuProfilerStop cudaProfilerStop
