// Surface objects. It prints only what is wrong.
#define EXPECT(claim) \
  if (!(claim)) printf("line %d: %s\n", __LINE__, #claim)

__global__ void fill(cudaSurfaceObject_t plane, cudaSurfaceObject_t volume) {
  const int x = threadIdx.x, y = threadIdx.y;
  surf2Dwrite(10.0f * y + x, plane, x * sizeof(float), y);
  surf3Dwrite(make_uchar4(x, y, 1, 9), volume, x * 4, y, 1);
  surf2Dwrite(-1.0f, plane, 16, y, cudaBoundaryModeZero);
}

__global__ void look(cudaSurfaceObject_t plane, cudaSurfaceObject_t volume, cudaTextureObject_t texture, int last_row) {
  EXPECT(surf2Dread<float>(plane, 8, last_row) == 22);
  EXPECT(surf2Dread<float>(plane, 400, -3, cudaBoundaryModeClamp) == 3);
  EXPECT(surf2Dread<float>(plane, -4, 1, cudaBoundaryModeZero) == 0);
  EXPECT(tex2D<float>(texture, 3, 1) == 13);
  uchar4 texel;
  surf3Dread(&texel, volume, 12, 2, 1);
  EXPECT(texel.x == 3 && texel.y == 2 && texel.w == 9);
}

int main(int, char** words) {
  const cudaChannelFormatDesc floats = cudaCreateChannelDesc<float>(), bytes = cudaCreateChannelDesc<uchar4>();
  cudaResourceDesc flat = {cudaResourceTypeArray}, deep = flat;
  cudaMallocArray(&flat.res.array.array, &floats, 4, 3, cudaArraySurfaceLoadStore);
  cudaMalloc3DArray(&deep.res.array.array, &bytes, make_cudaExtent(4, 3, 2), cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t plane, volume;
  cudaTextureObject_t texture;
  const cudaTextureDesc plain = {};
  cudaCreateSurfaceObject(&plane, &flat);
  cudaCreateSurfaceObject(&volume, &deep);
  cudaCreateTextureObject(&texture, &flat, &plain, nullptr);
  fill<<<1, dim3(4, 3)>>>(plane, volume);
  look<<<1, 1>>>(plane, volume, texture, atoi(words[1]));
  if (cudaDeviceSynchronize() != cudaSuccess) return 3;

  float rows[3][4];
  cudaMemcpy2DFromArray(rows, sizeof rows[0], flat.res.array.array, 0, 0, sizeof rows[0], 3, cudaMemcpyDeviceToHost);
  EXPECT(rows[1][0] == 10 && rows[2][3] == 23);
  return cudaDestroySurfaceObject(plane) | cudaDestroySurfaceObject(volume);
}
