// Cache-sensitive. One level of a breadth-first search: each vertex that has not been reached counts its neighbours in
// the frontier, by walking its own list of edges.
__global__ void bfs(int* parents, const int* starts, const int* neighbours, const int* levels, int frontier) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int found = 0;
  if (levels[i] > frontier) {
    for (int edge = starts[i]; edge < starts[i + 1]; ++edge) found += levels[neighbours[edge]] == frontier;
  }
  parents[i] = found;
}
