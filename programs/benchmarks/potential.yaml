program: potential.cu
gpu: fermi
constants: {N: 30720, K: 48}
buffers: {out: empty:f32:N, points: random:f32:N, charges: random:f32:K}
launches:
  - {grid: N / 256, block: 256, args: {count: K}}
expect:
  out: {formula: "sum(k, K, 1 / sqrt(pow(charges[k] - points[i], 2) + 0.01))", tolerance: 1e-4}
