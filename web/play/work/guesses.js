// A kernel does not say how it is to be launched, so the form guesses: from a launch in the same file, the source's
// constants, the positions that the kernel reads and its shared arrays. All are in terms of one constant, `size`.
import { upTo } from '../../format.js';
import { parameterField, variableFields } from './guessed_values.js';
import { SourceHints } from './source_hints.js';

/**
 * A kernel as `disasm --json` gives it; these are the keys in use.
 * @typedef {{name: string, parameters: Parameter[], instructions?: {text: string}[], refusal?: string,
 *   shared_arrays: {shape: number[], dynamic: boolean}[], launch_bound?: number, required_block?: number[],
 *   variables: {name: string, space: string, bytes: number, initialised: boolean}[]}} Kernel
 * @typedef {{name: string, kind: string, type: string, source_type?: string, bytes?: number,
 *   dimensions?: number}} Parameter
 * @typedef {{key: string, label: string, value: string, hint: string, type?: string,
 *   isOutput?: boolean}} Field - only a buffer has a type
 * @typedef {object} Shape
 * @property {number} size - threads along each axis
 * @property {number[]} block
 * @property {string} count - of a buffer's elements
 * @property {number} sharedBytes - for each thread
 */

const USUAL_BLOCKS = [[256], [16, 16], [8, 8, 4]];
const USUAL_SIZES = [16384, 128, 32];
const MOST_THREADS = 65536; // of a launch in the file, for it to be taken over as it is

/** @param {Kernel} kernel @param {RegExp} pattern */
const reads = ({ instructions = [] }, pattern) => instructions.some(({ text }) => pattern.test(text));

/** How many axes of these positions it reads. @param {Kernel} kernel @param {string} positions */
const axesOf = (kernel, positions) =>
  [...'xyz'].findLastIndex((axis) => reads(kernel, new RegExp(`%(${positions})\\.${axis}`))) + 1;

/** @param {number[]} sides */
const volume = (sides) => sides.reduce((all, side) => all * side, 1);

/** @param {Kernel} kernel @param {SourceHints} hints */
function blockFor(kernel, hints) {
  const given = kernel.required_block ?? hints.launchOf(kernel.name).block;
  if (given) return given;
  const axes = axesOf(kernel, 'tid');
  if (axes === 0 || axes === 3) return axes === 0 ? [1] : USUAL_BLOCKS[2];
  const sides = kernel.shared_arrays.flatMap(({ shape, dynamic }) => (dynamic ? [] : [Math.min(...shape)]));
  const ofArrays = 2 ** Math.floor(Math.log2(Math.min(...sides)));
  const named = hints.constant(/^(BLOCK|TILE)_?(SIZE|DIM|WIDTH)?$|^(NUM_)?THREADS(_?PER_?BLOCK)?$/i);
  if (axes === 2) {
    const side = [named, ofArrays].find((each) => each !== undefined && each <= 32) ?? USUAL_BLOCKS[1][0];
    return [side, hints.constant(/^BLOCK_?ROWS$/i) ?? side];
  }
  // A small array has an element for each warp, and not for each thread.
  const threads = named ?? (ofArrays > 32 && ofArrays <= 512 ? ofArrays : USUAL_BLOCKS[0][0]);
  return [Math.min(threads, kernel.launch_bound ?? 1024)];
}

/** @param {Kernel} kernel @param {SourceHints} hints @returns {Shape} */
function likeliestShape(kernel, hints) {
  const block = blockFor(kernel, hints);
  const axes = Math.max(axesOf(kernel, 'tid|ctaid'), 1);
  const grid = axesOf(kernel, 'ctaid') === 0 ? [1] : hints.launchOf(kernel.name).grid;
  const usual = volume(block) === 1 && axes === 1 ? 256 : USUAL_SIZES[axes - 1];
  const size = grid && volume(grid) * volume(block) <= MOST_THREADS ? grid[0] * block[0] : usual;
  return { size, block, count: Array(axes).fill('size').join('*'), sharedBytes: 4 };
}

/** Those that keep the size come first, so that two versions of a kernel can be compared. @param {Shape} first */
function otherShapes(first) {
  const { size, block, count } = first;
  const roomy = { ...first, sharedBytes: 16 };
  return [
    roomy,
    { ...roomy, count: `64*${count}` },
    { ...roomy, size: count === 'size' ? Math.min(size, Math.max(256, block[0])) : size, count: `size*${count}` },
    { ...roomy, block: block.map((side) => Math.min(side, block.length > 1 ? 16 : 32)), count: `4*${count}` },
    { ...roomy, size: block[0], count: '2048*1024' },
  ];
}

/** @param {Kernel} kernel @param {Shape} shape @param {Record<string, string>} typed @param {SourceHints} hints */
function fieldsFor(kernel, shape, typed, hints) {
  const block = typed.block?.split(/,|(?<=\d)\s*x\s*(?=\d)/).map((side) => side.trim()) ?? shape.block.map(String);
  const isNumber = (/** @type {string} */ side) => /^\d+$/.test(side);
  const blocksAlong = (/** @type {number} */ axis) => {
    // With BLOCK_ROWS, a block goes down a square tile in steps.
    const side = (hints.constant(/^BLOCK_?ROWS$/i) ? block[0] : block[axis]) ?? '1';
    if (side === '1') return 'size';
    return isNumber(side) ? `(size+${Number(side) - 1})/${side}` : `(size+(${side})-1)/(${side})`;
  };
  const sharedBytes = block.every(isNumber) ? `${shape.sharedBytes * volume(block.map(Number))}`
    : [shape.sharedBytes, ...block.map((side) => `(${side})`)].join('*');
  const declared = hints.parameterTypes(kernel.name);
  const parameters = kernel.parameters.map((parameter, i) =>
    (declared.length === kernel.parameters.length ? { source_type: declared[i], ...parameter } : parameter));
  /** @type {Field[]} */
  const fields = [
    { key: 'size', label: 'size', value: `${shape.size}`, hint: 'a constant that the other fields can use' },
    { key: 'block', label: 'block', value: block.join(', '), hint: 'threads in a block, such as 256 or 16, 16' },
    { key: 'grid', label: 'grid', value: upTo(axesOf(kernel, 'ctaid')).map(blocksAlong).join(', ') || '1',
      hint: 'blocks in the grid, such as 8 or 4, 4' },
    ...kernel.shared_arrays.some(({ dynamic }) => dynamic)
      ? [{ key: 'shared', label: 'shared', value: sharedBytes, hint: 'bytes of dynamic shared memory' }] : [],
    ...parameters.map((parameter) => parameterField(parameter, { count: shape.count, sharedBytes }, hints)),
    ...variableFields(kernel, hints),
  ];
  return fields.map((field) => ({ ...field, value: typed[field.key] ?? field.value }));
}

/**
 * Ways to fill in the form, each with what the user has typed. `padded` is the likeliest with a little more room in
 * each buffer, which is all that a kernel with a mistake at its edge needs.
 * @param {Kernel} kernel @param {string} source @param {Record<string, string>} typed
 */
export function guessesFor(kernel, source, typed) {
  const hints = new SourceHints(source);
  const first = likeliestShape(kernel, hints);
  const margin = first.count.replace(/^size\*?/, '');
  const padded = { ...first, count: `${first.count}+${margin ? `4*${margin}` : '32'}` };
  const all = [first, padded, ...otherShapes(first)].map((shape) => fieldsFor(kernel, shape, typed, hints));
  const texts = all.map((fields) => JSON.stringify(fields));
  const isNew = (/** @type {number} */ i) => texts.indexOf(texts[i]) === i;
  return { likeliest: all[0], padded: isNew(1) ? all[1] : undefined, others: all.filter((_, i) => i > 1 && isNew(i)) };
}
