// The top of the page: the selected launch's figures, and every run and launch side by side.
import { stack } from '../actions.js';
import { CONFLICT, DATA, VIEWS, costOf, runOf } from '../data.js';
import { byId, element, fill, tableHead } from '../dom.js';
import { commas, duration, excess, flopRate, largest, percent, sum } from '../format.js';
import { switchView } from '../opening.js';
import { stateBar } from '../states.js';
import { ui, watch } from '../store.js';
import { verdictOf } from './errors.js';
/** @import { Run, View } from '../types.js' */

function showHeading() {
  const { title, figures, chip } = ui.view;
  const run = runOf(ui.view);
  document.title = `${title} · halfwarp`;
  fill(byId('title'), title);
  const figure = (/** @type {string} */ value, /** @type {string} */ name) =>
    element('li', {}, element('b', {}, value), ` ${name}`);
  fill(byId('figures'),
    figures?.timed && [
      figure(commas(figures.cycles), 'cycles'),
      figure(duration(figures.seconds), ''),
      figure(figures.ipc.toFixed(2), 'IPC'),
    ],
    figures?.timed && figures.flops.per_second > 0 && figure(flopRate(figures.flops.per_second), ''),
    figures && figure(percent(figures.occupancy.fraction), 'occupancy'),
    figures?.timed && figure(percent(figures.occupancy.achieved), 'achieved'),
    figures?.timed === false ? element('li', {}, 'functional: not timed') : figure(chip.scheduler, 'scheduler'),
    element('li', {}, verdictOf(run)));
  byId('output').hidden = run.output === '';
  fill(byId('output-body'), run.output);
}

/** Without the launch overhead, as `compare` has it for speed. @param {View} view */
const runningTime = ({ figures, chip }) => (figures?.cycles ?? 0) / chip.clock_hz;

/** @param {View} view @param {number} firstSeconds @param {number} longest */
function figureCells(view, firstSeconds, longest) {
  const { figures, code } = view;
  if (!figures) return [element('td', { colspan: 8 })];
  const cost = costOf(code);
  const timed = (/** @type {string} */ text) => (figures.timed ? text : '–');
  const texts = [
    timed(commas(figures.cycles)),
    timed(duration(figures.seconds)),
    timed(`${(firstSeconds / runningTime(view)).toFixed(2)}×`),
    timed(figures.ipc.toFixed(2)),
    excess(cost.passes, cost.ideal),
    timed(commas(cost.states[CONFLICT])),
    excess(cost.moved, cost.used),
  ];
  return [
    ...texts.map((text) => element('td.number', {}, text)),
    element('td.stalls', {}, stateBar(cost.states, (sum(cost.states) * longest) / runningTime(view))),
  ];
}

/** @param {Run} run @param {number} firstSeconds @param {number} longest */
function runRows(run, firstSeconds, longest) {
  const verdict = () => element('td', {}, verdictOf(run));
  if (run.views.length === 0) return [element('tr', {}, element('th', { colspan: 9 }, run.label), verdict())];
  return run.views.map((view) => {
    const radio = element('input', { type: 'radio', name: 'view', change: () => switchView(view) });
    const toggle = () => stack(view, !ui.stacked.includes(view));
    const box = element('input', { type: 'checkbox', 'aria-label': `${view.name} on the timeline`, change: toggle });
    const row = element('tr', {}, element('th', {}, element('label', {}, radio, view.name)),
      figureCells(view, firstSeconds, longest), verdict(), element('td', {}, box));
    watch(['view', 'stacked'], () => {
      row.classList.toggle('chosen', view === ui.view);
      Object.assign(radio, { checked: view === ui.view });
      Object.assign(box, { checked: ui.stacked.includes(view), disabled: view === ui.view });
    });
    return row;
  });
}

export function startRuns() {
  watch(['view'], showHeading);
  if (DATA.runs.length === 1 && VIEWS.length === 1) return;
  const times = VIEWS.filter(({ figures }) => figures).map(runningTime);
  const longest = largest(times);
  const head = tableHead(['', '>cycles', '>time with overhead', '>speed', '>IPC', '>passes',
    '>conflict stalls', '>bytes', 'cycles, by warp state', 'result', 'timeline']);
  const rows = DATA.runs.flatMap((run) => runRows(run, times[0], longest));
  fill(byId('runs'), element('table', {}, head, element('tbody', {}, rows))).hidden = false;
}
