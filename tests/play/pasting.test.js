// Kernels as people paste them, with no launch file. They share one tab, so that the compiler is loaded once.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import {
  chooseTab, cyclesShown, editorText, framed, hasFetchedCompiler, openFragment, paste, press, retype, settled, sourceOf,
  withApp,
} from './app.js';
import { closeBrowser } from './site.js';

after(closeBrowser);

const TILED_PRODUCT = `#define TILE 32
__global__ void product(const float* A, const float* B, float* C, int N) {
  __shared__ float a[TILE][TILE], b[TILE][TILE];
  int row = blockIdx.y * TILE + threadIdx.y, col = blockIdx.x * TILE + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < N; k += TILE) {
    a[threadIdx.y][threadIdx.x] = A[row * N + k + threadIdx.x];
    b[threadIdx.y][threadIdx.x] = B[(k + threadIdx.y) * N + col];
    __syncthreads();
    for (int i = 0; i < TILE; i++) sum += a[threadIdx.y][i] * b[i][threadIdx.x];
    __syncthreads();
  }
  C[row * N + col] = sum;
}`;

const DYNAMIC_SUM = `__global__ void reduce(unsigned* g_idata, unsigned* g_odata, size_t n) {
  extern __shared__ unsigned sums[];
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[threadIdx.x] = i < n ? g_idata[i] : 0;
  for (unsigned s = blockDim.x / 2; s > 0; s /= 2) {
    __syncthreads();
    if (threadIdx.x < s) sums[threadIdx.x] += sums[threadIdx.x + s];
  }
  if (threadIdx.x == 0) g_odata[blockIdx.x] = sums[0];
}`;

const PAST_THE_END = `__global__ void shift(float4* out, const float4* in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i + 1];
}`;

const OPENCL = `__kernel void flip(__global float* out, __global const float* in, __local float* tile) {
  tile[get_local_id(0)] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}`;

const GATHER = `extern "C" __global__ void gather(double* out, const double* __restrict__ in, const unsigned short at[],
                                  long long total) {
  if (threadIdx.x < total) out[threadIdx.x] = in[at[threadIdx.x]];
}`;

/** @type {any[][]} */
const TEXTBOOK = [
  ['the launch in the file is taken', `#define N 10
    __global__ void add(int* a, int* b, int* c) { c[blockIdx.x] = a[blockIdx.x] + b[blockIdx.x]; }
    int main() { add<<<N, 1>>>(0, 0, 0); }`, 'add on hopper: grid 10, block 1', { size: '10' }],
  ['constants name the block', `const int TILE_DIM = 32;
    const int BLOCK_ROWS = 8;
    __global__ void turn(float* odata, const float* idata) {
      int x = blockIdx.x * TILE_DIM + threadIdx.x, y = blockIdx.y * TILE_DIM + threadIdx.y, w = gridDim.x * TILE_DIM;
      for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS) odata[x * w + y + j] = idata[(y + j) * w + x];
    }`, 'turn on hopper: grid 4x4, block 32x8', { idata: 'random:f32:size*size' }],
  ['three axes', `__global__ void cube(float* out, int nx, int ny) {
      int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
      out[((blockIdx.z * blockDim.z + threadIdx.z) * ny + y) * nx + x] = x;
    }`, 'cube on hopper: grid 4x4x8, block 8x8x4', { out: 'zeros:f32:size*size*size' }],
  ['a structure, and a variable that the host would fill', `typedef struct { int width, height; float* at; } Matrix;
    __constant__ double mask[5];
    __global__ void smooth(Matrix m, int mask_width) {
      int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
      for (int k = 0; k < mask_width; k++) m.at[y * m.width + x] += mask[k];
    }`, 'smooth on hopper: grid 8x8, block 16x16',
  { m: '{i32:size, i32:size, m_at=random:f32:size*size}', mask_width: '5', mask: 'random:f64:5' }],
];

const formOf = (page) => page.$$eval('#launch-fields input:not([name=constants], [name=flags])', (fields) =>
  Object.fromEntries(fields.map(({ name, value }) => [name.replace(/^\w+ /, ''), value])));

const titleOf = (page) => framed(page).locator('#title').textContent();

test('pasted kernels run with no launch file', (t) => withApp(async (page, host) => {
  await t.test('a tile gives the block its shape', async () => {
    await paste(page, TILED_PRODUCT);
    assert.ok(hasFetchedCompiler(host));
    assert.equal(await titleOf(page), 'product on hopper: grid 4x4, block 32x32');
    assert.deepEqual(await formOf(page), { size: '128', block: '32, 32', grid: '(size+31)/32, (size+31)/32',
      A: 'random:f32:size*size', B: 'random:f32:size*size', C: 'zeros:f32:size*size', N: 'size' });
  });

  await t.test('one field resizes the launch, and the values are right', async () => {
    await page.fill('[name=size]', '64');
    for (const name of ['A', 'B']) await page.fill(`[name="arg ${name}"]`, 'ones:f32:size*size');
    await settled(page);
    assert.equal(await titleOf(page), 'product on hopper: grid 2x2, block 32x32');
    assert.match(await page.textContent('#report'), /C: f32\[4096\].*\n +\[0\]( 64){16}\n/);
  });

  await t.test('a wrong field is marked', async () => {
    await page.fill('[name=grid]', 'sise / 32');
    await settled(page);
    assert.equal(await page.getAttribute('[aria-invalid=true]', 'name'), 'grid');
    assert.match(await page.textContent('#messages'), /the launch: .*sise/);
    await page.fill('[name=grid]', '');
  });

  await t.test('the form becomes a launch file that gives the same run', async () => {
    const cycles = await cyclesShown(page);
    await press(page, 'Turn into a launch file');
    assert.match(await editorText(page), /^program: product\.cu\n.*size: 64/s);
    assert.equal(await cyclesShown(page), cycles);
    await chooseTab(page, 'product.cu');
  });

  await t.test('clang\'s error is at its place', async () => {
    await retype(page, '= sum;', '= summ;');
    assert.equal(await page.textContent('.cm-lintRange-error'), 'summ');
    assert.match(await page.textContent('#messages'), /undeclared identifier 'summ'/);
  });

  await t.test('dynamic shared memory, and a size_t that is no pointer', async () => {
    await paste(page, DYNAMIC_SUM);
    assert.deepEqual(await formOf(page), { size: '16384', block: '256', grid: '(size+255)/256', shared: '1024',
      g_idata: 'random:u32:size', g_odata: 'zeros:u32:size', n: 'size' });
    assert.equal(await framed(page).locator('#errors *').count(), 0);
  });

  await t.test('the types of a kernel that is extern "C" are read from its source', async () => {
    await paste(page, GATHER);
    assert.deepEqual(await formOf(page), { size: '256', block: '256', grid: '1', out: 'zeros:f64:size',
      in: 'random:f64:size', at: 'random:u16:size', total: 'size' });
  });

  await t.test('a kernel that just overruns a buffer faults, and one that needs far more gets it', async () => {
    await paste(page, PAST_THE_END);
    assert.match(await framed(page).locator('#errors').textContent(), /shift\.cu:3: out-of-range/);
    await retype(page, 'i + 1', 'i * 2');
    assert.equal(await titleOf(page), 'shift on hopper: grid 64, block 256');
    assert.match(await page.textContent('#launch-remark'), /second guess.*out-of-range/);
  });

  await t.test('the grid follows the block, and the pin follows the next kernel', async () => {
    await press(page, 'Pin');
    await page.fill('[name=block]', '32');
    await settled(page);
    assert.equal(await titleOf(page), 'shift on hopper: grid 512, block 32');
    const labels = framed(page).locator('#runs tbody th');
    assert.deepEqual(await labels.allTextContents(), ['pinned (block 256)', 'now (block 32)']);
    await paste(page, `// Better than shift.\n${DYNAMIC_SUM}`);
    assert.deepEqual(await labels.allTextContents(), ['pinned (shift)', 'now (reduce)']);
    await press(page, 'Unpin');
  });

  for (const [name, source, title, fields] of TEXTBOOK) {
    await t.test(name, async () => {
      await paste(page, source);
      assert.equal(await framed(page).locator('#errors *').count(), 0);
      assert.equal(await titleOf(page), title);
      const form = await formOf(page);
      assert.deepEqual(form, { ...form, ...fields });
    });
  }

  await t.test('a whole program is told about exec, and its kernel runs', async () => {
    await paste(page, sourceOf('programs/cuda/whole/saxpy.cu'));
    assert.match(await page.textContent('#messages'), /has a main.*halfwarp exec saxpy\.cu/);
    assert.equal(await titleOf(page), 'saxpy on hopper: grid 64, block 256');
  });

  await t.test('OpenCL and PTX are told from their text', async () => {
    await paste(page, OPENCL);
    assert.equal(await titleOf(page), 'flip on hopper: grid 64, block 256');
    await paste(page, sourceOf('tests/data/workloads/streams.ptx'));
    assert.match(await page.textContent('#project-title'), /\.ptx$/);
    assert.equal(await framed(page).locator('#errors *').count(), 0);
  });

  await t.test('under this compiler too, only the CUDA exercises\' solutions get full marks', async () => {
    for (const [exercise, answer] of [
      ['homework/homework', 'homework/attempt'],
      ['homework/homework', 'homework/solution'],
      ['assignments/divergence/assignment', 'assignments/divergence/starter'],
      ['assignments/divergence/assignment', 'assignments/divergence/solution'],
    ]) {
      await openFragment(page, `#example/${exercise}`);
      await paste(page, sourceOf(`programs/${answer}.cu`));
      assert.match(await page.textContent('#result-tabs button:last-child'),
        answer.endsWith('solution') ? /^Marks: 10 of 10$/ : /^Marks: [1-9] of 10$/, answer);
    }
  });
}));
