// Runs halfwarp's command line in a worker. docs/webassembly.md says how the workers fit together.
import parts from 'built:parts';
import { compiledFor, mostRecent } from './compiler.js';
import { loadEngine } from './loading.js';
import { Remote, unlessAborted } from './remote.js';
/** @import { Files, Need, Outcome } from './instance.js' */
/** @import { OnProgress } from './loading.js' */

/** @typedef {import('./loading.js').Progress} Progress */
/** @typedef {Outcome & {milliseconds: number}} Result the time is the command's own, with no loading or compiling */
/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] drops a run that waits, and stops one that has begun
 * @property {OnProgress} [onProgress]
 * @property {number} [compileSeconds] the limit for each source
 */

const COMPILE_SECONDS = 60;

// A run is handed this many compiled sources unasked, so that most runs need not be repeated.
const OFFERED = 8;

export class Engine {
  #worker = new Remote('run_worker.js');
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  constructor() {
    loadEngine(() => {}).catch(() => {}); // the first run will say if it fails
  }

  /**
   * Runs `halfwarp ...words` in a fresh folder that holds the files, after the runs that were asked for before it.
   * The result's `files` are those that the command wrote. It rejects with the signal's reason, or with an Error whose
   * message is fit for a student.
   * @param {string[]} words @param {Files} files @param {Options} [options] @returns {Promise<Result>}
   */
  run(words, files, options = {}) {
    const snapshot = { words: [...words], files: { ...files } };
    const turn = this.#queue.then(() => unlessAborted(this.#run(snapshot, options), options.signal));
    this.#queue = turn.catch(() => {});
    return unlessAborted(turn, options.signal);
  }

  /** @param {{words: string[], files: Files}} command @param {Options} options @returns {Promise<Result>} */
  async #run({ words, files }, { signal, onProgress: watch, compileSeconds: seconds = COMPILE_SECONDS }) {
    /** @type {OnProgress} */
    const onProgress = (progress) => {
      if (!signal?.aborted) watch?.(progress);
    };
    const module = await loadEngine(onProgress);
    const job = { words, files, compiled: mostRecent(OFFERED), compilerVersion: parts.compilerVersion };
    for (;;) {
      const start = performance.now();
      /** @type {Outcome & {needs: Need[]}} */
      const { needs, ...outcome } = await this.#worker.ask({ module, job }, signal, onProgress);
      if (needs.length === 0) return { ...outcome, milliseconds: performance.now() - start };
      for (const [done, need] of needs.entries()) {
        signal?.throwIfAborted();
        const text = `Compiling ${need.source}`;
        const onStart = () => onProgress({ stage: 'compile', done, total: needs.length, text });
        const { name, bytes } = await compiledFor(need, files, { seconds, signal, onProgress, onStart });
        // Otherwise the run would ask again for ever.
        if (!need.names.includes(name))
          throw new Error(`${need.source} cannot be compiled, since the command changes it.`);
        job.compiled.set(name, bytes);
      }
    }
  }
}
