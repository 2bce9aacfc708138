// Sobol's numbers from the host. sobol.curand.txt is what NVIDIA's library of CUDA 13.0 prints.
#include <curand.h>
#include <stdio.h>

int main(void) {
  curandGenerator_t generator;
  curandCreateGeneratorHost(&generator, CURAND_RNG_QUASI_SOBOL32);
  unsigned bits[32];
  float reals[6];
  double wide[6];
  curandGenerateUniform(generator, reals, 3);
  printf("%.9g %.9g %.9g\n", reals[0], reals[1], reals[2]);

  curandSetQuasiRandomGeneratorDimensions(generator, 16);
  for (unsigned offset = 1; offset < 4000000000u / 77; offset *= 77) {
    curandSetGeneratorOffset(generator, offset * 77);
    curandGenerate(generator, bits, 32);
    for (int i = 0; i < 32; ++i) printf("%x%c", bits[i], i < 31 ? ' ' : '\n');
  }

  curandSetGeneratorOffset(generator, 5);
  curandSetQuasiRandomGeneratorDimensions(generator, 2);
  curandGenerateUniformDouble(generator, wide, 6);
  for (int i = 0; i < 6; ++i) printf("%.17g\n", wide[i]);
  curandGenerateNormal(generator, reals, 6, 1, 2);
  curandGenerateLogNormalDouble(generator, wide, 6, 1, 0.5);
  for (int i = 0; i < 6; ++i) printf("%.4f %.6f\n", reals[i], wide[i]);
  curandSetQuasiRandomGeneratorDimensions(generator, 1);
  curandGenerateUniform(generator, reals, 1);
  printf("%.9g\n", reals[0]);

  curandSetQuasiRandomGeneratorDimensions(generator, 2);
  printf("%d", curandGenerateUniform(generator, reals, 3));
  printf(" %d", curandSetPseudoRandomGeneratorSeed(generator, 1));
  printf(" %d", curandSetQuasiRandomGeneratorDimensions(generator, 0));
  printf(" %d", curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT));
  printf(" %d", curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DEFAULT));
  curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  printf(" %d\n", curandSetQuasiRandomGeneratorDimensions(generator, 2));
}
