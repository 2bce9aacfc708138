// Which keys are the page's, and which belong to the control that has the focus.
//
// A control keeps its own keys only if the reader came to it with Tab. A click leaves the focus on a button or a menu
// too, but the reader then expects the arrows and the space bar to go on working as they did.
import { byId } from './dom.js';
import { ui } from './store.js';

let hasTabbed = false;

/** @param {Element} control @param {string} key */
function isOwnKey(control, key) {
  if (control.closest('dialog')) return true;
  if (control instanceof HTMLInputElement && control.type === 'number') {
    const isEdited = control.value !== `${ui.cycle}`;
    return /^\d$/.test(key) || (/^(Arrow|Home|End)/.test(key) && (isEdited || hasTabbed));
  }
  if (!hasTabbed) return false;
  if (control.matches('select')) return /^( |ArrowUp|ArrowDown|Home|End)$/.test(key);
  if (control.matches('input[type=radio]')) return /^( |ArrowUp|ArrowDown)$/.test(key);
  return key === ' ' && control.matches('button, summary, input');
}

/**
 * @param {(name: string, isInTimeline: boolean) => ((source: Element) => void) | undefined} commandFor
 * the name is a key's, such as "c" or "Shift+ArrowLeft"
 */
export function listenToKeys(commandFor) {
  addEventListener('pointerdown', () => (hasTabbed = false), true);
  addEventListener('keydown', (event) => {
    const { target, key } = event;
    if (key === 'Tab') hasTabbed = true;
    if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.defaultPrevented || isOwnKey(target, key)) return;
    const wasClicked = !hasTabbed && target.matches('button, summary, input, select');
    const name = key.length === 1 ? key.toLowerCase() : `${event.shiftKey ? 'Shift+' : ''}${key}`;
    const isInTimeline = target.id === 'plot' || (wasClicked && !!target.closest('#timeline, #cycle, #runs'));
    const run = commandFor(name, isInTimeline);
    if (!run) return;
    event.preventDefault();
    // Firefox works a menu or presses a button whatever the page says, for as long as that has the focus.
    if (wasClicked && isInTimeline) byId('plot').focus({ preventScroll: true });
    run(target);
  });
}
