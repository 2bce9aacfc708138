// The commands in a lesson's console blocks, and the projects that they stand for.
import { fileName } from '../../format.js';
import { exampleProject } from '../work/examples.js';
import { partsOf } from '../work/words.js';
/** @import { Examples } from '../work/examples.js' */
/** @import { Project, State } from '../work/project.js' */

/** Each command of a block, and what it printed when the lesson was written. @param {string} block */
export const commandsIn = (block) => block.split(/^\$ /m).slice(1).map((piece) => {
  const [line, ...printed] = piece.split('\n');
  return { line, printed: printed.join('\n').trimEnd() };
});

/** @param {Project} project @param {string} key @param {string} value */
function choose(project, key, value) {
  if (key === 'gpu' || key === 'scheduler') project[key] = value;
  else if (key === 'kernel') project.form = { kernel: value };
  else if (key.includes('.')) project.settings = { ...project.settings, [key]: value };
  else project.constants = `${project.constants} ${key}=${value}`.trim();
}

/** Of each list of values, it takes the one at `end`. @param {Examples} examples @param {string[]} words
 * @param {0 | -1} end */
function projectAt(examples, words, end) {
  const { verb, operands, flags } = partsOf(words);
  const project = exampleProject(examples, operands.at(end) ?? '');
  if (!project) return undefined;
  const oneOf = (/** @type {string} */ list) => list.split(',').at(end) ?? '';
  for (const [flag, text] of flags) {
    const [, key, value] = /^([^=]*)=?(.*)$/s.exec(text) ?? [];
    if (flag === 'gpu' || flag === 'scheduler') choose(project, flag, oneOf(text));
    if (flag === 'kernel') choose(project, flag, text);
    if (flag === 'define' || flag === 'set') choose(project, key, value);
    if (flag === 'vary') choose(project, key, oneOf(value));
  }
  const title = fileName(operands.at(end) ?? '').replace(/\.\w+$/, '');
  return { ...project, title, note: '', explain: verb === 'explain', check: flags.some(([flag]) => flag === 'check') };
}

/**
 * A command that compares several runs gives its last as the project, with its first pinned.
 * @param {Examples} examples @param {string[]} words those after "halfwarp" @returns {State | undefined}
 */
export function stateFor(examples, words) {
  const [first, last] = [projectAt(examples, words, 0), projectAt(examples, words, -1)];
  return last && { project: last, pinned: first && JSON.stringify(first) !== JSON.stringify(last) ? first : null };
}

/** @param {Examples} examples */
export const programFiles = ({ files }) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith('programs/')));
