// What the mouse does on the timeline and on the overview below it.
import { extent, moveCursor, pan, selectEvent, showCycles, zoomAround } from '../actions.js';
import { VIEWS, eventAt } from '../data.js';
import { byId, fill } from '../dom.js';
import { clamp } from '../format.js';
import { showFault } from '../opening.js';
import { describeEvent } from '../states.js';
import { ui, update } from '../store.js';

/** From 0 at its left edge to 1 at its right. @param {MouseEvent} mouse @param {HTMLElement} node */
function shareAcross(mouse, node) {
  const box = node.getBoundingClientRect();
  return (mouse.clientX - box.left) / box.width;
}

/** @param {MouseEvent} mouse */
const cycleUnder = (mouse) => ui.first + ui.length * shareAcross(mouse, byId('ruler'));

/** @param {MouseEvent} mouse */
function eventUnder(mouse) {
  for (const canvas of byId('bands').querySelectorAll('canvas')) {
    const view = VIEWS[Number(canvas.parentElement?.dataset.view)];
    const box = canvas.getBoundingClientRect();
    const { rows } = view.recording;
    const row = rows[Math.floor(((mouse.clientY - box.top) / box.height) * rows.length)];
    if (row && mouse.clientX >= box.left) return eventAt(view, row, Math.floor(cycleUnder(mouse)));
  }
  return null;
}

/** @param {MouseEvent | null} mouse */
function pointAt(mouse) {
  const event = mouse && eventUnder(mouse);
  const tip = byId('tip');
  tip.hidden = !event;
  if (event?.row !== ui.pointed?.row || event?.index !== ui.pointed?.index) {
    update({ pointed: event });
    fill(tip, event && describeEvent(event));
  }
  if (!mouse || !event) return;
  const below = mouse.clientY + 24;
  tip.style.left = `${clamp(mouse.clientX + 12, 0, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${below + tip.offsetHeight < innerHeight ? below : mouse.clientY - tip.offsetHeight - 16}px`;
}

/** @param {HTMLElement} plot */
export function listenToMouse(plot) {
  /** @type {{x: number, first: number, hasMoved: boolean} | null} */
  let drag = null;
  plot.addEventListener('pointerdown', (mouse) => {
    if (mouse.button !== 0) return;
    drag = { x: mouse.clientX, first: ui.first, hasMoved: false };
    plot.setPointerCapture(mouse.pointerId);
  });
  plot.addEventListener('pointermove', (mouse) => {
    if (drag && Math.abs(mouse.clientX - drag.x) > 3) drag.hasMoved = true;
    if (drag?.hasMoved) {
      showCycles(drag.first - ((mouse.clientX - drag.x) * ui.length) / byId('ruler').clientWidth, ui.length);
    }
    pointAt(drag?.hasMoved ? null : mouse);
  });
  plot.addEventListener('pointerup', (mouse) => {
    if (drag?.hasMoved === false) {
      const event = eventUnder(mouse);
      moveCursor(Math.max(ui.first, cycleUnder(mouse)));
      const faulted = ui.stacked.find(({ fault }) => fault?.cycle === ui.cycle);
      if (event) selectEvent(event);
      else if (faulted?.fault) showFault(faulted, faulted.fault);
    }
    drag = null;
  });
  plot.addEventListener('pointercancel', () => (drag = null));
  plot.addEventListener('pointerleave', () => pointAt(null));
  plot.addEventListener('dblclick', (mouse) => zoomAround(4, cycleUnder(mouse)));
  // The plain wheel is left to scroll, since the rows may be taller than the window.
  plot.addEventListener('wheel', (wheel) => {
    const pixels = wheel.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY)) pan((pixels * wheel.deltaX) / plot.clientWidth);
    else if (wheel.ctrlKey) zoomAround(1.004 ** (-pixels * wheel.deltaY), cycleUnder(wheel));
    else return;
    wheel.preventDefault();
    pointAt(wheel);
  }, { passive: false });
}

/** @param {HTMLElement} overview */
export function listenToOverview(overview) {
  const centre = (/** @type {PointerEvent} */ mouse) => {
    if (mouse.buttons !== 1) return;
    overview.setPointerCapture(mouse.pointerId);
    const { from, to } = extent();
    showCycles(from + (to - from) * shareAcross(mouse, overview) - ui.length / 2, ui.length);
  };
  overview.addEventListener('pointerdown', centre);
  overview.addEventListener('pointermove', centre);
}
