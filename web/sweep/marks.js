// The colour and shape of each series, and the legend.
import { byId, element, fill, shape } from '../dom.js';

const HUES = 7;
const SHAPES = ['M-4.5,0a4.5,4.5 0 1 0 9,0a4.5,4.5 0 1 0 -9,0', 'M-4,-4h8v8h-8z', 'M0,-5.5l5.5,9.5h-11z',
  'M0,-5.5l5.5,5.5l-5.5,5.5l-5.5,-5.5z', 'M0,5.5l5.5,-9.5h-11z'];
const CROSS = 'M-4,-4l8,8m0,-8l-8,8';

/** @typedef {{hue: number, form: number}} Style */

/** @param {Style} style */
export const hueOf = ({ hue }) => `color: var(--series${hue % HUES})`;

/** @typedef {'ok' | 'wrong' | 'stopped'} Look */

/** @param {import('./results.js').Run} run @returns {Look} */
export const lookOf = (run) => (run.figures.length === 0 ? 'stopped' : run.status === 'ok' ? 'ok' : 'wrong');

/** @param {Style} style @param {Look} look @param {number} x @param {number} y */
export function mark({ hue, form }, look, x, y) {
  const d = look === 'stopped' ? CROSS : SHAPES[(hue + 2 * form) % SHAPES.length];
  return shape(`path.mark.${look}`, { d, transform: `translate(${x},${y})` });
}

/** @param {import('./view.js').Series[]} all */
export function showLegend(all) {
  /** @param {Style} style @param {Look} look @param {string} text */
  const entry = (style, look, text) => element('li', {},
    shape('svg', { viewBox: '-6 -6 12 12', style: look === 'ok' ? hueOf(style) : '' }, mark(style, look, 0, 0)),
    text);
  const plain = { hue: 0, form: 0 };
  const has = (/** @type {Look} */ look) => all.some(({ runs }) => runs.some((run) => lookOf(run) === look));
  fill(byId('legend'), all.map((series) => series.name !== '' && entry(series, 'ok', series.name)),
    has('wrong') && entry(plain, 'wrong', 'a wrong result, or past a limit'),
    has('stopped') && entry(plain, 'stopped', 'could not launch, or did not end'));
}
