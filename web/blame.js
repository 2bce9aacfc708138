// From a symptom to its cause. A wait is counted at the instruction that waits, which is seldom the one to blame.
import { CONFLICT, ISSUED, accessOf, issueOf, nextIssue, shapeOf, wasteOf, worstAccess, writerOf } from './data.js';
import { largest } from './format.js';
/** @import { Place, Row, ShownAccess, View, WarpEvent } from './types.js' */

/** @param {View} view @param {number} access */
export const hasConflict = (view, access) => wasteOf(view, access) > 1 && !!shapeOf(view, access).banks;

/** @param {WarpEvent | null} issue @returns {ShownAccess | null} */
function shownAccess(issue) {
  const seen = issue && accessOf(issue);
  return seen && { pc: issue.row.pc[issue.index], seen };
}

/** The worst access of the instruction that has the most excess passes, if any has. @param {View} view */
export function worstConflict(view) {
  const extraPasses = view.code.map(({ cost }) => cost.passes - cost.ideal);
  const most = largest(extraPasses);
  return most > 0 ? worstAccess(view, [extraPasses.indexOf(most)]) : null;
}

/**
 * The access whose excess passes hold a warp up: that of the load which it needs, or else the last one before it to
 * hold the unit, which may be another warp's.
 * @param {WarpEvent} event a wait in the state CONFLICT
 */
export function conflictBehind(event) {
  const { view, row, index } = event;
  const writer = writerOf(event);
  if (writer && hasConflict(view, row.access[writer.index])) return writer;
  return nextIssue(view, row.from[index] + 1, -1, ({ access }, i) => hasConflict(view, access[i]));
}

/** The access that an event makes or waits for, else the one that is waiting. @param {WarpEvent} event */
export function accessBehind(event) {
  if (event.row.state[event.index] !== CONFLICT) return shownAccess(writerOf(event)) ?? shownAccess(issueOf(event));
  const culprit = shownAccess(conflictBehind(event));
  return culprit ? { ...culprit, delays: event.row.slot } : worstConflict(event.view);
}

/** The longest wait that passes a test. @param {View} view @param {(row: Row, index: number) => boolean} test */
export function longestWait(view, test) {
  /** @type {WarpEvent | null} */
  let longest = null;
  let most = 0;
  for (const row of view.recording.rows) {
    for (let index = 0; index < row.state.length; index++) {
      if (row.state[index] === ISSUED || row.to[index] - row.from[index] <= most || !test(row, index)) continue;
      most = row.to[index] - row.from[index];
      longest = { view, row, index };
    }
  }
  return longest;
}

/** The row of the listing, or -1. @param {View} view @param {{file: string, line: number}} place */
export const rowAt = (view, { file, line }) => view.listing.findIndex((row) => row.line === line && row.file === file);

/** The first recorded issue of that thread's warp at that line; an access, if it has one. @param {View} view
 * @param {Place} place */
export function issueAt(view, place) {
  if (!place.block || !place.thread) return null;
  const flat = (/** @type {number[]} */ [x, y, z], /** @type {number[]} */ size) => x + size[0] * (y + size[1] * z);
  const [block, thread, line] = [flat(place.block, view.grid), flat(place.thread, view.block), rowAt(view, place)];
  const [warp, lane] = [Math.floor(thread / view.chip.warp_size), thread % view.chip.warp_size];
  const isThere = (/** @type {Row} */ row, /** @type {number} */ i) =>
    row.block[i] === block && row.warp[i] === warp
    && view.code[row.pc[i]].row === line && (row.lanes[i] >>> lane) % 2 > 0;
  return nextIssue(view, -1, 1, (row, i) => isThere(row, i) && row.access[i] >= 0) ?? nextIssue(view, -1, 1, isThere);
}
