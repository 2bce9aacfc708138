// What the mouse, the buttons and the keys do.
import { accessBehind, hasConflict } from './blame.js';
import { CONFLICT, VIEWS, eventAt, nextIssue, worstAccess } from './data.js';
import { clamp, largest } from './format.js';
import { ui, update } from './store.js';
/** @import { Seen, View, WarpEvent } from './types.js' */

const FEWEST_CYCLES = 8;

/** The cycles that the stacked recordings cover, with that of a fault. */
export function extent() {
  const rows = ui.stacked.flatMap((view) => view.recording.rows);
  if (rows.length === 0) return { from: 0, to: 1 };
  const ends = [...rows.map(({ to }) => to[to.length - 1]), ...ui.stacked.map(({ fault }) => (fault?.cycle ?? -1) + 1)];
  return { from: Math.min(...rows.map((row) => row.from[0])), to: largest(ends) };
}

/** @param {number} first @param {number} length */
export function showCycles(first, length) {
  const { from, to } = extent();
  length = Math.min(Math.max(length, FEWEST_CYCLES), to - from);
  update({ first: clamp(first, from, to - length), length });
}

export const fitCycles = () => showCycles(0, Infinity);

/** @param {number} factor @param {number} around the cycle that stays in its place */
export function zoomAround(factor, around) {
  const length = Math.max(ui.length / factor, FEWEST_CYCLES);
  showCycles(around - ((around - ui.first) * length) / ui.length, length);
}

/** Brings the cursor to the middle if it is in sight, and otherwise keeps the middle. @param {number} factor */
export function zoom(factor) {
  const isInSight = ui.cycle + 1 > ui.first && ui.cycle < ui.first + ui.length;
  const length = Math.max(ui.length / factor, FEWEST_CYCLES);
  showCycles((isInSight ? ui.cycle + 0.5 : ui.first + ui.length / 2) - length / 2, length);
}

/** @param {number} share of the width */
export const pan = (share) => showCycles(ui.first + share * ui.length, ui.length);

/** @param {number} cycle */
export function moveCursor(cycle) {
  const { from, to } = extent();
  update({ cycle: clamp(Math.floor(cycle), from, to - 1) });
  if (ui.cycle < ui.first || ui.cycle + 1 > ui.first + ui.length) showCycles(ui.cycle - ui.length / 4, ui.length);
}

/**
 * Selects an instruction, or none, and drops whatever was shown of the last.
 * @param {View} view @param {number} pc @param {Partial<typeof ui>} more
 */
export function select(view, pc, more = {}) {
  update({ view, pc, row: view.code[pc]?.row ?? -1, access: null, finding: null, ...more });
}

/** @param {View} view @param {number} pc @param {Seen} [seen] in place of its worst access */
export function selectInstruction(view, pc, seen) {
  select(view, pc, { access: seen ? { pc, seen } : pc === view.fault?.pc ? null : worstAccess(view, [pc]) });
}

/** @param {number} row @param {number[]} pcs its instructions */
export function selectLine(row, pcs) {
  const { fault } = ui.view;
  if (fault && pcs.includes(fault.pc)) selectInstruction(ui.view, fault.pc);
  else select(ui.view, -1, { row, access: worstAccess(ui.view, pcs) });
}

/** A wait for a bank conflict selects the access that has it. @param {WarpEvent} event */
export function selectEvent(event) {
  const { view, row, index } = event;
  const access = accessBehind(event);
  select(view, row.state[index] === CONFLICT && access ? access.pc : row.pc[index], { slot: row.slot, access });
}

/** @param {WarpEvent | null} event */
export function goTo(event) {
  if (!event) return;
  moveCursor(event.row.from[event.index]);
  selectEvent(event);
}

/** @param {1 | -1} step */
export const stepIssue = (step) => goTo(nextIssue(ui.view, ui.cycle, step));

/** @param {View} view @param {number} after */
export function conflictAfter(view, after) {
  return nextIssue(view, after, 1, ({ access }, i) => hasConflict(view, access[i]));
}

export const nextConflict = () => goTo(conflictAfter(ui.view, ui.cycle) ?? conflictAfter(ui.view, -1));

/** @param {1 | -1} step */
export function stepWarp(step) {
  const { rows } = ui.view.recording;
  const row = rows[clamp(rows.findIndex(({ slot }) => slot === ui.slot) + step, 0, rows.length - 1)];
  if (!row) return;
  const event = eventAt(ui.view, row, ui.cycle);
  if (event) selectEvent(event);
  else update({ slot: row.slot });
}

/** The zoom stays, unless all was in sight. @param {View} view @param {boolean} isShown */
export function stack(view, isShown) {
  const before = extent();
  const wasWhole = ui.length >= before.to - before.from;
  update({ stacked: VIEWS.filter((each) => (each === view ? isShown : ui.stacked.includes(each))) });
  showCycles(ui.first, wasWhole ? Infinity : ui.length);
  const { from, to } = extent();
  update({ cycle: clamp(ui.cycle, from, to - 1) });
}
