// Asks the engine for a command's results in the forms that the playground shows.
import { quote } from 'shell-quote';
/** @import { Engine } from './engine/client.js' */
/** @import { Command } from './work/commands.js' */

/**
 * @typedef {{stage: string, done: number, total: number, text: string}} Progress
 * @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch
 * @typedef {{words: string[], status: number, out: string, err: string, json: any, html?: string,
 *   svg?: string}} Answer
 */

/**
 * @param {Engine} engine @param {Command} command @param {('json' | 'html' | 'svg')[]} forms besides text
 * @param {Watch} watch @returns {Promise<Answer>}
 */
export async function ask(engine, { words, files }, forms, watch = {}) {
  const flags = forms.map((form) => `--${form}=.answer.${form}`);
  const { status, out, err, files: written } = await engine.run([...words, ...flags], files, watch);
  const [json, html, svg] = ['json', 'html', 'svg'].map((form) => textOf(written[`.answer.${form}`]));
  return { words, status, out, err, json: JSON.parse(json ?? '{}'), html, svg };
}

/** @param {Uint8Array | undefined} bytes */
export const textOf = (bytes) => bytes && new TextDecoder().decode(bytes);

/** As it would be typed in a shell. @param {string[]} words */
export const commandLine = (words) => ['halfwarp', ...words.flatMap((word) => /^(--[\w-]+)=(?!-)(.*)$/s.exec(word)
  ?.slice(1) ?? word).map((word) => (/^[\w.,:=+/-]+$/.test(word) ? word : quote([word])))].join(' ');

/**
 * Runs one task at a time, and only the latest matters. A task that has just begun is left to finish, because stopping
 * the engine costs more than most runs do.
 */
export class Latest {
  static WORTH_FINISHING_MS = 150;
  #task = new AbortController();
  #stopper = new AbortController();

  /** The task checks `isLatest` before it shows anything. */
  begin() {
    const stopper = this.#stopper;
    this.#task.abort();
    setTimeout(() => stopper.abort(), Latest.WORTH_FINISHING_MS);
    const task = (this.#task = new AbortController());
    this.#stopper = new AbortController();
    return { signal: this.#stopper.signal, isLatest: () => !task.signal.aborted };
  }

  stop() {
    this.#task.abort();
    this.#stopper.abort();
  }
}
