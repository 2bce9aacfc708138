// Cache-sensitive. The first step of k-means: each point's distance to the nearest centre. A thread reads its own point
// once for each centre.
__global__ void kmeans(float* nearest, const float* points, const float* centres, int features, int clusters) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float least = 1e30f;
  for (int c = 0; c < clusters; ++c) {
    float distance = 0;
    for (int f = 0; f < features; ++f) {
      const float difference = points[i * features + f] - centres[c * features + f];
      distance += difference * difference;
    }
    least = fminf(least, distance);
  }
  nearest[i] = least;
}
