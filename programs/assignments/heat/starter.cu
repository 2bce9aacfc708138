#include <stdio.h>
#include <stdlib.h>

// In each step, a cell takes a weighted mean of itself and its neighbours. The two ends keep their temperatures.
void simulate(float* rod, int n, int steps) {
  float* next = (float*)malloc(n * sizeof(float));
  for (int step = 0; step < steps; ++step) {
    for (int i = 1; i < n - 1; ++i) next[i] = 0.25f * (rod[i - 1] + rod[i + 1]) + 0.5f * rod[i];
    for (int i = 1; i < n - 1; ++i) rod[i] = next[i];
  }
  free(next);
}

int main(int argc, char** argv) {
  int n = argc == 3 ? atoi(argv[1]) : 0;
  if (n < 3) {
    fprintf(stderr, "usage: heat CELLS STEPS\n");
    return 2;
  }
  float* rod = (float*)malloc(n * sizeof(float));
  for (int i = 0; i < n; ++i) rod[i] = i * 37 % 101;
  simulate(rod, n, atoi(argv[2]));

  double weighted = 0;
  for (int i = 0; i < n; ++i) weighted += rod[i] * (i % 7 - 3);
  printf("ends %.3f %.3f\n", rod[0], rod[n - 1]);
  printf("middle %.3f\n", rod[n / 2]);
  printf("checksum %.3f\n", weighted);
  free(rod);
  return 0;
}
