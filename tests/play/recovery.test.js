// What goes wrong in one run does not reach the next.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { assertSame, filesUnder, withEngine } from './engine.js';
import { closeBrowser } from './site.js';

after(closeBrowser);

const IDLE = { 'idle.asm': '.kernel idle(data: u8*)\n  exit\n' };
const idleWith = (buffer, ...more) => ['run', 'idle.asm', '--block=1', '--gpu=hopper', `--arg=${buffer}`, ...more];
const cudaWords = ['run', 'k.cu', '--block=1', '--arg=zeros:i32:1'];
const cuda = (value) => ({ 'k.cu': `__global__ void k(int* out) { *out = ${value}; }` });

// The preprocessor would have to add up 2^40 ones.
const DOUBLINGS = Array.from({ length: 40 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`);
const ENDLESS_SOURCE = { 'k.cu': `#define M0 +1\n${DOUBLINGS.join('')}#if M40\n#endif\n` };

async function assertWorks(run) {
  const { status, out } = await run(idleWith('iota:u8:4', '--print=data'), IDLE);
  assert.equal(status, 0);
  assert.match(out, /0 1 2 3/);
}

/** Starts a run, aborts it when it reaches the stage, and returns the reason with which it was rejected. */
const abortAt = (page, stage, words, files) =>
  page.evaluate(
    ([wanted, ...command]) => {
      const stop = new AbortController();
      const onProgress = (progress) => progress.stage === wanted && setTimeout(() => stop.abort('stopped'), 50);
      return globalThis.engine.run(...command, { signal: stop.signal, onProgress }).catch((reason) => reason);
    },
    [stage, words, files],
  );

const ENDLESS_RUN = idleWith('zeros:u8:1', '--grid=2000000000');

test('a run can be stopped, and the compiler stays loaded', () =>
  withEngine(async (run, page) => {
    assert.equal((await run(cudaWords, cuda(1))).status, 0);
    assert.equal(await abortAt(page, 'run', ENDLESS_RUN, IDLE), 'stopped');
    await assertWorks(run);
    const { status, stages } = await run(cudaWords, cuda(2));
    assert.deepEqual([status, stages.includes('compile'), stages.includes('download')], [0, true, false]);
  }));

test('runs keep their order, one that waits can be dropped, and other engines go on', () =>
  withEngine(async (_, page) => {
    const order = await page.evaluate(
      async ([endless, files]) => {
        const ended = [];
        const start = (name, engine, words, signal) =>
          engine.run(words, files, { signal }).then(
            () => ended.push(name),
            (reason) => ended.push(`${name} ${reason}`),
          );
        const [first, second] = [new AbortController(), new AbortController()];
        const { engine, Engine } = /** @type {any} */ (globalThis);
        const all = [
          start('first', engine, endless, first.signal),
          start('second', engine, endless, second.signal),
          start('third', engine, ['gpus']),
          start('fourth', engine, ['--version']),
        ];
        second.abort('dropped');
        await start('beside', new Engine(), ['gpus']);
        first.abort('stopped');
        await Promise.all(all);
        return ended;
      },
      [ENDLESS_RUN, IDLE],
    );
    assert.deepEqual(order, ['second dropped', 'beside', 'first stopped', 'third', 'fourth']);
  }));

test('running out of memory is an error of that run', () =>
  withEngine(async (run) => {
    // The second would be 16 bytes if its size were cut to 32 bits.
    for (const bytes of [3 * 2 ** 30, 2 ** 32 + 16]) {
      const { status, err } = await run(idleWith(`zeros:u8:${bytes}`), IDLE);
      assert.equal(status, 2);
      assert.match(err, new RegExp(`no room for ${bytes} bytes`));
    }
    const buffers = Object.fromEntries([...'abcde'].map((name) => [name, 'zeros:u8:1GB']));
    const launch = JSON.stringify({ gpu: 'hopper', buffers, launches: [{ block: 1, args: ['a'] }] });
    const { status, err } = await run(['run', 'idle.asm'], { ...IDLE, 'idle.yaml': launch });
    assert.equal(status, 2);
    assert.match(err, /no room for 1073741824 bytes/);
    await assertWorks(run);
  }));

test('memory above 2 GB can be used', () =>
  withEngine(async (run) => {
    const buffers = { a: 'zeros:u8:1100MB', b: 'zeros:u8:1100MB', data: 'iota:u8:4MB' };
    const launch = JSON.stringify({ gpu: 'hopper', buffers, launches: [{ block: 1 }], print: ['data'] });
    const { status } = await assertSame(run, ['run', 'idle.asm', '--save=data=data.npy'], {
      ...IDLE,
      'idle.yaml': launch,
    });
    assert.equal(status, 0);
  }));

test('a compiler that hangs is stopped, by its limit or when its run is abandoned', () =>
  withEngine(async (run, page) => {
    await assert.rejects(run(cudaWords, ENDLESS_SOURCE, { compileSeconds: 2 }), /The compiler was stopped after 2 s/);
    assert.equal((await run(cudaWords, cuda(1))).status, 0);
    assert.equal(await abortAt(page, 'compile', cudaWords, ENDLESS_SOURCE), 'stopped');
    await assertWorks(run);
    assert.equal((await run(cudaWords, cuda(2))).status, 0);
  }));

test('a compiler that crashes is an error of that run', () =>
  withEngine(async (run) => {
    const { status, err } = await run(cudaWords, cuda(`${'- '.repeat(200_000)}1`));
    assert.equal(status, 2);
    assert.match(err, /clang crashed/);
    assert.equal((await run(cudaWords, cuda(1))).status, 0);
  }));

test('there is stack enough for all that the readers allow, and for their refusal of more', () =>
  withEngine(async (run) => {
    const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
    const calls = (depth) =>
      Array.from({ length: depth }, (_, i) => `.func f${i}() { ${i === 0 ? '' : `call f${i - 1};`} ret; }\n`).join('') +
      `.entry k() { call f${depth - 1}; }`;
    const sources = [
      ...[200, 498, 5000].map((depth) => [
        'k.asm',
        `.const N = ${nested('(', '1', ')', depth)}\n.kernel k()\n  exit\n`,
      ]),
      ...[498, 5000].map((depth) => ['k.asm', `.const N = ${'-'.repeat(depth)}1\n.kernel k()\n  exit\n`]),
      ...[8, 60, 5000].map((depth) => ['k.asm', `.kernel k()\n${nested('.repeat 1\n', '  exit\n', '.end\n', depth)}`]),
      ...[255, 5000].map((depth) => ['k.ptx', `.entry k() { ${nested('{', 'ret;', '}', depth)} }`]),
      ...[198, 5000].map((depth) => ['k.ptx', calls(depth)]),
      ...[30, 400, 5000].map((depth) => ['k.yaml', `program: ${nested('[', '1', ']', depth)}`]),
    ];
    for (const [name, text] of sources) await assertSame(run, ['run', name, '--block=1'], { [name]: text });
  }));

test('what a tab cannot do is refused clearly', () =>
  withEngine(async (run) => {
    const files = filesUnder('programs');
    for (const [command, refusal] of [
      ['exec programs/cuda/whole/saxpy.cu', 'build or run a whole program'],
      ['explain programs/cuda/whole/saxpy.cu', 'build or run a whole program'],
      ['cc programs/cuda/whole/saxpy.cu', 'build or run a whole program'],
      [
        'run programs/assignments/heat/solution.cu --launch programs/assignments/heat/assignment.yaml',
        'build or run a whole program',
      ],
      ['run programs/transpose4.asm --plugin programs/library/patient.cpp', 'load a plug-in'],
      ['grade programs/assignments/latency/assignment.yaml programs/assignments/latency/starter.asm', 'grade a class'],
    ]) {
      const { status, err } = await run(command.split(' '), files);
      assert.equal(status, 2, command);
      assert.match(err, new RegExp(`the playground cannot ${refusal}`), command);
    }
    for (const path of ['../up.asm', '/top.asm', 'usr/k.asm', 'idle.asm/inside'])
      await assert.rejects(run(['gpus'], { ...IDLE, [path]: '' }), /cannot be called/);
    await assertWorks(run);
  }));
