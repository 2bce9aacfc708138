// Block (x, y) moves the tile whose first column is 32 * x and whose first row is 32 * y.
__global__ void transpose(float* out, const float* in, int n) {
  // Your code goes here.
}
