// A kernel does not say how it is to be launched, so the form guesses: from the positions that it reads, its shared
// arrays, and its parameters' types and names. The guesses are written in terms of one constant, `size`.

/**
 * A kernel as `disasm --json` gives it; these are the keys in use.
 * @typedef {{name: string, parameters: Parameter[], instructions?: {text: string}[], refusal?: string,
 *   shared_arrays: {shape: number[], dynamic: boolean}[], launch_bound?: number, required_block?: number[]}} Kernel
 * @typedef {{name: string, kind: string, type: string, source_type?: string, bytes?: number,
 *   dimensions?: number}} Parameter
 * @typedef {{key: string, label: string, value: string, hint: string, isBuffer?: boolean, isOutput?: boolean}} Field
 * @typedef {{size: number, block: number[], tile: number[], count: string}} Shape - a block covers one `tile`
 */

const RESULT_NAMES = /^(d_|dev_|g_)?(out|o_?data|dst|dest|res|sums?$|total|hist|bins|counts$|counter|lock|mutex|c$)/i;
const SIZE_NAMES = /^(n|m|k|len|length|count|size|num.*|.*_?(size|count)|width|height|rows|cols)$/i;

/** @type {[RegExp, string][]} */
const INTEGER_GUESSES = [[/offset|start|first|seed|shift/i, '0'], [/^(stride|step|inc[xy]?)$/i, '1'],
  [/iter|steps|rounds|repeat|reps|radius/i, '4']];

/** @type {Record<string, string | undefined>} */
const ELEMENT_TYPES = {
  float: 'f32', double: 'f64', int: 'i32', 'unsigned int': 'u32', uint: 'u32', short: 'i16', 'unsigned short': 'u16',
  ushort: 'u16', char: 'i8', 'signed char': 'i8', 'unsigned char': 'u8', uchar: 'u8', bool: 'u8', long: 'i64',
  'long long': 'i64', 'unsigned long': 'u64', ulong: 'u64', 'unsigned long long': 'u64', half: 'f16', __half: 'f16',
  __nv_bfloat16: 'bf16',
};

/** "f32" and 4 for "float4 const*". What cannot be told is taken for floats. @param {Parameter} parameter */
function elementOf({ type, source_type: written }) {
  if (written === undefined) return { type: type === 'b64' ? 'f32' : type, each: 1 };
  const name = written.replace(/ const| volatile|\*/g, '').trim();
  const [, scalar, length] = /^(.*?)([234]?)$/.exec(name) ?? [];
  if (Object.hasOwn(ELEMENT_TYPES, scalar)) return { type: ELEMENT_TYPES[scalar], each: Number(length || 1) };
  return { type: 'f32', each: 4 };
}

/** @param {Parameter} parameter */
function isPointer({ kind, name, source_type: written }) {
  return kind === 'pointer' || (kind === 'pointer_or_number' && (written?.includes('*') ?? !SIZE_NAMES.test(name)));
}

/** @param {Parameter} parameter */
function numberFor({ name, type, source_type: written = '' }) {
  if (/^b?f/.test(type)) return /eps/i.test(name) ? '1e-5' : '2';
  if (/bool|char/.test(written)) return '1';
  return INTEGER_GUESSES.find(([names]) => names.test(name))?.[1] ?? 'size';
}

/** @param {Parameter} parameter @param {Shape} shape @param {number} sharedBytes @returns {Field} */
function fieldFor(parameter, { count }, sharedBytes) {
  const { name, kind, source_type: written = '' } = parameter;
  const field = { key: `arg ${name}`, label: name };
  if (isPointer(parameter)) {
    const { type, each } = elementOf(parameter);
    const isOutput = !written.includes(' const');
    const fill = isOutput && RESULT_NAMES.test(name) ? 'zeros' : 'random';
    return { ...field, value: `${fill}:${type}:${each > 1 ? `${each}*` : ''}${count}`, isBuffer: true, isOutput,
      hint: 'FILL:TYPE:COUNT, where FILL is zeros, ones, iota or random; or a list such as [1, 2, 3]; or a file' };
  }
  if (kind === 'texture') {
    const extent = parameter.dimensions === 2 ? '128x128' : 'size';
    return { ...field, value: `random:f32:${extent}`, isBuffer: true, hint: 'the texels, as FILL:TYPE:SHAPE' };
  }
  if (kind === 'structure') {
    return { ...field, value: `{${Array(Math.ceil(Math.min(parameter.bytes ?? 4, 256) / 4)).fill('i32:0').join(', ')}}`,
      hint: 'its fields in order, such as {f32:1.5, i32:4, data=zeros:f32:64}' };
  }
  if (kind === 'shared') return { ...field, value: `${sharedBytes}`, hint: 'bytes of local memory' };
  if (kind === 'sampler') return { ...field, value: 'CLK_ADDRESS_CLAMP_TO_EDGE', hint: 'OpenCL\'s constants' };
  return { ...field, value: numberFor(parameter), hint: 'a number, or an expression such as size / 2' };
}

/** @param {Kernel} kernel @param {RegExp} pattern */
const reads = ({ instructions = [] }, pattern) => instructions.some(({ text }) => pattern.test(text));

/** The likeliest comes first. @param {Kernel} kernel @returns {Shape[]} */
function shapesFor(kernel) {
  const sides = kernel.shared_arrays.flatMap(({ shape, dynamic }) => (dynamic ? [] : [Math.min(...shape)]));
  const smallestSide = 2 ** Math.floor(Math.log2(Math.min(...sides)));
  const fixed = kernel.required_block;
  const shape = (/** @type {number} */ size, /** @type {number[]} */ block, /** @type {string} */ count) =>
    ({ size, block: fixed ?? block, tile: fixed ?? block, count });
  if (reads(kernel, /%(tid|ctaid)\.y/)) {
    const side = smallestSide <= 32 ? smallestSide : 16;
    const size = reads(kernel, /%ctaid/) ? 128 : side;
    const block = reads(kernel, /%tid\.y/) ? [side, side] : [side, 1];
    return [shape(size, block, 'size*size'), { ...shape(size, [side, Math.ceil(side / 4)], 'size*size'), tile: block },
      shape(size, [8, 8], '16*size*size'), shape(size, block, '2048*1024')];
  }
  const threads = Math.min(kernel.launch_bound ?? 1024, smallestSide >= 32 && smallestSide <= 512 ? smallestSide : 256);
  const size = reads(kernel, /%ctaid/) ? 16384 : threads;
  return [shape(size, [threads], 'size'), shape(threads, [threads], 'size*size'), shape(size, [threads], '64*size'),
    shape(32, [32], '1024*1024')];
}

/** @param {Kernel} kernel @param {Shape} shape @returns {Field[]} */
function fieldsFor(kernel, shape) {
  const { size, block, tile } = shape;
  const blocksAlong = (/** @type {number} */ side) => (side === 1 ? 'size' : `(size+${side - 1})/${side}`);
  const axes = reads(kernel, /%ctaid\.y/) ? tile.slice(0, 2) : tile.slice(0, 1);
  const sharedBytes = (block.length > 1 || shape.count !== 'size' ? 8 : 4) * block.reduce((all, side) => all * side);
  return [
    { key: 'size', label: 'size', value: `${size}`, hint: 'a constant that the other fields can use' },
    { key: 'block', label: 'block', value: block.join(', '), hint: 'threads in a block, such as 256 or 16, 16' },
    { key: 'grid', label: 'grid', value: reads(kernel, /%ctaid/) ? axes.map(blocksAlong).join(', ') : '1',
      hint: 'blocks in the grid, such as 8 or 4, 4' },
    ...kernel.shared_arrays.some(({ dynamic }) => dynamic)
      ? [{ key: 'shared', label: 'shared', value: `${sharedBytes}`, hint: 'bytes of dynamic shared memory' }] : [],
    ...kernel.parameters.map((parameter) => fieldFor(parameter, shape, sharedBytes)),
  ];
}

/** Ways to fill in the form, to be tried in order. What the user typed is in them all. @param {Kernel} kernel
 * @param {Record<string, string>} typed */
export function guessesFor(kernel, typed) {
  const guesses = shapesFor(kernel).map((shape) =>
    fieldsFor(kernel, shape).map((field) => ({ ...field, value: typed[field.key] ?? field.value })));
  const texts = guesses.map((fields) => JSON.stringify(fields));
  return guesses.filter((_, i) => texts.indexOf(texts[i]) === i);
}
