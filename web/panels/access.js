// One warp's access: its lanes against the banks, pass by pass, or against the memory segments.
import { moveCursor } from '../actions.js';
import { placeOf, shapeOf } from '../data.js';
import { byId, element, fill, tableHead } from '../dom.js';
import { commas, lanesIn, largest, percent, plural, ranges, upTo } from '../format.js';
import { ui, watch } from '../store.js';
import { faultNodes, findingNodes, targetList } from './cause.js';
/** @import { Banks, Pass, Segments, Shape, ShownAccess, View } from '../types.js' */

/** The lane, or a star for several. @param {number[]} lanes */
const laneMark = (lanes) => (lanes.length > 1 ? '∗' : `${lanes[0]}`);

/** @param {number[]} columns @param {HTMLElement} head @param {HTMLElement[]} rows */
function gridOf(columns, head, rows) {
  return element('table.grid', { style: `--columns:${columns.length}` }, head, element('tbody', {}, rows));
}

/** @param {Pass} pass @param {number} bank @param {Shape} shape */
function bankCell({ served, excess: isExcess }, bank, shape) {
  const own = served.filter((request) => request[1] === bank);
  if (own.length === 0) return element('td');
  const lanes = own.map(([lane]) => lane);
  const title = `bank ${bank} gives ${elementOf(shape, lanes[0])} (word ${own[0][2]}) to lane ${ranges(lanes)}`;
  const letters = largest(shape.indexes?.map((index) => index?.length ?? 0) ?? []);
  return element(isExcess ? 'td.wasted' : 'td.used',
    { title, 'data-index': `${shape.indexes?.[lanes[0]]}`, style: `--letters:${letters}` }, laneMark(lanes));
}

/** "tile[17]". @param {Shape} shape @param {number} lane */
const elementOf = ({ array, indexes }, lane) => `${array}${indexes?.[lane]}`;

/** @param {Shape} shape @param {Banks} banks */
function banksNodes(shape, { count, ideal, verdict, passes }) {
  const columns = upTo(ui.view.chip.banks);
  const rows = passes.map((pass, i) =>
    element(i > 0 && pass.group !== passes[i - 1].group ? 'tr.group' : 'tr', {},
      element('th', {}, `${i + 1}${pass.excess ? '+' : '\u2007'}`),
      columns.map((bank) => bankCell(pass, bank, shape))));
  const late = new Set(passes.flatMap((pass) => (pass.excess ? pass.served.map(([lane]) => lane) : [])));
  const targets = shape.offsets.flatMap((offset, lane) =>
    (offset === null ? [] : { lane, place: elementOf(shape, lane), isBad: late.has(lane) }));
  const head = tableHead(['bank', ...columns.map(String)]);
  return [
    element('p.verdict', {}, element(count > ideal ? 'b.bad' : 'b', {}, verdict)),
    gridOf(columns, head, rows),
    element('p.dim', {}, 'A row is a pass (+ if a conflict added it); a cell is the lane served (∗ for several). ',
      `Lanes go ${lanesIn(passes[0].group).length} at a time, and ask for:`),
    targetList(targets),
  ];
}

/** @param {Shape} shape @param {Segments} segments @param {number} base */
function segmentsNodes({ offsets, width }, { moved, used, transactions }, base) {
  const { segment } = ui.view.chip;
  const cell = Math.min(segment, Math.max(Math.min(width, 4), segment / 32));
  const columns = upTo(segment / cell);
  const rows = transactions.map(([offset, bytes, mask]) => {
    const cells = columns.map((column) => {
      const at = offset - (offset % segment) + column * cell;
      if (at + cell <= offset || at >= offset + bytes) return element('td');
      const lanes = lanesIn(mask)
        .filter((lane) => Number(offsets[lane]) < at + cell && Number(offsets[lane]) + width > at);
      if (lanes.length === 0) return element('td.unused', { title: 'moved, but not used' });
      return element('td.used', { title: `address ${base + at}: lane ${ranges(lanes)}` }, laneMark(lanes));
    });
    return element('tr', {}, element('th', { title: `at address ${base + offset}` }, `${bytes} B`), cells);
  });
  const head = element('tr', {}, element('th', {}, 'byte'),
    columns.filter((column) => column % 8 === 0).map((column) =>
      element('th.start', { colspan: Math.min(8, columns.length - column) }, `${column * cell}`)));
  return [
    element('p.verdict', {}, element(moved > used ? 'b.bad' : 'b', {}, plural(transactions.length, 'transaction')),
      `: ${commas(moved)} bytes moved for ${commas(used)} used (${percent(used / moved)})`),
    gridOf(columns, element('thead', {}, head), rows),
    element('p.dim', {}, `A row is a transaction in its ${segment}-byte segment; a cell is the lane that uses `,
      'those bytes (∗ for several). Hatched bytes are moved but not used.'),
  ];
}

/** @param {View} view @param {ShownAccess} access */
function accessNodes(view, access) {
  const { index, block, warp, cycle } = access.seen;
  const shape = shapeOf(view, index);
  const [base] = view.accesses[index];
  const addresses = shape.offsets.flatMap((offset, lane) => (offset === null ? [] : `${lane}: ${base + offset}`));
  return [
    access.delays !== undefined && element('p', {}, `w${access.delays} waits for the extra passes of this access:`),
    element('p', {}, element('code', {}, view.code[access.pc].text),
      element('span.dim', {}, ` ${placeOf(view, access.pc)}, warp ${warp} of block ${block} `),
      cycle !== undefined && element('button.link', { click: () => moveCursor(cycle) }, `cycle ${commas(cycle)}`)),
    ...(shape.banks ? banksNodes(shape, shape.banks) : []),
    ...(shape.segments ? segmentsNodes(shape, shape.segments, base) : []),
    element('details', {},
      element('summary', {}, `Each lane's address (${shape.width}-byte ${shape.space} ${shape.kind})`),
      element('ul.addresses', {}, addresses.map((text) => element('li', {}, text)))),
  ];
}

function showAccess() {
  const { view, access, finding, pc } = ui;
  const show = (/** @type {string} */ title, /** @type {import('../dom.js').Child[]} */ nodes) => {
    fill(byId('access-title'), title);
    fill(byId('access-body'), nodes);
  };
  if (access) show('One access', accessNodes(view, access));
  else if (finding) show('The cause', findingNodes(view, finding));
  else if (view.fault?.pc === pc) show('Where it stopped', faultNodes(view, view.fault));
  else show('One access', [element('p.dim', {},
    'Select a line or an issue that uses shared or global memory, to see where its lanes fall.')]);
}

export const startAccess = () => watch(['view', 'access', 'finding', 'pc'], showAccess);
