// The line between the editor and the results, which can be dragged, or moved with the arrow keys.
import { byId } from '../../dom.js';
import { clamp } from '../../format.js';

const USUAL_PERCENT = 42;

export function startDivider() {
  const [divider, workbench] = [byId('divider'), byId('workbench')];
  const moveTo = (/** @type {number} */ percent) => {
    divider.ariaValueNow = `${Math.round(clamp(percent, Number(divider.ariaValueMin), Number(divider.ariaValueMax)))}`;
    workbench.style.setProperty('--authoring', `${divider.ariaValueNow}%`);
  };
  moveTo(USUAL_PERCENT);
  divider.addEventListener('pointerdown', ({ pointerId }) => divider.setPointerCapture(pointerId));
  divider.addEventListener('pointermove', ({ pointerId, clientX }) => {
    const { left, width } = workbench.getBoundingClientRect();
    if (divider.hasPointerCapture(pointerId)) moveTo((100 * (clientX - left)) / width);
  });
  divider.addEventListener('keydown', ({ key }) =>
    moveTo(Number(divider.ariaValueNow) + ({ ArrowLeft: -2, ArrowRight: 2 }[key] ?? 0)));
}
