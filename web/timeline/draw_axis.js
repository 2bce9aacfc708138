// The ruler above the timeline, and the overview of the whole recording below it.
import { extent } from '../actions.js';
import { penFor } from '../canvas.js';
import { DATA } from '../data.js';
import { commas, largest, sum, upTo } from '../format.js';
import { ui } from '../store.js';
/** @import { Look } from '../canvas.js' */

/** @param {HTMLElement} canvas @param {Look} look */
export function drawRuler(canvas, look) {
  const { pen, width, height } = penFor(canvas);
  const scale = width / ui.length;
  const least = Math.max(1, ((commas(Math.ceil(ui.first + ui.length)).length + 2) * 0.7 * look.em) / scale);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  pen.font = `${0.85 * look.em}px ${look.mono}`;
  pen.fillStyle = look.dim;
  for (let cycle = Math.ceil(ui.first / step) * step; cycle < ui.first + ui.length; cycle += step) {
    const x = Math.round((cycle - ui.first) * scale);
    pen.fillRect(x, height / 4, 1, height);
    if (x + 4 + pen.measureText(commas(cycle)).width < width) pen.fillText(commas(cycle), x + 4, height / 2);
  }
}

/**
 * How many warps are in each state, stacked, over all of the selected view.
 * @param {HTMLElement} canvas @param {Look} look
 */
export function drawOverview(canvas, look) {
  const { pen, width, height } = penFor(canvas);
  const { from, to } = extent();
  const count = Math.max(1, Math.min(to - from, Math.floor(width / 2)));
  const scale = count / (to - from);
  const columns = upTo(count).map(() => DATA.states.map(() => 0));
  for (const row of ui.view.recording.rows) {
    row.state.forEach((state, i) => {
      const [start, end] = [(row.from[i] - from) * scale, Math.min(count, (row.to[i] - from) * scale)];
      for (let x = Math.floor(start); x < end; x++) columns[x][state] += Math.min(end, x + 1) - Math.max(start, x);
    });
  }
  const unit = height / largest(columns.map(sum));
  columns.forEach((warps, i) => {
    const [left, right] = [i, i + 1].map((edge) => Math.round((edge * width) / count));
    let y = height;
    warps.forEach((amount, state) => {
      y -= amount * unit;
      pen.fillStyle = look.paints[state].fill;
      pen.fillRect(left, y, right - left, amount * unit);
    });
  });
}
