// Surfaces, and a 1D fetch from an array of one row. With an argument, a kernel writes past the edge.
#include <cstdio>

__global__ void paint(cudaSurfaceObject_t picture, int shift) {
  const int x = threadIdx.x, y = threadIdx.y;
  surf2Dwrite(10.0f * y + x + 1, picture, 4 * x, y + shift);  // the write
  surf2Dwrite(-1.0f, picture, 4 * x, y + 2, cudaBoundaryModeZero);
}

__global__ void look(cudaSurfaceObject_t picture, cudaSurfaceObject_t row, float* seen) {
  surf2Dread(&seen[0], picture, 8, 1);
  seen[1] = surf2Dread<float>(picture, 400, -3, cudaBoundaryModeClamp);
  seen[2] = surf2Dread<float>(picture, -4, 0, cudaBoundaryModeZero);
  for (int x = 0; x < 4; ++x) surf1Dwrite(2.0f * x, row, 4 * x);
}

__global__ void filter(cudaTextureObject_t row, float* seen) { seen[3] = tex1D<float>(row, 2.0f); }

cudaResourceDesc array_of(int height) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  cudaMallocArray(&resource.res.array.array, &format, 4, height, cudaArraySurfaceLoadStore);
  return resource;
}

int main(int argc, char**) {
  const cudaResourceDesc two_rows = array_of(2), one_row = array_of(1);
  cudaSurfaceObject_t picture, row;
  cudaCreateSurfaceObject(&picture, &two_rows);
  cudaCreateSurfaceObject(&row, &one_row);
  cudaTextureDesc sampling = {};
  sampling.filterMode = cudaFilterModeLinear;
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeBorder;
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &one_row, &sampling, nullptr);
  float *seen, all[8] = {};
  cudaMallocManaged(&seen, 4 * sizeof(float));

  paint<<<1, dim3(4, 2)>>>(picture, argc - 1);
  look<<<1, 1>>>(picture, row, seen);
  filter<<<1, 1>>>(texture, seen);
  cudaMemcpy2DFromArray(all, 16, two_rows.res.array.array, 0, 0, 16, 2, cudaMemcpyDeviceToHost);
  printf("%g %g %g %g %g %d\n", seen[0], seen[1], seen[2], seen[3], all[7], cudaDestroySurfaceObject(picture));
}
