// What is plotted, and the controls that choose it.
import { byId, element, fill } from '../dom.js';
import { metricGroups, metricName } from './metrics.js';
import { SWEEP, VARIED, combinations, figureOf, headingOf, labelOf, numbersOf, placeOn } from './results.js';

/** @typedef {import('./results.js').Axis} Axis */
/** @typedef {{name: string, runs: import('./results.js').Run[], hue: number, form: number}} Series */
/** An axis that is neither `across` nor `fixed` at a value gives a series for each of its values.
 * @typedef {{metric: string, isLog: boolean, across: Axis, fixed: Map<Axis, number>, coloured?: Axis}} View */

const SERIES_AT_FIRST = 8;

/** Fixes axes, the longest first, until the series are few enough to tell apart. @param {Axis} across */
function fixedFor(across) {
  const free = VARIED.filter((axis) => axis !== across).sort((a, b) => b.values.length - a.values.length);
  const best = SWEEP.runs.find((run) => run.status === 'ok');
  const fixed = free.filter((_, i) => combinations(free.slice(i)) > SERIES_AT_FIRST);
  return new Map(fixed.map((axis) => [axis, best ? placeOn(best, axis) : 0]));
}

/** The colours go to the free axis that has most values. @param {Axis} across */
function axesFor(across) {
  const fixed = fixedFor(across);
  const others = VARIED.filter((axis) => axis !== across).sort((a, b) => a.values.length - b.values.length);
  return { across, fixed, coloured: others.findLast((axis) => !fixed.has(axis)) ?? others.at(-1) };
}

/**
 * It depends on the series' own values and not on which others are shown, so that a filter changes no colour.
 * @param {View} view @param {import('./results.js').Run} run
 */
function styleOf({ across, coloured }, run) {
  const rest = VARIED.filter((axis) => axis !== across && axis !== coloured);
  return {
    hue: coloured ? placeOn(run, coloured) : 0,
    form: rest.reduce((form, axis) => form * axis.values.length + placeOn(run, axis), 0),
  };
}

/** The longest axis of numbers goes across. @returns {View} */
export function firstView() {
  const byLength = [...VARIED].sort((a, b) => a.values.length - b.values.length);
  const across = byLength.findLast(numbersOf) ?? byLength.at(-1) ?? SWEEP.axes[0];
  const isFunctional = SWEEP.runs.some((run) => figureOf(run, 'cycles') === 0);
  return { metric: isFunctional ? 'warp_instructions' : 'cycles', isLog: false, ...axesFor(across) };
}

/** @param {View} view @returns {Series[]} */
export function seriesOf(view) {
  const free = VARIED.filter((axis) => axis !== view.across && !view.fixed.has(axis));
  /** @type {Map<string, Series>} */
  const all = new Map();
  for (const run of SWEEP.runs) {
    if ([...view.fixed].some(([axis, place]) => placeOn(run, axis) !== place)) continue;
    const key = free.map((axis) => placeOn(run, axis)).join();
    if (!all.has(key)) all.set(key, { name: labelOf(run, free), runs: [], ...styleOf(view, run) });
    all.get(key)?.runs.push(run);
  }
  return [...all.values()];
}

/** @param {string} id @param {string} name @param {string[]} texts @param {number} chosen
 * @param {(place: number) => void} choose */
function menu(id, name, texts, chosen, choose) {
  const change = (/** @type {Event} */ event) => choose(/** @type {HTMLSelectElement} */ (event.target).selectedIndex);
  const options = texts.map((text, i) => element('option', { selected: i === chosen }, text));
  return element('label', {}, name, element('select', { id, change }, options));
}

/** @param {View} view @param {(view: View) => void} show */
function metricMenu(view, show) {
  const change = (/** @type {Event} */ event) =>
    show({ ...view, metric: /** @type {HTMLSelectElement} */ (event.target).value });
  const option = (/** @type {string} */ metric) =>
    element('option', { value: metric, selected: metric === view.metric }, metricName(metric));
  const groups = metricGroups().map(([label, metrics]) => element('optgroup', { label }, metrics.map(option)));
  fill(byId('meaning'), 'In the CSV and the JSON, this is ', element('code', {}, view.metric), '. ',
    SWEEP.meanings[view.metric]);
  return element('label', {}, 'Plot', element('select', { id: 'metric', change }, groups));
}

/** @param {View} view @param {(view: View) => void} show */
export function showChoices(view, show) {
  const others = VARIED.filter((axis) => axis !== view.across);
  const valueMenu = (/** @type {Axis} */ axis) =>
    menu(`axis${SWEEP.axes.indexOf(axis)}`, headingOf(axis), ['all', ...axis.labels], (view.fixed.get(axis) ?? -1) + 1,
      (place) => {
        const fixed = new Map(view.fixed).set(axis, place - 1);
        if (place === 0) fixed.delete(axis);
        show({ ...view, fixed });
      });
  const focused = document.activeElement?.closest('#choices [id]')?.id;
  const toggle = () => show({ ...view, isLog: !view.isLog });
  fill(byId('choices'),
    metricMenu(view, show),
    VARIED.length > 0 && menu('across', 'against', VARIED.map(headingOf), VARIED.indexOf(view.across),
      (i) => show({ ...view, ...axesFor(VARIED[i]) })),
    others.map(valueMenu),
    others.length > 1 && menu('coloured', 'colour by', others.map(headingOf),
      others.findIndex((axis) => axis === view.coloured), (i) => show({ ...view, coloured: others[i] })),
    element('label', {}, element('input', { id: 'log', type: 'checkbox', checked: view.isLog, change: toggle }),
      'log scale'));
  if (focused) document.getElementById(focused)?.focus();
}
