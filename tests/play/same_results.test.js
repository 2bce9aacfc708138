// The engine in a browser gives what the native program gives, byte for byte.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { assertSame, filesUnder, withEngine } from './engine.js';
import { commandFor, readData, WORKLOADS, wrongOutputs } from './recorded.js';
import { closeBrowser } from './site.js';

after(closeBrowser);

const PROGRAMS = Object.fromEntries(
  Object.entries(filesUnder('programs')).filter(([path]) => /\.(asm|yaml)$/.test(path)),
);

/** The names under `buffers:` in a launch file. */
const buffersIn = (text) =>
  [...(text.match(/^buffers:.*\n((?: .*\n)+)/m)?.[1] ?? '').matchAll(/^ {2}(\w+):/gm)].map((match) => match[1]);

test('every assembly example gives the same buffers, cycles, report and page', (t) =>
  withEngine(async (run) => {
    const examples = Object.entries(PROGRAMS).filter(
      ([path, text]) => path.endsWith('.yaml') && /^program: .*\.asm/m.test(`${text}`),
    );
    assert.ok(examples.length >= 30);
    for (const [path, text] of examples) {
      await t.test(path, async () => {
        const saves = buffersIn(`${text}`).map((name) => `--save=${name}=${name}.npy`);
        const outputs = /^cases:/m.test(`${text}`) ? [] : ['--html=run.html', ...saves];
        const { status, files } = await assertSame(run, ['run', path, '--json=run.json', ...outputs], PROGRAMS);
        assert.equal(status, 0);
        assert.equal(Object.keys(files).length, 1 + outputs.length);
      });
    }
  }));

test("every PTX workload gives the same outputs and cycles, and those outputs are the card's", (t) =>
  withEngine(async (run) => {
    const modern = JSON.parse(readData('modern/cases.json')).cases;
    assert.deepEqual([WORKLOADS.length, modern.length], [40, 16]);
    for (const [folder, entries] of [
      ['workloads', WORKLOADS],
      ['modern', modern],
    ]) {
      for (const entry of entries) {
        await t.test(entry.name, async () => {
          const { words, files } = commandFor(folder, entry, '.ptx');
          const result = await assertSame(run, words, files);
          assert.equal(result.status, 0, result.err);
          assert.deepEqual(wrongOutputs(entry, result.files), []);
        });
      }
    }
  }));

// Compilers evaluate a call's arguments in different orders, which shows if those arguments emit instructions.
test('PTX is translated to the same instructions for every generation of chip', () =>
  withEngine(async (run) => {
    const sources = Object.entries(filesUnder('tests/data')).filter(([path]) => path.endsWith('.ptx'));
    assert.ok(sources.length >= 17);
    for (const [path, text] of sources) {
      for (const gpu of ['8800gtx', 'fermi', 'hopper'])
        await assertSame(run, ['disasm', path, '--gpu', gpu], { [path]: text });
    }
  }));

/** @type {[number, string][]} */
const COMMANDS = [
  [0, 'explain programs/divergence.asm --html=a.html --svg=a.svg'],
  [0, 'explain programs/transpose_tiled.asm -D N=256 --gpu=fermi'],
  [0, 'compare programs/transpose4.asm --vary PAD=0,1 --scheduler=lrr,gto --svg=a.svg --html=a.html'],
  [0, 'compare programs/lessons/laps.asm -D KB=20 --vary l1.replacement=lru,random,bip'],
  [0, 'sweep programs/latency_hiding.asm --vary WARPS=1..12 --csv=a.csv --svg=a.svg --html=a.html'],
  [0, 'timeline programs/lessons/phases.asm --scheduler=lrr,gto,two-level --svg=a.svg'],
  [0, 'timeline programs/lessons/digits.asm --lanes --svg=a.svg'],
  [0, 'debug programs/transpose4.asm --do=step --do=tick --do=scoreboard --do=back --do=continue'],
  [0, 'run programs/reduction.asm --check --engine=plain --gpu=hopper --trace=a.trace'],
  [0, 'run programs/assignments/latency/solution.asm --launch=programs/assignments/latency/assignment.yaml'],
  [1, 'run programs/assignments/latency/starter.asm --launch=programs/assignments/latency/assignment.yaml'],
  [0, 'banks --gpu=8800gtx --index=tid*2 --svg=a.svg'],
  [0, 'coalesce --gpu=gt200 --index=tid+1 --svg=a.svg'],
  [0, 'occupancy --gpu=gt200 --block=256 --regs=20'],
  [0, 'gpus'],
  [0, 'gpus hopper --svg=a.svg'],
  [0, 'schedulers'],
  [0, 'disasm programs/matmul_tiled.asm'],
  [2, 'run programs/absent.asm'],
  [2, 'run programs/transpose4.asm --gpu=toy --set=sm.sps=1e999'],
  [2, 'sweep programs/latency_hiding.asm --vary WARPS=1..65536 --vary memory.latency=1..65536'],
  [2, 'sweep programs/latency_hiding.asm --vary WARPS=1,2 --shard=4294967297/4294967298'],
];

test('every command gives the same text, JSON and pictures', (t) =>
  withEngine(async (run) => {
    for (const [status, command] of COMMANDS) {
      await t.test(command, async () => {
        const result = await assertSame(run, [...command.split(' '), '--json=a.json'], PROGRAMS);
        assert.equal(result.status, status, result.err);
      });
    }
  }));

test('numbers are read alike, up to the limits of a double', () =>
  withEngine(async (run) => {
    const numbers = [
      '0.1',
      '1e23',
      '4.9e-324',
      '2e-324',
      '1e-999',
      '0e999',
      '1.7976931348623159e308',
      'inf',
      '-nan',
      '1e',
      '.5',
    ];
    for (const number of numbers) {
      await assertSame(run, ['run', 'k.asm', '--block=1', '--arg=f64:in.txt', '--print=data'], {
        'k.asm': '.kernel k(data: f64*)\n  exit\n',
        'in.txt': `1\n${number}\n`,
      });
    }
  }));
