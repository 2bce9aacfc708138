// A command line as it is typed, and as words.
import { parse, quote } from 'shell-quote';

const SWITCHES = ['lanes', 'picks', 'functional', 'check', 'store', 'no-passes'];

/** There is no shell, so the words end at the first pipe or redirection. @param {string} line */
export function wordsIn(line) {
  const entries = parse(line.replace(/\s2>&1/, ' '), (name) => `$${name}`)
    .map((entry) => (typeof entry !== 'string' && 'pattern' in entry ? entry.pattern : entry));
  const end = entries.findIndex((entry) => typeof entry !== 'string');
  return { words: /** @type {string[]} */ (end < 0 ? entries : entries.slice(0, end)), isFiltered: end >= 0 };
}

/** @param {string[]} words those after "halfwarp" */
export function partsOf([verb, ...rest]) {
  /** @type {[string, string][]} */
  const flags = [];
  /** @type {string[]} */
  const operands = [];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, value] = /^--([^=]+)=?(.*)$/s.exec(word.replace(/^-D/, '--define=')) ?? [];
    if (!name) operands.push(word);
    else flags.push([name, value || (SWITCHES.includes(name) ? 'yes' : rest.shift() ?? '')]);
  }
  return { verb, operands, flags };
}

/** As it would be typed in a shell. @param {string[]} words */
export const commandLine = (words) => ['halfwarp', ...words.flatMap((word) => /^(--[\w-]+)=(?!-)(.*)$/s.exec(word)
  ?.slice(1) ?? word).map((word) => (/^[\w.,:=+/-]+$/.test(word) ? word : quote([word])))].join(' ');
