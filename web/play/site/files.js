// How the site's files are listed, named and packed, and what is remembered from one build to the next.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';

/** @param {(string | Uint8Array)[]} pieces */
export function digestOf(...pieces) {
  const hash = createHash('sha256');
  for (const piece of pieces) hash.update(`${piece.length} `).update(piece);
  return hash.digest('hex').slice(0, 16);
}

/** Their paths from the folder, in order. @param {string} folder */
export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();

/** The same files always give the same bytes. It is not compressed, since gzip does better on the whole.
 * @param {Record<string, Uint8Array>} files */
export const archiveOf = (files) => zipSync(files, { level: 0, mtime: new Date(2000, 0, 1) });

/** A folder of results, each under a digest of all that it was made from. */
export class Memory {
  #folder;
  /** @type {Set<string>} */
  #used = new Set();

  /** @param {string} folder */
  constructor(folder) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  /** @param {(string | Uint8Array)[]} madeFrom @param {() => Uint8Array | Promise<Uint8Array>} make */
  async recall(madeFrom, make) {
    const name = digestOf(...madeFrom);
    const path = join(this.#folder, name);
    this.#used.add(name);
    if (!existsSync(path)) {
      const bytes = await make();
      writeFileSync(`${path}.partial`, bytes);
      renameSync(`${path}.partial`, path);
    }
    return new Uint8Array(readFileSync(path));
  }

  forgetUnused() {
    for (const name of readdirSync(this.#folder)) {
      if (!this.#used.has(name)) rmSync(join(this.#folder, name));
    }
  }
}

/**
 * The name does not end in .gz, because some hosts would then have the browser unpack it on the way.
 * @param {string} site @param {string} name @param {Uint8Array} bytes @param {Memory} memory
 */
export async function writePart(site, name, bytes, memory) {
  const packed = await memory.recall(['gzip', bytes], () => gzipSync(bytes, { level: 8 }));
  const file = `parts/${name}-${digestOf(packed)}.bin`;
  writeFileSync(join(site, file), packed);
  return { file, bytes: packed.length };
}
