// The classic figure of divergence: one warp's lanes against time, with a column for each instruction that it issues.
import { goTo, stepWarp } from '../actions.js';
import { ISSUED, firstAfter, stackOf } from '../data.js';
import { byId, element, fill, rem, shape } from '../dom.js';
import { clamp, commas, lanesIn, ranges, upTo } from '../format.js';
import { shortName } from '../states.js';
import { ui, watch } from '../store.js';
import { stackTable } from './stack.js';
/** @import { WarpEvent } from '../types.js' */

let firstColumn = 0; // it moves only when the cursor leaves the figure

/** The issues of the warp that has the selected slot, and which of them it is making or waiting to make. */
function issuesOfWarp() {
  const { view, cycle } = ui;
  const row = view.recording.rows.find(({ slot }) => slot === ui.slot);
  if (!row) return { issues: [], at: -1 };
  const now = Math.min(firstAfter(row, cycle), row.to.length - 1);
  const [first, last] = [row.block.indexOf(row.block[now]), row.block.lastIndexOf(row.block[now])];
  const issues = upTo(last + 1 - first).filter((i) => row.state[first + i] === ISSUED)
    .map((i) => ({ view, row, index: first + i }));
  return { issues, at: issues.findIndex(({ index }) => row.from[index] >= cycle) };
}

/** @typedef {{width: number, lane: number, top: number, bottom: number, foot: number}} LaneSizes */

/** @param {WarpEvent} issue @param {number} x @param {LaneSizes} sizes @param {boolean} isCurrent */
function laneColumn(issue, x, { width, lane: pitch, top, bottom, foot }, isCurrent) {
  const { view, row, index } = issue;
  const [pc, lanes, path] = [row.pc[index], row.lanes[index], stackOf(issue).entries[0][2]];
  const cells = (/** @type {string} */ kind, /** @type {number} */ mask) => shape(`path.${kind}`, {
    d: lanesIn(mask).map((lane) => `M${x},${top + lane * pitch}h${width - 2}v${pitch - 1}h${2 - width}z`).join(''),
  });
  const middle = x + width / 2 - 1;
  const column = shape(isCurrent ? 'g.issue.chosen' : 'g.issue', {},
    shape('title', {}, `cycle ${commas(row.from[index])}, pc ${pc}: ${view.code[pc].text}; `,
      `lanes ${ranges(lanesIn(lanes))}`),
    shape('rect', { x: x - 1, y: 1, width, height: foot - 2 }),
    cells('masked', ~path & (2 ** view.chip.warp_size - 1)), cells('guarded', path & ~lanes), cells('running', lanes),
    shape('text', { transform: `translate(${middle},${top - 4}) rotate(-90)`, dy: '0.35em' },
      `${pc} ${shortName(view.code[pc].text).slice(0, 9)}`),
    shape('text.when',
      { transform: `translate(${middle},${bottom + 4}) rotate(-90)`, dy: '0.35em', 'text-anchor': 'end' },
      `${row.from[index]}`));
  column.addEventListener('click', () => goTo(issue));
  return column;
}

/** @param {WarpEvent[]} issues @param {number} at */
function laneFigure(issues, at) {
  const { warp_size: size } = ui.view.chip;
  const isLarge = byId('lanes').classList.contains('large');
  const [left, room] = [3 * rem(), byId('lanes-figure').clientWidth];
  const width = clamp((room - left) / issues.length, 1.05 * rem(), 3 * rem());
  const count = Math.max(1, Math.floor((room - left) / width + 0.01));
  const focus = at < 0 ? issues.length - 1 : at;
  if (focus < firstColumn || focus >= firstColumn + count) firstColumn = focus - Math.floor(count / 4);
  firstColumn = clamp(firstColumn, 0, issues.length - count);
  const shown = issues.slice(firstColumn, firstColumn + count);

  const top = 6.5 * rem();
  const height = isLarge ? innerHeight - 16 * rem() : 12 * rem();
  const lane = Math.floor(clamp(height / size, 4, (isLarge ? 5 : 2) * rem()));
  const bottom = top + size * lane;
  const foot = bottom + (1 + 0.5 * `${ui.view.recording.to}`.length) * rem();
  const side = (/** @type {number} */ y, /** @type {string} */ text) =>
    shape('text.when', { x: left - 6, y, dy: '0.35em', 'text-anchor': 'end' }, text);
  const every = [1, 2, 4].find((step) => step * lane >= 0.9 * rem()) ?? 8;
  const label = `Lanes against instructions ${firstColumn + 1} to ${firstColumn + shown.length} of ${issues.length}`;
  return shape('svg', { width: room, height: foot, role: 'img', 'aria-label': label },
    side(top - rem(), 'pc'), side(bottom + rem(), 'cycle'),
    ...upTo(size).filter((i) => i % every === 0).map((i) => side(top + (i + 0.5) * lane, `${i}`)),
    ...shown.map((issue, i) =>
      laneColumn(issue, left + i * width, { width, lane, top, bottom, foot }, firstColumn + i === at)));
}

function showLanes() {
  const { issues, at } = issuesOfWarp();
  const issue = issues[at];
  const own = issues[0];
  fill(byId('lanes-of'), own && `w${ui.slot}: warp ${own.row.warp[own.index]} of block ${own.row.block[own.index]}`);
  fill(byId('lanes-figure'), own ? laneFigure(issues, at)
    : element('p.dim', {}, 'Select a warp that issues in the recording, to see its lanes.'));
  fill(byId('stack'), own && element('h3', {}, 'Reconvergence stack'), issue ? [
    element('p', {}, element('code', {}, ui.view.code[issue.row.pc[issue.index]].text),
      element('span.dim', {}, ` issues in cycle ${commas(issue.row.from[issue.index])}`)),
    stackTable(issue),
    element('p.dim', {}, 'The top entry runs until it reaches its reconvergence pc. Lane 0 is on the left of a mask.'),
  ] : own && element('p.dim', {}, 'This warp issues nothing more in the recording.'));
}

/** @param {1 | -1} step */
function stepOwnIssue(step) {
  const { issues } = issuesOfWarp();
  const isPast = (/** @type {WarpEvent} */ { row, index }) => step * row.from[index] > step * ui.cycle;
  goTo((step > 0 ? issues.find(isPast) : issues.findLast(isPast)) ?? null);
}

export function startLanes() {
  /** @type {Record<string, (() => void) | undefined>} */
  const moves = {
    ArrowLeft: () => stepOwnIssue(-1),
    ArrowRight: () => stepOwnIssue(1),
    ArrowUp: () => stepWarp(-1),
    ArrowDown: () => stepWarp(1),
  };
  for (const button of byId('lanes').querySelectorAll('[data-as]'))
    button.addEventListener('click', () => moves[button.getAttribute('data-as') ?? '']?.());
  byId('lanes').addEventListener('keydown', (event) => {
    const move = !event.shiftKey && !event.altKey && !event.metaKey && moves[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  });
  watch(['view', 'slot', 'cycle', 'look'], showLanes);
}
