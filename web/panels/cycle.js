// The cycle under the cursor: what each scheduler picked, and what each warp is doing.
import { selectEvent } from '../actions.js';
import { eventsAt, placeOf } from '../data.js';
import { byId, element, fill, reveal } from '../dom.js';
import { commas } from '../format.js';
import { showFault } from '../opening.js';
import { awaitedText, describeEvent, stateTag } from '../states.js';
import { ui, watch } from '../store.js';
import { pickItems } from './picks.js';
/** @import { Fault, View, WarpEvent } from '../types.js' */

/** @param {WarpEvent} event */
function warpRow(event) {
  const { view, row, index } = event;
  const awaited = awaitedText(event);
  const text = view.code[row.pc[index]].text;
  return element(row.slot === ui.slot ? 'tr.chosen' : 'tr', { click: () => selectEvent(event), title: text },
    element('th', {}, `w${row.slot}`),
    element('td', {}, stateTag(row.state[index])),
    element('td.clipped', {}, awaited || element('code', {}, text)));
}

/** The faulting cycle never ended, so the other warps are as they were in the one before. @param {View} view
 * @param {Fault} fault @param {WarpEvent[]} before */
function faultRows(view, fault, before) {
  const own = element(fault.slot === ui.slot ? 'tr.chosen' : 'tr', { click: () => showFault(view, fault) },
    element('th', {}, `w${fault.slot}`),
    element('td', {}, element('b.bad', {}, '× stops the run')),
    element('td.clipped', {}, element('code', {}, view.code[fault.pc].text)));
  const others = before.filter(({ row }) => row.slot !== fault.slot).map(warpRow);
  const heading = element('tr.heading', {}, element('td', { colspan: 3 }, 'The others, one cycle earlier:'));
  return [own, others.length > 0 && heading, ...others];
}

/** @param {View} view @param {Fault} fault */
function describeFault(view, { slot, warp, block, lane, pc }) {
  return [
    element('p', {}, element('b', {}, `w${slot}`), ` · warp ${warp} of block ${block}, lane ${lane}`),
    element('p', {}, element('code', {}, view.code[pc].text), ` ${placeOf(view, pc)}`),
  ];
}

/** In the full window the timeline is hidden, so the other stacked runs' picks are here too. */
function showPicks() {
  const isShared = byId('cycle').classList.contains('large') && ui.stacked.length > 1;
  fill(byId('picks'), isShared
    ? ui.stacked.map((view) => element(view === ui.view ? 'li.run.chosen' : 'li.run', {},
      element('h3', {}, view.name), element('ul', {}, pickItems(view, ui.cycle))))
    : pickItems(ui.view, ui.cycle));
}

function showCycle() {
  const { view, cycle } = ui;
  const fault = view.fault?.cycle === cycle ? view.fault : null;
  const events = eventsAt(view, fault ? cycle - 1 : cycle);
  fill(byId('cycle-title'), `Cycle ${commas(cycle)}`);
  fill(byId('warps'), fault ? faultRows(view, fault, events) : events.map(warpRow));
  const chosen = events.find(({ row }) => row.slot === ui.slot);
  fill(byId('warp'), fault?.slot === ui.slot ? describeFault(view, fault) : chosen && describeEvent(chosen));
  byId('warp').setAttribute('aria-live', ui.playing ? 'off' : 'polite');
  reveal(byId('warps-pane'), byId('warps').querySelector('.chosen'));
}

export function startCycle() {
  watch(['view', 'stacked', 'cycle', 'look'], showPicks);
  watch(['view', 'cycle', 'slot'], showCycle);
}
