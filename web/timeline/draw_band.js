// Draws one view's warps. Close up, each event is a labelled box. From afar, each column of pixels
// takes the state that fills most of it, so that a frame costs one pass over the events in sight.
import { penFor } from '../canvas.js';
import { CONFLICT, DATA, FINISHED, ISSUED, NOT_SELECTED, firstAfter, writerOf } from '../data.js';
import { awaitedText, shortName, stateName } from '../states.js';
import { ui } from '../store.js';
import { drawActiveSets } from './draw_active.js';
/** @import { Look, Sheet } from '../canvas.js' */
/** @import { Row, View, WarpEvent } from '../types.js' */
/** @typedef {Sheet & {view: View, look: Look, scale: number, pitch: number, gap: number}} Band */

const BOXES_FROM = 2; // pixels a cycle
const STRIPES = 3; // from afar, the last of a row's stripes marks the columns with an issue

/** @param {Row} row @param {Uint32Array} pixels STRIPES lines @param {Look} look */
function shadeRow(row, pixels, { paints }) {
  const width = pixels.length / STRIPES;
  const scale = width / ui.length;
  const cover = new Float32Array(DATA.states.length);
  const issues = [];
  let column = -1;
  let best = 0;
  for (let i = firstAfter(row, ui.first); row.from[i] < ui.first + ui.length; i++) {
    const state = row.state[i];
    const end = Math.min(width, (row.to[i] - ui.first) * scale);
    let x = Math.max(0, (row.from[i] - ui.first) * scale);
    if (state === ISSUED) issues.push(Math.floor(x));
    while (x < end) {
      if (Math.floor(x) !== column) {
        column = Math.floor(x);
        cover.fill(0);
        best = 0;
      }
      const next = Math.min(end, column + 1);
      cover[state] += next - x;
      if (cover[state] > best) {
        best = cover[state];
        pixels[column] = paints[state].pixel;
      }
      x = Math.max(next, Math.floor(end));
      if (x > next) pixels.fill(paints[state].pixel, next, x);
    }
  }
  for (let stripe = 1; stripe < STRIPES; stripe++) pixels.copyWithin(stripe * width, 0, width);
  if (ui.onlyState < 0 || ui.onlyState === ISSUED)
    for (const x of issues) pixels[(STRIPES - 1) * width + x] = paints[ISSUED].pixel;
}

const shades = document.createElement('canvas');

/** @param {Band} band */
function drawFromAfar({ pen, width, height, view, look, pitch, gap }) {
  const { rows } = view.recording;
  const image = new ImageData(pen.canvas.width, STRIPES * rows.length);
  const pixels = new Uint32Array(image.data.buffer);
  const size = STRIPES * image.width;
  rows.forEach((row, i) => shadeRow(row, pixels.subarray(i * size, (i + 1) * size), look));
  [shades.width, shades.height] = [image.width, image.height];
  shades.getContext('2d')?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(shades, 0, 0, width, height);
  rows.forEach((_, i) => pen.clearRect(0, (i + 1) * pitch - gap, width, gap));
}

/**
 * Conflicts are hatched, so that they can be told without colour.
 * @param {CanvasRenderingContext2D} pen @param {string} colour
 */
function hatching(pen, colour) {
  const tile = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
  const ink = /** @type {CanvasRenderingContext2D} */ (tile.getContext('2d'));
  ink.fillStyle = colour;
  ink.fillRect(0, 0, 8, 8);
  ink.fillStyle = '#ffffff70';
  for (let i = 0; i < 8; i++) ink.fillRect(i, 7 - i, 1, 1);
  return pen.createPattern(tile, 'repeat') ?? colour;
}

/** @param {string} text */
function issueLabels(text) {
  const name = shortName(text);
  return [text, name, name.slice(0, 4), name.split('.')[0].slice(0, 3)];
}

/** However short, none reads as work. @param {WarpEvent} event */
function waitLabels(event) {
  const state = event.row.state[event.index];
  const [label, awaited] = [stateName(state), awaitedText(event)];
  if (state === FINISHED) return [label];
  const name = DATA.states[state].name.replace('_', ' ');
  const labels = [awaited ? `${label}: ${awaited}` : label, label, `wait: ${name}`, `wait:\n${name}`];
  // Most narrow boxes are of warps that are not selected, and a word in each would drown the issues.
  return state === NOT_SELECTED ? labels : [...labels, 'wait'];
}

/**
 * The longest label that fits; an issue's may stand on end.
 * @param {Band} band @param {WarpEvent} event @param {number[]} box
 */
function labelBox({ pen, look }, event, [x, y, width, height]) {
  const { view, row, index } = event;
  const state = row.state[index];
  const size = Math.min(0.85 * look.em, height - 1);
  const labels = state === ISSUED ? issueLabels(view.code[row.pc[index]].text) : waitLabels(event);
  const stands = state === ISSUED && height > width && width >= size - 1;
  const lines = labels.map((label) => label.split('\n')).find((each) => each.length * size <= height
    && each.every((line) => line.length * 0.6 * size + 3 <= (stands ? height : width)));
  if (!lines) return;
  pen.save();
  pen.font = `${state === ISSUED ? 'bold ' : ''}${size}px ${look.mono}`;
  pen.fillStyle = look.paints[state].ink;
  pen.textAlign = 'center';
  pen.translate(x + width / 2, y + height / 2);
  if (stands) pen.rotate(-Math.PI / 2);
  lines.forEach((line, i) => pen.fillText(line, 0, 1 + (i - (lines.length - 1) / 2) * size));
  pen.restore();
}

/** @param {Band} band */
function drawBoxes(band) {
  const { pen, width, view, look, scale, pitch, gap } = band;
  const fills = look.paints.map(({ fill }, state) => (state === CONFLICT ? hatching(pen, fill) : fill));
  const seam = scale >= 6 ? 1 : 0;
  view.recording.rows.forEach((row, place) => {
    for (let index = firstAfter(row, ui.first); row.from[index] < ui.first + ui.length; index++) {
      const x = Math.round(Math.max(0, (row.from[index] - ui.first) * scale));
      const wide = Math.round(Math.min(width, (row.to[index] - ui.first) * scale)) - x - seam;
      pen.fillStyle = fills[row.state[index]];
      pen.fillRect(x, place * pitch, wide, pitch - gap);
      if (pitch >= 10 && wide >= 10) labelBox(band, { view, row, index }, [x, place * pitch, wide, pitch - gap]);
    }
  });
}

/** Outlines a wait, and the issue that it waits for. @param {Band} band @param {WarpEvent} event */
function drawPointed({ pen, view, look, scale, pitch, gap }, event) {
  const y = view.recording.rows.indexOf(event.row) * pitch;
  pen.strokeStyle = look.ink;
  pen.lineWidth = 2;
  for (const { row, index } of [event, writerOf(event) ?? event]) {
    const x = (row.from[index] - ui.first) * scale;
    pen.strokeRect(x, y + 1, (row.to[index] - row.from[index]) * scale, pitch - gap - 2);
  }
}

/** Marks the selected line's issues. @param {Band} band */
function drawSelected({ pen, view, look, scale, pitch, gap }) {
  pen.fillStyle = look.ink;
  const thick = Math.min(4, pitch / 3);
  view.recording.rows.forEach((row, place) => {
    for (let i = firstAfter(row, ui.first); row.from[i] < ui.first + ui.length; i++) {
      if (row.state[i] === ISSUED && view.code[row.pc[i]].row === ui.row)
        pen.fillRect((row.from[i] - ui.first) * scale, (place + 1) * pitch - gap - thick, scale, thick);
    }
  });
}

/** Without this, a recording that was cut would look like a run that ended early. @param {Band} band */
function drawCut({ pen, width, height, view, look, scale }) {
  const x = Math.max(0, (view.recording.to - ui.first) * scale);
  pen.fillStyle = look.dim;
  for (let y = 0; y < height; y += 8) pen.fillRect(x, y, 2, 4);
  pen.font = `${0.85 * look.em}px ${look.mono}`;
  const label = 'goes on, not recorded';
  if (x + 8 + pen.measureText(label).width < width) pen.fillText(label, x + 8, height / 2);
}

/** A cross where the faulting warp would have issued. @param {Band} band */
function drawFault({ pen, width, view: { fault, recording }, look, scale, pitch, gap }) {
  const place = recording.rows.findIndex(({ slot }) => slot === fault?.slot);
  if (fault?.cycle === undefined || place < 0) return;
  const size = Math.max(scale, look.em);
  const right = (fault.cycle + 1 - ui.first) * scale;
  if (right > width + size) return;
  pen.fillStyle = look.ink;
  pen.fillRect(right - size, place * pitch, size, pitch - gap);
  pen.fillStyle = look.paper;
  pen.font = `bold ${Math.min(look.em, pitch)}px ${look.mono}`;
  pen.fillText('×', right - size / 2 - pen.measureText('×').width / 2, place * pitch + (pitch - gap) / 2);
}

/** @param {HTMLElement} canvas @param {View} view @param {Look} look */
export function drawBand(canvas, view, look) {
  const sheet = penFor(canvas);
  const pitch = sheet.height / view.recording.rows.length;
  const gap = pitch > 24 ? 3 : pitch > 6 ? 1 : 0;
  const band = { ...sheet, view, look, pitch, gap, scale: sheet.width / ui.length };
  if (band.scale < BOXES_FROM) drawFromAfar(band);
  else drawBoxes(band);
  if (band.scale >= BOXES_FROM && view === ui.view) drawSelected(band);
  drawActiveSets(band);
  if (view.recording.cut) drawCut(band);
  drawFault(band);
  if (ui.pointed?.view === view) drawPointed(band, ui.pointed);
}
