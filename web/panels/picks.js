// What each scheduler did with a cycle, in its policy's own words.
import { ISSUED, eventsAt, valueAt } from '../data.js';
import { element } from '../dom.js';
import { upTo } from '../format.js';
/** @import { View } from '../types.js' */

/** Why there is nothing to say of a cycle, if that is so. @param {View} view @param {number} cycle */
function silenceAt({ recording, fault, figures }, cycle) {
  if (fault?.cycle === cycle) return `The run stops here, with w${fault.slot}.`;
  if (cycle < recording.from || (cycle >= recording.to && recording.cut) || recording.rows.length === 0)
    return 'This cycle was not recorded.';
  if (cycle < recording.to) return null;
  return !figures || cycle >= figures.cycles ? 'The run has ended.' : 'No warp is on this SM.';
}

/** A box for each warp, filled if it is in the set. @param {number[]} slots @param {number[]} active */
function activeSetNode(slots, active) {
  const label = `active set: ${active.map((slot) => `w${slot}`).join(', ') || 'empty'}`;
  return element('span.set', { role: 'img', title: label, 'aria-label': label }, 'active set ',
    slots.map((slot) => element(active.includes(slot) ? 'i.in' : 'i', {}, `${slot}`)));
}

/** An item for each scheduler. @param {View} view @param {number} cycle */
export function pickItems(view, cycle) {
  const silence = silenceAt(view, cycle);
  if (silence) return [element('li', {}, silence)];
  const { schedulers: count, scheduler: policy } = view.chip;
  const events = eventsAt(view, cycle);
  return upTo(count).map((index) => {
    const own = events.filter(({ row }) => row.slot % count === index);
    const picked = own.find((event) => event.row.state[event.index] === ISSUED);
    const log = view.recording.schedulers[index];
    const reason = log?.reasons[valueAt(log.reason, cycle)] ?? 'it has no running warp';
    const active = log?.sets[valueAt(log.active, cycle)];
    return element('li', {}, element('span.pick', { title: reason },
      `Scheduler ${count > 1 ? `${index} ` : ''}(${policy}) `,
      picked ? element('b', {}, `picks w${picked.row.slot}`) : 'issues nothing', ': ',
      element('span.reason', {}, reason)),
    active && activeSetNode(own.map(({ row }) => row.slot), active));
  });
}
