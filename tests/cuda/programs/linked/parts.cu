#include <new>

#include "parts.cuh"

__constant__ int weights[2];
__device__ int calls = 10;
static __device__ int own = 200;

static __device__ __noinline__ int offset() { return own + ticket(); }

__device__ int weighted(const int* values, int i) {
  ++calls;
  return values[i] * weights[1] + offset();  // the load
}

struct Square : Shape {
  __device__ int sides() const override { return 4; }
};
__device__ int Shape::sides() const { return 0; }

static __global__ void work(Shape* place) { new (place) Square; }
void make_shape(Shape* place) { work<<<1, 1>>>(place); }

// The device's code declares npos too, though nothing there defines it.
#include <string>
bool has_dot(const std::string& name) { return name.find('.') != std::string::npos; }
