// Each form of PTX that was recorded from a card, run as WebAssembly. tests/ptx/recorded_test.cpp is the native twin.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { runNatively, withEngine } from './engine.js';
import { fromNpy, readData, toNpy } from './recorded.js';
import { closeBrowser } from './site.js';

after(closeBrowser);

const RECORDED = JSON.parse(readData('h100/instructions.json'));
const wordsIn = (text) => text.split(' ').map((word) => (word === '?' ? undefined : BigInt(`0x${word}`)));

function registerTypeOf(kind) {
  if (kind === 'count') return 'b32';
  if (kind === 'moderate' || kind === 'positive') return 'f32';
  if (kind === 'pred' || kind[0] === 'f') return kind;
  return kind.length === 2 ? 'b16' : `b${kind.slice(1)}`;
}

/** Thread t runs the form on its operands, 8 bytes each, and stores %d. */
function probeFor(form, name) {
  const loads = form.in.map(registerTypeOf).map((type, index) => {
    const register = `%${'abcd'[index]}`;
    return `.reg .${type} ${register}; ${
      type === 'pred'
        ? `ld.global.u32 %word, [%from+${8 * index}]; setp.ne.u32 ${register}, %word, 0;`
        : `ld.global.${type} ${register}, [%from+${8 * index}];`
    }`;
  });
  const store =
    form.out === 'pred'
      ? 'selp.u32 %word, 1, 0, %d; st.global.u32 [%to], %word;'
      : `st.global.${form.out.length === 2 ? 'b8' : registerTypeOf(form.out)} [%to], %d;`;
  return `.entry ${name}(.param .u64 out, .param .u64 in) {
    .reg .b32 %t, %word; .reg .b64 %from, %to; .reg .${registerTypeOf(form.out)} %d;
    mov.u32 %t, %tid.x; ld.param.u64 %from, [in]; ld.param.u64 %to, [out];
    mad.wide.u32 %from, %t, ${8 * form.in.length}, %from; mad.wide.u32 %to, %t, 8, %to;
    ${loads.join(' ')} ${form.ptx} ${store} }\n`;
}

/** One run for several forms, which saves the results of each as INDEX.out.npy. */
function commandFor(forms) {
  const probes = forms.map((form, i) => probeFor(form, `k${i}`));
  const files = { 'forms.ptx': `.version 8.0\n.target sm_90\n.address_size 64\n${probes.join('')}` };
  const buffers = {};
  forms.forEach((form, i) => {
    files[`${i}.npy`] = toNpy('u64', wordsIn(RECORDED.operands[form.operands]));
    Object.assign(buffers, { [`in${i}`]: `${i}.npy`, [`out${i}`]: 'zeros:u64:256' });
  });
  const launches = forms.map((_, i) => ({ kernel: `k${i}`, block: 256, regs: 32, args: [`out${i}`, `in${i}`] }));
  files['forms.yaml'] = JSON.stringify({ program: 'forms.ptx', gpu: 'hopper', buffers, launches });
  return [['run', 'forms.yaml', '--json=run.json', ...forms.map((_, i) => `--save=out${i}=${i}.out.npy`)], files];
}

const valueOf = (form, bits) =>
  new (form.out === 'f32' ? Float32Array : Float64Array)(BigUint64Array.of(bits).buffer)[0];

function agree(form, got, expected, tolerance) {
  if (got === expected || expected === undefined) return true;
  if (form.out[0] !== 'f') return false;
  const [own, other] = [valueOf(form, got), valueOf(form, expected)];
  if (Number.isNaN(own) && Number.isNaN(other)) return true;
  return tolerance !== undefined && Math.abs(own - other) <= tolerance * Math.max(1, Math.abs(other));
}

test("each instruction form gives the card's results, and the native program's bits and cycles", () =>
  withEngine(async (run) => {
    assert.equal(RECORDED.forms.length, 513);
    const wrong = [];
    for (let first = 0; first < RECORDED.forms.length; first += 64) {
      const forms = RECORDED.forms.slice(first, first + 64);
      const command = commandFor(forms);
      const [own, native] = [await run(...command), runNatively(...command)];
      assert.equal(own.status, 0, own.err);
      const [cycles, nativeCycles] = [own, native].map(({ files }) =>
        JSON.parse(files['run.json']).launches.map((each) => each.cycles),
      );
      forms.forEach((form, i) => {
        const [got, natively] = [own, native].map(({ files }) => fromNpy('u64', files[`${i}.out.npy`]));
        const card = wordsIn(form.results);
        assert.equal(got.length, card.length);
        if (!card.every((bits, thread) => agree(form, got[thread], bits, form.tolerance)))
          wrong.push(`${form.name}: not the card's`);
        const thread = got.findIndex((bits, index) => bits !== natively[index]);
        if (thread >= 0)
          wrong.push(`${form.name}: ${got[thread].toString(16)}, and natively ${natively[thread].toString(16)}`);
        if (cycles[i] !== nativeCycles[i])
          wrong.push(`${form.name}: ${cycles[i]} cycles, and natively ${nativeCycles[i]}`);
      });
    }
    assert.deepEqual(wrong, []);
  }));

const OF_ONE = `acos acosh asin asinh atan atanh cbrt cos cosh cospi erf erfc erfcinv erfinv exp exp10 exp2 expm1 j0 j1
  lgamma log log10 log1p log2 logb normcdf normcdfinv round sin sinh sinpi tan tanh tgamma y0 y1`.split(/\s+/);
const OF_TWO = ['atan2', 'fdim', 'fmod', 'hypot', 'nextafter', 'pow', 'remainder', 'scalb'];

// The two C libraries round some doubles differently. Floats are computed from doubles, which hides that.
test('the maths library gives the same floats, and doubles that differ only in their last bits', () =>
  withEngine(async (run) => {
    const count = 4096;
    const edges = [0, -0, 1, -1, 2, -2, 0.5, 1e-310, 1e300, -1e300, Infinity, -Infinity, NaN];
    const spread = (i, step) => Math.sin(i * step) * [1, 4, 30, 1e3, 1e8][i % 5];
    // Every pair of edges comes first.
    const inputs = (step, repeats) =>
      Array.from({ length: count }, (_, i) =>
        i < edges.length ** 2 ? edges[Math.floor(i / repeats) % edges.length] : spread(i, step),
      );
    for (const type of ['f32', 'f64']) {
      const lines = [
        ...OF_ONE.map((name) => `lib.${name}.${type} d, a`),
        ...OF_TWO.map((name) => `lib.${name}.${type} d, a, b`),
        ...['sin', 'cos', 'ex2', 'lg2'].flatMap((name) => (type === 'f32' ? `${name}.f32 d, a` : [])),
      ];
      const kernel = `.kernel k(as: ${type}*, bs: ${type}*, out: ${type}*)
      .reg a, b, d: ${type}, i: u32
      mad.u32 i, %ctaid.x, 256, %tid.x
      ld.global.${type} a, as[i]
      ld.global.${type} b, bs[i]
      ${lines.map((line) => `${line}\nst.global.${type} out[i], d\nadd.u32 i, i, ${count}\n`).join('')}`;
      const words = `run k.asm --gpu=hopper --functional --grid=${count / 256} --block=256 --arg=a.npy --arg=b.npy
      --arg=zeros:${type}:${count * lines.length} --save=out=out.npy`.split(/\s+/);
      const files = {
        'k.asm': kernel,
        'a.npy': toNpy(type, inputs(1.1, 1)),
        'b.npy': toNpy(type, inputs(2.3, edges.length)),
      };
      const [own, native] = [await run(words, files), runNatively(words, files)].map((result) =>
        fromNpy(type, result.files['out.npy']),
      );
      const allowed = (value) => (type === 'f64' ? 1e-14 * Math.max(1, Math.abs(value)) : 0);
      const agrees = (value, other) =>
        Object.is(value, other) || (value !== other && Math.abs(value - other) < allowed(value));
      const wrong = [...own.keys()].filter((i) => !agrees(own[i], native[i]));
      const described = wrong.map((i) => [lines[Math.floor(i / count)], i % count, own[i], native[i]]);
      assert.deepEqual(described.slice(0, 20), []);
    }
  }));
