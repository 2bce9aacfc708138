// Outlines the stretches in which a warp is in its scheduler's active set, for a policy that has one.
import { changeAt } from '../data.js';
import { ui } from '../store.js';
/** @import { View } from '../types.js' */
/** @import { Band } from './draw_band.js' */

/** @param {View} view */
export const hasActiveSet = (view) => view.recording.schedulers.some(({ sets }) => sets.length > 0);

/** @param {Band} band */
export function drawActiveSets({ pen, view, look, scale, pitch, gap }) {
  const { rows, schedulers } = view.recording;
  const line = pitch > 24 ? 3 : pitch > 9 ? 2 : 1;
  pen.fillStyle = look.ink;
  rows.forEach(({ slot }, place) => {
    const log = schedulers[slot % view.chip.schedulers];
    if (!log?.sets.length) return;
    const { from, value } = log.active;
    const isIn = log.sets.map((set) => set.includes(slot));
    for (let i = Math.max(0, changeAt(log.active, ui.first)); from[i] < ui.first + ui.length; i++) {
      if (!isIn[value[i]]) continue;
      const x = (from[i] - ui.first) * scale;
      while (isIn[value[i + 1]]) i++;
      const [y, width, height] = [place * pitch, (from[i + 1] - ui.first) * scale - x, pitch - gap];
      pen.fillRect(x, y, width, line);
      if (pitch <= 9 || width < 4 * line) continue; // the rest of the outline would hide the states
      pen.fillRect(x, y + height - line, width, line);
      pen.fillRect(x, y, line, height);
      pen.fillRect(x + width - line, y, line, height);
    }
  });
}
