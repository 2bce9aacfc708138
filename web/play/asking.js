// Asks the engine for a command's results in the forms that the playground shows.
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
