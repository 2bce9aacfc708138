// What went wrong in each run, at the top of the page, and the run's verdict in a word or two.
import { rowAt } from '../blame.js';
import { DATA } from '../data.js';
import { byId, element, fill } from '../dom.js';
import { fileName, plural } from '../format.js';
import { showFault, showPlace } from '../opening.js';
/** @import { Child } from '../dom.js' */
/** @import { Defect, Place, Run } from '../types.js' */

/** @type {Record<string, string | undefined>} */
const HEADLINES = {
  ok: 'The run finished, with warnings.',
  mismatch: 'The result is wrong. Fix that before looking at speed.',
  check: 'The checks found errors. Fix them before looking at speed.',
  limit: 'The run finished, but missed a limit.',
  refused: 'The kernel could not be launched.',
};

/** @param {Run} run */
const errorsOf = ({ defects = [] }) => defects.filter(({ severity }) => severity === 'error');

/** Whether its figures mean nothing until it is mended. A missed limit is a matter of speed. @param {Run} run */
export const isBroken = (run) => errorsOf(run).length > 0 || !['ok', 'limit'].includes(run.status);

/** @param {Run} run */
export function verdictOf(run) {
  const { status, checked, defects } = run;
  if (status === 'mismatch') return element('b.bad', {}, 'WRONG');
  if (!['ok', 'check', 'limit'].includes(status)) return element('b.bad', {}, status);
  if (isBroken(run)) return element('b.bad', {}, 'FAILED its checks');
  if (status === 'limit') return element('b.bad', {}, checked ? 'correct, but missed a limit' : 'missed a limit');
  if (checked) return element('b.good', {}, 'correct');
  return element('b', {}, defects ? 'passed its checks; result unchecked' : 'unchecked');
}

/** @param {Run} run @param {string} kernel @param {Place} place @param {string} action */
function placeLine(run, kernel, place, action) {
  const view = run.views.find((each) => each.kernel === kernel && rowAt(each, place) >= 0);
  const where = `${fileName(place.file)}:${place.line}`;
  const who = place.thread ? `thread (${place.thread}) of block (${place.block})` : 'the host';
  return element('p.place', {},
    view ? element('button.link', { click: () => showPlace(view, place) }, where) : place.line > 0 && where,
    ` ${who} ${action}`, view && element('code', {}, view.listing[rowAt(view, place)].text.trim()));
}

/** @param {Run} run @param {Defect} defect */
function defectNode(run, { severity, message, count, kernel, places }) {
  return element('div.defect', {},
    element('p', {}, element('strong', {}, `${severity}: ${message}`),
      ` (${count === 1 ? 'once' : plural(count, 'time')})`),
    places.map((place) => placeLine(run, kernel, place, place.action ?? '')));
}

/** @param {Run} run */
function headlineOf(run) {
  const headline = HEADLINES[run.status === 'ok' && isBroken(run) ? 'check' : run.status];
  if (headline) return headline;
  const hasEnded = run.views.length > 0 && run.views.every((view) => view.figures);
  return hasEnded ? `The timed run finished, but the checked run did not (${run.status}).`
    : `The run did not finish (${run.status}).`;
}

/** @param {Run} run @returns {Child[]} */
function noticesOf(run) {
  const { status, error, defects = [], missed_limits: limits, warnings } = run;
  const isListed = DATA.runs.flatMap(errorsOf).some(({ message }) => error?.includes(message));
  const isToldElsewhere = status === 'limit' || (status === 'check' && isListed);
  return [
    error && !isToldElsewhere && element('pre', {}, error),
    ...defects.map((defect) => defectNode(run, defect)),
    ...limits.map((limit) => element('p', {}, `Limit not met: ${limit}.`)),
    ...warnings.map((warning) => element('pre', {}, `warning: ${warning}`)),
  ].filter(Boolean);
}

/** @param {Run} run */
function faultLink({ views }) {
  const view = views.at(-1);
  const fault = view?.fault;
  return fault && element('button.link', { click: () => showFault(view, fault) }, 'Show where');
}

export function showErrors() {
  fill(byId('errors'), DATA.runs.map((run) => {
    const notices = noticesOf(run);
    return notices.length > 0 && element(run.error || isBroken(run) ? 'div' : 'div.mild', {},
      element('b', {}, run.label && `${run.label}: `, headlineOf(run)), ' ', faultLink(run), notices);
  }));
}
