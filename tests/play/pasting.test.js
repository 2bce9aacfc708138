// Kernels as people paste them, with no launch file. They share one tab, so that the compiler is loaded once.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import {
  chooseTab, cyclesShown, editorText, framed, hasFetchedCompiler, paste, press, retype, settled, sourceOf, withApp,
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

const formOf = (page) => page.$$eval('#launch-fields input:not([name=constants], [name=flags])', (fields) =>
  Object.fromEntries(fields.map(({ name, value }) => [name.replace('arg ', ''), value])));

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
    assert.match(await editorText(page), /^program: pasted\.cu\n.*size: 64/s);
    assert.equal(await cyclesShown(page), cycles);
    await chooseTab(page, 'pasted.cu');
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

  await t.test('a mistake that larger buffers hide is still told', async () => {
    await paste(page, PAST_THE_END);
    assert.match(await page.textContent('#launch-remark'), /has a mistake: pasted\.cu:3: out-of-range/);
  });

  await t.test('a whole program is told about exec, and its kernel runs', async () => {
    await paste(page, sourceOf('programs/cuda/whole/saxpy.cu'));
    assert.match(await page.textContent('#messages'), /has a main.*halfwarp exec pasted\.cu/);
    assert.equal(await titleOf(page), 'saxpy on hopper: grid 64, block 256');
  });

  await t.test('OpenCL and PTX are told from their text', async () => {
    await paste(page, OPENCL);
    assert.equal(await titleOf(page), 'flip on hopper: grid 64, block 256');
    await paste(page, sourceOf('tests/data/workloads/streams.ptx'));
    assert.equal(await page.textContent('#project-title'), 'pasted.ptx');
    assert.equal(await framed(page).locator('#errors *').count(), 0);
  });
}));
