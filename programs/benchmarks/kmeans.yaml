program: kmeans.cu
gpu: fermi
constants: {N: 30720, F: 24}
buffers: {nearest: empty:f32:N, points: random:f32:NxF, centres: random:f32:3xF}
launches:
  - {grid: N / 256, block: 256, args: {features: F, clusters: 3}}
expect:
  nearest:
    tolerance: 1e-5
    formula: >
      min(sum(f, F, pow(points[i * F + f] - centres[f], 2)),
          min(sum(f, F, pow(points[i * F + f] - centres[F + f], 2)),
              sum(f, F, pow(points[i * F + f] - centres[2 * F + f], 2))))
