// An exercise's cases, as `run` marks them.
import { element } from '../../dom.js';
/** @import { Answer } from '../asking.js' */
/** @import { Project } from '../work/project.js' */

/** @typedef {{name: string, verdict: string, reason: string, score: number, points: number, hidden: boolean,
 *   hint?: string}} Case */

/** @param {Answer} marks */
export const scoreOf = ({ json }) => (json.cases ? `: ${json.score} of ${json.out_of}` : '');

/** @param {Case} graded @param {(name: string) => void} watch */
function caseNode({ name, verdict, reason, score, points, hidden, hint }, watch) {
  const hasPassed = verdict === 'pass';
  return element('li', {},
    element('p', {}, element(hasPassed ? 'b.good' : 'b.bad', {}, hasPassed ? '✓ pass' : '✗ fail'),
      element('b', {}, name), element('span.dim', {}, `${score} of ${points}`),
      !hidden && element('button.link', { click: () => watch(name) }, 'Watch this case')),
    !hasPassed && element('pre', {}, reason),
    hint && element('p.dim', {}, `Hint: ${hint}`));
}

/** @param {Answer} marks @param {Project} project @param {(name: string) => void} watch */
export function marksNodes({ json, err }, { launch }, watch) {
  /** @type {Case[]} */
  const cases = json.cases ?? [];
  return [
    element('p.dim', {}, `These marks are for practice. They follow this project's own ${launch}, which anyone can `,
      'edit, and not the GPU or the settings that are chosen above.'),
    element('ul.cases', {}, cases.map((graded) => caseNode(graded, watch))),
    element('pre', {}, err),
  ];
}
