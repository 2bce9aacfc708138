// Both sides of a worker that answers one question at a time.

/** What a student is told when a worker's own code has thrown. @param {unknown} error */
function explained(error) {
  const text = error instanceof Error ? error.message : `${error}`;
  if (/call stack|recursion/i.test(text))
    return 'The emulator ran out of stack. Something in these files is nested more deeply than a browser allows.';
  if (/out of memory|allocat/i.test(text))
    return 'The browser ran out of memory. Try smaller buffers or a smaller GPU, or close other tabs.';
  return error instanceof Error && error.name === 'Error' ? text : `The emulator has crashed: ${text}`;
}

/** In the worker. @param {(question: any, report: (progress: object) => void) => Promise<object>} answer */
export function answerQuestions(answer) {
  addEventListener('message', async ({ data }) => {
    try {
      postMessage({ answer: await answer(data, (progress) => postMessage({ progress })) });
    } catch (error) {
      postMessage({ failure: explained(error) });
    }
  });
}

/** Rejects as soon as the signal is aborted.
 * @template T @param {Promise<T>} promise @param {AbortSignal} [signal] @returns {Promise<T>} */
export const unlessAborted = (promise, signal) =>
  new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });

/** In the page. A worker that fails or is interrupted is replaced at once, so that the next question need not wait. */
export class Remote {
  #script;
  #worker;

  /** @param {string} script its name beside this one */
  constructor(script) {
    this.#script = new URL(script, import.meta.url);
    this.#worker = this.#start();
  }

  #start() {
    const worker = { thread: new Worker(this.#script, { type: 'module' }), hasFailed: false, isBusy: false };
    worker.thread.addEventListener('error', () => (worker.hasFailed = true));
    return worker;
  }

  #replace() {
    this.#worker.thread.terminate();
    this.#worker.thread.onmessage = null;
    this.#worker = this.#start();
  }

  /** @param {object} question @param {AbortSignal} [signal] @param {(progress: any) => void} [onProgress] */
  async ask(question, signal, onProgress) {
    signal?.throwIfAborted();
    if (this.#worker.hasFailed || this.#worker.isBusy) this.#replace();
    const worker = this.#worker;
    const { thread } = worker;
    worker.isBusy = true;
    try {
      return await unlessAborted(
        new Promise((resolve, reject) => {
          thread.onmessage = ({ data }) => {
            if (data.progress) onProgress?.(data.progress);
            else if (data.answer) resolve(data.answer);
            else reject(new Error(data.failure));
          };
          thread.onerror = () =>
            reject(new Error('The emulator could not start. Check your connection, and reload the page.'));
          thread.postMessage(question);
        }),
        signal,
      );
    } catch (error) {
      if (worker === this.#worker) this.#replace();
      throw error;
    } finally {
      worker.isBusy = false;
    }
  }
}
