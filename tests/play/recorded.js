// Turns what was recorded from a card into commands, and judges their results. tests/support/recorded_launch.cpp does
// the same for the native tests.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from './site.js';

const ARRAYS = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  u64: BigUint64Array,
  f32: Float32Array,
  f64: Float64Array,
};

export const readData = (path) => readFileSync(join(ROOT, 'tests/data', path), 'utf8');

export function toNpy(type, values) {
  const array = ARRAYS[type].from(values);
  const code = type[0] + array.BYTES_PER_ELEMENT;
  const description = `{'descr': '<${code}', 'fortran_order': False, 'shape': (${array.length},)}`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${description.padEnd(117)}\n`, 'latin1'),
    Buffer.from(array.buffer),
  ]);
}

export const fromNpy = (type, bytes) =>
  new ARRAYS[type](new Uint8Array(bytes.subarray(10 + bytes.readUInt16LE(8))).buffer);

/** The checksum with which a gzip file ends. */
function crc32(text) {
  const packed = gzipSync(text);
  return packed.readUInt32LE(packed.length - 8);
}

/** What the card was given: a linear congruential stream, seeded by the argument's name. */
function inputFor({ name, type, count, fill, low, high }) {
  let state = BigInt(crc32(name));
  return toNpy(
    type,
    Array.from({ length: count }, () => {
      state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
      const draw = Number(state >> 32n);
      return low + (fill === 'integers' ? draw % (high - low + 1) : ((high - low) * draw) / 2 ** 32);
    }),
  );
}

/** A timed run of a recorded case, which saves the buffers that are checked. `extension` is ".ptx" or ".cu". */
export function commandFor(folder, entry, extension) {
  const program = entry.source.replace('.cu', extension);
  /** @type {Record<string, any>} */
  const files = { [program]: readData(`${folder}/${program}`) };
  const contentsOf = (buffer) => {
    if (buffer.fill === 'zeros') return [buffer.name, `zeros:${buffer.type}:${buffer.count}`];
    files[`${buffer.name}.npy`] = inputFor(buffer);
    return [buffer.name, `${buffer.name}.npy`];
  };
  const { kernel, grid, block, shared = 0, args, symbols = [] } = entry;
  files['launch.yaml'] = JSON.stringify(
    {
      program,
      gpu: 'hopper',
      buffers: Object.fromEntries(args.filter((each) => 'count' in each).map(contentsOf)),
      symbols: Object.fromEntries(symbols.map(contentsOf)),
      launches: [{ kernel, grid, block, shared, args: args.map((each) => each.value ?? each.name) }],
    },
    null,
    1,
  );
  const saves = args.filter((each) => each.check).map(({ name }) => `--save=${name}=${name}.out.npy`);
  return { words: ['run', 'launch.yaml', '--json=run.json', ...saves], files };
}

function isAsRecorded(got, { sha256, samples, step, largest = 0 }, tolerance) {
  if (sha256) return createHash('sha256').update(got).digest('hex') === sha256;
  const allowed = tolerance * Math.max(largest, ...samples.map(Math.abs));
  return samples.every((sample, index) => Math.abs(got[index * step] - sample) <= allowed);
}

/** The names of the buffers that are not what the card gave. */
export const wrongOutputs = (entry, files) =>
  entry.args
    .filter(
      ({ check, name, type, tolerance = 0 }) =>
        check && !isAsRecorded(fromNpy(type, files[`${name}.out.npy`]), entry.card.outputs[name], tolerance),
    )
    .map(({ name }) => name);

export const WORKLOADS = JSON.parse(readData('h100/workloads.json')).cases;
