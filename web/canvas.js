// A canvas that is sharp on any screen, in the style sheet's colours.
import { DATA } from './data.js';
import { rem } from './dom.js';
import { ui } from './store.js';

/** @typedef {{fill: string, ink: string, pixel: number}} Paint */

/** @param {number[]} rgb @returns {Paint} */
function paintOf([red, green, blue]) {
  return {
    fill: `rgb(${red},${green},${blue})`,
    ink: 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? '#000' : '#fff',
    pixel: new Uint32Array(new Uint8Array([red, green, blue, 255]).buffer)[0],
  };
}

/** The colours and sizes as they are now. If one state is singled out, the others fade. */
export function currentLook() {
  const style = getComputedStyle(document.documentElement);
  const value = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const rgb = (/** @type {string} */ name) => [1, 3, 5].map((at) => parseInt(value(name).slice(at, at + 2), 16));
  const paper = rgb('paper');
  const paints = DATA.states.map(({ name }, state) => {
    const strength = ui.onlyState < 0 || ui.onlyState === state ? 1 : 0.15;
    return paintOf(rgb(name).map((part, i) => Math.round(paper[i] + strength * (part - paper[i]))));
  });
  const [ink, dim, heat, mono] = ['ink', 'dim', 'heat', 'mono'].map(value);
  return { paints, ink, dim, heat, paper: value('paper'), mono, em: rem() };
}

/** @typedef {ReturnType<typeof currentLook>} Look */

/** Clears the canvas, and returns a pen that works in CSS pixels. @param {HTMLElement} node */
export function penFor(node) {
  const canvas = /** @type {HTMLCanvasElement} */ (node);
  const { clientWidth: width, clientHeight: height } = canvas;
  const pixels = [width, height].map((size) => Math.max(1, Math.round(size * devicePixelRatio)));
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.textBaseline = 'middle';
  return { pen, width, height };
}

/** @typedef {ReturnType<typeof penFor>} Sheet */
