// Where a view opens, and where its errors and findings lead.
import { goTo, moveCursor, select, selectInstruction, stack } from './actions.js';
import { issueAt, longestWait, rowAt, worstConflict } from './blame.js';
import { nextIssue, runOf, worstAccess } from './data.js';
import { upTo } from './format.js';
import { ui, update } from './store.js';
/** @import { Fault, Finding, Place, View } from './types.js' */

/** The panel that pictures a cause, if not the one for accesses. @type {Record<string, string | undefined>} */
const PANEL_OF_CAUSE = {
  occupancy: 'occupancy',
  small_blocks: 'occupancy',
  few_blocks: 'chip',
  bandwidth_cap: 'chip',
  slow_instruction: 'chip',
  divergence: 'lanes',
  memory_latency: 'timeline',
  dependent_chain: 'timeline',
};

/** @param {Finding} finding */
export const panelOf = (finding) => PANEL_OF_CAUSE[finding.cause] ?? 'access';

/** @param {View} view */
function bringForward(view) {
  if (!ui.stacked.includes(view)) stack(view, true);
}

/** @param {View} view @param {Fault} fault */
export function showFault(view, { pc, slot, cycle }) {
  bringForward(view);
  select(view, pc, { slot: cycle === undefined ? -1 : slot });
  if (cycle !== undefined) moveCursor(cycle);
}

/** Shows a thread at a line, or only the line if its warp was not recorded. @param {View} view @param {Place} place */
export function showPlace(view, place) {
  bringForward(view);
  const issue = issueAt(view, place);
  if (issue) goTo(issue);
  else select(view, -1, { slot: -1, row: rowAt(view, place) });
}

/** @param {View} view @param {Finding} finding */
export function showFinding(view, finding) {
  const pc = finding.where?.pc ?? -1;
  const event = panelOf(finding) === 'timeline'
    ? longestWait(view, (row, i) => row.writer[i] >= 0 && (row.writer[i] === pc || row.pc[i] === pc))
    : nextIssue(view, -1, 1, (row, i) => row.pc[i] === pc);
  goTo(event);
  select(view, pc, { finding, access: finding.access ? { pc, seen: finding.access } : null });
}

/** The first place that the run's error blames, if that is in this view. @param {View} view */
function blamedPlace(view) {
  const { defects = [], writer, where, status } = runOf(view);
  const defect = defects.find(({ severity, kernel }) => severity === 'error' && kernel === view.kernel);
  if (where && !['check', 'mismatch', 'limit'].includes(status)) return rowAt(view, where) >= 0 ? where : undefined;
  return defect?.places.at(-1) ?? (writer?.kernel === view.kernel ? writer : undefined);
}

/** @param {View} view */
export const isBlamed = (view) => !!(view.fault ?? blamedPlace(view));

/** Opens a view at its error, else at its first finding, else at its worst conflict or access. @param {View} view */
export function openView(view) {
  select(view, -1, { slot: -1 });
  bringForward(view);
  const place = blamedPlace(view);
  const finding = view.figures?.findings?.find((each) => each.worth_fixing);
  if (view.fault) return showFault(view, view.fault);
  if (place) return showPlace(view, place);
  if (finding) return showFinding(view, finding);
  const worst = worstConflict(view) ?? worstAccess(view, upTo(view.code.length));
  if (worst) selectInstruction(view, worst.pc, worst.seen);
  const issue = nextIssue(view, (worst?.seen.cycle ?? 0) - 1, 1, (row, i) => !worst || row.pc[i] === worst.pc);
  update({ slot: issue?.row.slot ?? -1 });
  if (issue) moveCursor(issue.row.from[issue.index]);
}

/** Opens a view, and leaves the cursor where it is so that runs can be compared in one cycle. @param {View} view */
export function switchView(view) {
  const { cycle, first, length } = ui;
  const wasStacked = ui.stacked.includes(view);
  openView(view);
  if (wasStacked && !isBlamed(view)) update({ cycle, first, length });
}
