program: bfs.cu
gpu: fermi
constants: {N: 30720, MEAN: 32}           # vertices, and edges of a vertex
buffers:
  parents: empty:i32:N
  starts: {type: i32, formula: i * MEAN + i * i % 23, shape: N + 1}
  jitter: random:i32:(N+1)*MEAN
  neighbours: {type: i32, formula: "(i / MEAN + 3 * jitter[i]) % N", shape: (N + 1) * MEAN}
  levels: random:i32:N                    # from 0 to 99
launches:
  - {grid: N / 256, block: 256, args: {frontier: 20}}
expect:
  parents:
    formula: (levels[i] > 20) * sum(k, starts[i + 1] - starts[i], levels[neighbours[starts[i] + k]] == 20)
