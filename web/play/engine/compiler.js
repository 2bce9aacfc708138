// Finds what a source compiles to: among recent results, among the examples that came with the site, or with clang.
import parts from 'built:parts';
import { fetchPart } from './downloads.js';
import { couldNotFetch, loadCompiler, loadEngine } from './loading.js';
import { Remote } from './remote.js';
/** @import { Compiled } from './clang.js' */
/** @import { Files, Need } from './instance.js' */
/** @import { OnProgress } from './loading.js' */

const MOST_KEPT = 200;

// An abandoned compilation may finish, since the same source is often wanted again, but it must not hold up the next.
const SECONDS_ONCE_ABANDONED = 2;

/** The most recently used comes last. @type {Map<string, Uint8Array>} */
const kept = new Map();

/** @type {Remote | undefined} */
let worker;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {number} count */
export const mostRecent = (count) => new Map([...kept].slice(-count));

/** @param {string} name @param {Uint8Array} bytes @returns {Compiled} */
function keep(name, bytes) {
  kept.delete(name);
  kept.set(name, bytes);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return { name, bytes, isLasting: true };
}

/** @param {Need} need */
async function findReadyMade({ names }) {
  for (const name of names) {
    const bytes = kept.get(name);
    if (bytes) return keep(name, bytes);
  }
  const name = names.find((each) => Object.hasOwn(parts.compiled, each));
  if (name === undefined) return undefined;
  try {
    return keep(name, new Uint8Array(await (await fetchPart(parts.compiled[name])).arrayBuffer()));
  } catch (cause) {
    throw couldNotFetch('example', cause);
  }
}

/** @param {object} question @param {string} source @param {number} seconds @param {AbortSignal} [signal] */
async function askClang(question, source, seconds, signal) {
  const limit = new AbortController();
  const stopAfter = (/** @type {number} */ wait) =>
    setTimeout(
      () =>
        limit.abort(
          new Error(`The compiler was stopped after ${seconds} s, the limit. Something in ${source} keeps it busy.`),
        ),
      1000 * wait,
    );
  const timers = [stopAfter(seconds)];
  const abandon = () => timers.push(stopAfter(SECONDS_ONCE_ABANDONED));
  signal?.addEventListener('abort', abandon);
  try {
    return /** @type {Compiled} */ (await worker?.ask(question, limit.signal));
  } finally {
    signal?.removeEventListener('abort', abandon);
    timers.forEach(clearTimeout);
  }
}

/**
 * @param {Need} need @param {Files} files
 * @param {{seconds: number, signal?: AbortSignal, onProgress: OnProgress, onStart: () => void}} options
 * @returns {Promise<Compiled>}
 */
export async function compiledFor(need, files, { seconds, signal, onProgress, onStart }) {
  const ready = await findReadyMade(need);
  if (ready) return ready;
  worker ??= new Remote('compile_worker.js');
  const code = { module: await loadEngine(onProgress), ...(await loadCompiler(onProgress)) };
  onStart();
  const turn = queue.then(async () => {
    const meanwhile = await findReadyMade(need);
    if (meanwhile) return meanwhile;
    signal?.throwIfAborted();
    const made = await askClang({ ...code, need, files }, need.source, seconds, signal);
    return made.isLasting ? keep(made.name, made.bytes) : made;
  });
  queue = turn.catch(() => {});
  return turn;
}
