// The engine and the compiler, each loaded once for all who wait for it.
import parts from 'built:parts';
import { fetchCompiler, fetchPart, unpacked } from './downloads.js';
/** @import { OnBytes } from './downloads.js' */

/** @typedef {{stage: 'download' | 'compile' | 'run', done: number, total: number, text: string}} Progress */
/** @typedef {(progress: Progress) => void} OnProgress */

/** @param {string} what @param {unknown} cause */
export const couldNotFetch = (what, cause) =>
  new Error(`The ${what} could not be loaded. Check your connection, and reload the page.`, { cause });

/**
 * A load that fails is tried again for the next who asks.
 * @template T @param {string} what @param {number} total @param {(onBytes: OnBytes) => Promise<T>} load
 */
function loadedOnce(what, total, load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  /** @type {Set<OnProgress>} */
  const watchers = new Set();
  const start = () => {
    let done = 0;
    return load((bytes) => {
      done += bytes;
      for (const watch of watchers) watch({ stage: 'download', done, total, text: `Loading the ${what}` });
    }).catch((cause) => {
      loading = undefined;
      throw couldNotFetch(what, cause);
    });
  };
  return (/** @type {OnProgress} */ onProgress) => {
    watchers.add(onProgress);
    return (loading ??= start()).finally(() => watchers.delete(onProgress));
  };
}

export const loadEngine = loadedOnce('emulator', parts.engine.bytes, (onBytes) =>
  WebAssembly.compileStreaming(fetchPart(parts.engine, onBytes)));

const COMPILER_BYTES = parts.compiler.reduce((sum, { bytes }) => sum + bytes, 0);

export const loadCompiler = loadedOnce('compiler', COMPILER_BYTES, async (onBytes) => {
  const [program, ...archives] = await fetchCompiler(onBytes);
  const [clang, headers] = await Promise.all([
    WebAssembly.compileStreaming(unpacked(program)),
    Promise.all(archives.map((archive) => unpacked(archive).blob())),
  ]);
  return { clang, headers };
});
