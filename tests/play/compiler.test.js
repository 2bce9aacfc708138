// CUDA and OpenCL C, compiled by clang as WebAssembly.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import test, { after } from 'node:test';
import { filesUnder, runNatively, startEngine, withEngine } from './engine.js';
import { commandFor, WORKLOADS, wrongOutputs } from './recorded.js';
import { closeBrowser } from './site.js';

after(closeBrowser);

const fill = (value, before = '') => `${before}\n__global__ void fill(int* out) { out[0] = ${value}; }\n`;
const runWords = (source, ...more) => ['run', source, '--block=1', '--arg=zeros:i32:1', '--save=out=out.txt', ...more];
const compilerRequests = (host) => host.requests.filter((path) => /^parts\/(clang|system|headers)-/.test(path));

/** What the kernel of `fill` stores. */
async function stored(run, files, ...flags) {
  const { status, err, files: made } = await run(runWords(Object.keys(files)[0], ...flags), files);
  assert.equal(status, 0, err);
  return Number(made['out.txt']);
}

test("the 40 workloads give the card's outputs, in nearly the cycles of the native route", (t) =>
  withEngine(async (run) => {
    const differences = [];
    for (const entry of WORKLOADS) {
      await t.test(entry.name, async () => {
        const { words, files } = commandFor('workloads', entry, '.cu');
        const [own, native] = [await run(words, files), runNatively(words, files)];
        assert.equal(own.status, 0, own.err);
        assert.deepEqual(wrongOutputs(entry, own.files), []);
        const [cycles, nativeCycles] = [own, native].map((result) => JSON.parse(result.files['run.json']).cycles);
        differences.push(Math.abs(cycles / nativeCycles - 1));
      });
    }
    assert.equal(differences.length, 40);
    const mean = differences.reduce((sum, each) => sum + each) / differences.length;
    const [usual, worst] = [mean, Math.max(...differences)].map((each) => (100 * each).toFixed(1));
    t.diagnostic(`cycles differ by ${usual}% on average, and ${worst}% at most`);
    assert.ok(mean < 0.1);
  }));

test('a result is used again only if nothing that matters has changed', (t) =>
  withEngine(async (run) => {
    await t.test('a header, a macro or a folder of headers', async () => {
      const source = fill('VALUE + EXTRA', '#include "../common/value.h"');
      const files = (value) => ({
        'a b/café.cu': source,
        'common/value.h': '#include "inner.h"',
        'common/inner.h': `#define VALUE ${value}`,
      });
      assert.equal(await stored(run, files(1), '-DEXTRA=10'), 11);
      assert.equal(await stored(run, files(2), '-DEXTRA=10'), 12);
      assert.equal(await stored(run, files(2), '-DEXTRA=20'), 22);
      const again = await run(runWords('a b/café.cu', '-DEXTRA=10', '--gpu=fermi'), {
        ...files(1),
        'other.h': '',
        'notes.txt': '',
      });
      assert.deepEqual([Number(again.files['out.txt']), again.stages.includes('compile')], [11, false]);
    });

    await t.test('a header whose name macros put together', async () => {
      const source = fill('VALUE', '#define TEXT(x) #x\n#define NAME(x) TEXT(val##x.h)\n#include NAME(ue)');
      for (const value of [3, 4])
        assert.equal(await stored(run, { 'k.cu': source, 'value.h': `#define VALUE ${value}` }), value);
    });

    await t.test('a header that appears', async () => {
      const files = {
        'k.cu': fill('VALUE', '#if __has_include("extra.h")\n#define VALUE 6\n#else\n#define VALUE 5\n#endif'),
      };
      assert.equal(await stored(run, files), 5);
      assert.equal(await stored(run, { ...files, 'extra.h': '' }), 6);
    });

    await t.test('the GPU, if the source asks for it', async () => {
      const files = { 'k.cu': fill('__CUDA_ARCH__') };
      assert.equal(await stored(run, files, '--gpu=fermi'), 200);
      assert.equal(await stored(run, files, '--gpu=hopper'), 900);
    });
  }));

test("the compiler's messages come back as the native program's do", (t) =>
  withEngine(async (run) => {
    const firstLines = ({ status, err }) => [status, ...err.split('\n').slice(0, 2)];

    await t.test('an error', async () => {
      const command = [runWords('k.cu', '--json=-'), { 'k.cu': fill('nowhere_declared') }];
      const [own, native] = [await run(...command), runNatively(...command)];
      assert.match(own.err, /k\.cu:2:\d+: error: use of undeclared identifier 'nowhere_declared'/);
      assert.deepEqual(firstLines(own), firstLines(native));
      assert.deepEqual(Object.keys(JSON.parse(own.out)), Object.keys(JSON.parse(native.out)));
    });

    await t.test('a warning', async () => {
      assert.match(
        (await run(runWords('k.cu'), { 'k.cu': fill('1', '#warning look') })).err,
        /k\.cu:1:2: warning: look/,
      );
    });

    await t.test('a macro that nothing uses, and one that only a library uses', async () => {
      for (const macro of ['-DNOWHERE=1', '-DNDEBUG=1']) {
        const command = [runWords('k.cu', macro), { 'k.cu': fill('1', '#include <assert.h>') }];
        assert.deepEqual(firstLines(await run(...command)), firstLines(runNatively(...command)));
      }
    });
  }));

test('OpenCL C, the standard library and UTF-16 compile too', () =>
  withEngine(async (run) => {
    assert.equal(await stored(run, { 'k.cl': 'kernel void fill(global int* out) { out[get_global_id(0)] = 7; }' }), 7);
    const headers = ['algorithm', 'cmath', 'cstdint', 'iostream', 'vector', 'cuda_fp16.h'].map(
      (name) => `#include <${name}>\n`,
    );
    assert.equal(
      await stored(run, { 'k.cu': fill('std::max(8, (int)__half2float(__float2half(2)))', headers.join('')) }),
      8,
    );
    assert.equal(await stored(run, { 'k.cu': Buffer.from(`\uFEFF${fill(9)}`, 'utf16le') }), 9);
  }));

test('a sweep asks for all its variants at once, and the download is counted to the byte', () =>
  withEngine(async (_, page) => {
    const { out, seen } = await page.evaluate(async (source) => {
      const all = [];
      const result = await globalThis.engine.run(
        ['sweep', 'k.cu', '--block=1', '--arg=zeros:i32:1', '--vary=N=1..3', '--json=-'],
        { 'k.cu': source },
        { onProgress: (progress) => all.push(progress) },
      );
      return { out: result.out, seen: all };
    }, fill('N'));
    assert.equal(JSON.parse(out).status, 'ok');
    assert.deepEqual(
      seen.filter(({ stage }) => stage === 'compile').map(({ done, total }) => [done, total]),
      [
        [0, 3],
        [1, 3],
        [2, 3],
      ],
    );
    const last = seen.findLast(({ stage }) => stage === 'download');
    assert.ok(last.total > 10e6 && last.done === last.total);
  }));

test('an example needs no compiler, on any GPU and beside any files', () =>
  withEngine(async (run, _, host) => {
    for (const gpu of ['gt200', 'hopper']) {
      const demo = Object.entries(filesUnder('programs/demo')).map(([path, bytes]) => [basename(path), bytes]);
      const files = { ...Object.fromEntries(demo), 'mine.cu': fill(gpu.length) };
      const { status, err } = await run(['run', 'row_products.cu', '--gpu', gpu], files);
      assert.equal(status, 0, err);
    }
    assert.deepEqual(compilerRequests(host), []);
  }));

test('the compiler is fetched once, and a failure to fetch it costs only that run', () =>
  withEngine(
    async (run, page, host) => {
      host.isDown = /clang/;
      await assert.rejects(stored(run, { 'k.cu': fill(1) }), /The compiler could not be loaded/);
      host.isDown = false;
      assert.equal(await stored(run, { 'k.cu': fill(1) }), 1);
      host.requests.length = 0;
      await page.reload();
      assert.equal(await stored(await startEngine(page), { 'k.cu': fill(2) }), 2);
      assert.deepEqual(compilerRequests(host), []);
    },
    { allowedErrors: /ERR_EMPTY_RESPONSE|ERR_CONNECTION_RESET/ },
  ));
