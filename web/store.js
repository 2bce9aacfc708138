// What the reader has chosen. Panels watch the fields that they show, and know nothing of each other.
import { VIEWS } from './data.js';
/** @import { Finding, ShownAccess, View, WarpEvent } from './types.js' */

export const ui = {
  view: VIEWS[0],
  stacked: /** @type {View[]} */ ([]), // those on the timeline
  cycle: 0,
  first: 0, // the timeline shows `length` cycles from here
  length: 1,
  rowScale: 1,
  slot: -1,
  row: -1, // of the listing
  pc: -1,
  access: /** @type {ShownAccess | null} */ (null),
  finding: /** @type {Finding | null} */ (null),
  pointed: /** @type {WarpEvent | null} */ (null),
  onlyState: -1,
  playing: false,
  look: 0, // counts changes of theme and size
};

/** @type {{keys: (keyof typeof ui)[], show: () => void}[]} */
const watchers = [];

/**
 * Calls `show` now, and after each change to one of the fields.
 * @param {(keyof typeof ui)[]} keys @param {() => void} show
 */
export function watch(keys, show) {
  watchers.push({ keys, show });
  show();
}

/** @param {Partial<typeof ui>} changes */
export function update(changes) {
  const before = { ...ui };
  Object.assign(ui, changes);
  for (const { keys, show } of watchers) if (keys.some((key) => ui[key] !== before[key])) show();
}
