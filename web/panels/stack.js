// A warp's reconvergence stack as an instruction issues, drawn as textbooks do, from the top down.
import { stackOf } from '../data.js';
import { element, tableHead } from '../dom.js';
import { lanesIn, ranges, upTo } from '../format.js';
/** @import { View, WarpEvent } from '../types.js' */

/** Lane 0 is on the left. @param {View} view @param {number} mask */
function maskCell({ chip }, mask) {
  const lanes = lanesIn(mask);
  const bits = upTo(chip.warp_size).map((lane) => (lanes.includes(lane) ? element('b', {}, '1') : '0'));
  return element('td.mask', { title: `lanes ${ranges(lanes)}` }, bits);
}

/** @param {View} view @param {number | null} pc */
function pcCell({ code }, pc) {
  if (pc === null) return element('td', { title: 'These lanes meet no others.' }, '–');
  const label = code[pc]?.label;
  return element('td', { title: code[pc]?.text ?? 'the end' }, `${pc}`, label && element('span.dim', {}, ` ${label}`));
}

/** @param {View} view @param {number | null} pc @param {boolean} mayGoRound */
function rejoinCell(view, pc, mayGoRound) {
  const cell = pcCell(view, pc);
  if (mayGoRound) cell.append(element('span.dim', {}, ' or later'));
  return cell;
}

/** @param {WarpEvent} issue */
export function stackTable(issue) {
  const { view, row, index } = issue;
  const { entries, set_aside: setAside } = stackOf(issue);
  const rows = entries.map(([pc, rejoinsAt, mask, mayGoRound], depth) => element(depth === 0 ? 'tr.chosen' : 'tr', {},
    pcCell(view, depth === 0 ? row.pc[index] : pc), rejoinCell(view, rejoinsAt, mayGoRound), maskCell(view, mask)));
  const aside = setAside.map(([pc, reason, mask]) =>
    element('tr', {}, pcCell(view, pc), element('td.dim', {}, `set aside: ${reason}`), maskCell(view, mask)));
  return element('table', {}, tableHead(['next pc', 'reconvergence pc', 'mask']), element('tbody', {}, rows, aside));
}
