// Buttons, keys and playing. A button's `data-does` and a key both name a command.
import {
  conflictAfter, extent, fitCycles, moveCursor, nextConflict, pan, stepIssue, stepWarp, zoom,
} from './actions.js';
import { byId, fill } from './dom.js';
import { clamp } from './format.js';
import { listenToKeys } from './keys.js';
import { ui, update, watch } from './store.js';
import { scaleText, startTheme, toggleTheme } from './theme.js';

const redraw = () => update({ look: ui.look + 1 });
const inputOf = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {() => void} change */
const restyle = (change) => () => {
  change();
  redraw();
};

/** Lets one panel fill the window, or none. @param {Element | null} panel */
function enlarge(panel) {
  for (const each of document.querySelectorAll('.panel'))
    each.classList.toggle('large', each === panel && !each.classList.contains('large'));
  redraw();
}

let playFrame = 0;

function togglePlaying() {
  cancelAnimationFrame(playFrame);
  update({ playing: !ui.playing });
  if (!ui.playing) return;
  if (ui.cycle >= extent().to - 1) moveCursor(0);
  let last = performance.now();
  let owed = 0;
  const advance = (/** @type {number} */ now) => {
    owed += (clamp(now - last, 0, 250) / 1000) * Number(inputOf('speed').value);
    last = now;
    if (owed >= 1) moveCursor(ui.cycle + owed);
    owed %= 1;
    if (ui.cycle >= extent().to - 1) update({ playing: false });
    else playFrame = requestAnimationFrame(advance);
  };
  playFrame = requestAnimationFrame(advance);
}

/** @type {Record<string, {keys: string[], run: (source: Element) => void}>} */
const COMMANDS = {
  back: { keys: ['ArrowLeft'], run: () => moveCursor(ui.cycle - 1) },
  forward: { keys: ['ArrowRight'], run: () => moveCursor(ui.cycle + 1) },
  lastIssue: { keys: ['Shift+ArrowLeft'], run: () => stepIssue(-1) },
  nextIssue: { keys: ['Shift+ArrowRight'], run: () => stepIssue(1) },
  conflict: { keys: ['c'], run: nextConflict },
  play: { keys: [' ', 'p'], run: togglePlaying },
  zoomIn: { keys: ['+', '=', 'w'], run: () => zoom(2) },
  zoomOut: { keys: ['-', 's'], run: () => zoom(0.5) },
  left: { keys: ['a'], run: () => pan(-0.2) },
  right: { keys: ['d'], run: () => pan(0.2) },
  fit: { keys: ['0'], run: fitCycles },
  rows: { keys: ['r'], run: () => update({ rowScale: ui.rowScale >= 4 ? 1 : 2 * ui.rowScale }) },
  theme: { keys: ['t'], run: restyle(toggleTheme) },
  smaller: { keys: ['['], run: restyle(() => scaleText(1 / 1.125)) },
  larger: { keys: [']'], run: restyle(() => scaleText(1.125)) },
  enlarge: {
    keys: ['f'],
    run: (source) => enlarge(document.querySelector('.large') ?? source.closest('.panel') ?? byId('timeline')),
  },
  shrink: { keys: ['Escape'], run: () => enlarge(null) },
  help: { keys: ['?'], run: () => /** @type {HTMLDialogElement} */ (byId('help')).showModal() },
};

/** Elsewhere these scroll. @type {Record<string, (() => void) | undefined>} */
const TIMELINE_KEYS = {
  ArrowUp: () => stepWarp(-1),
  ArrowDown: () => stepWarp(1),
  Home: () => moveCursor(0),
  End: () => moveCursor(Infinity),
};

export function startControls() {
  startTheme(redraw);
  addEventListener('resize', redraw);
  listenToKeys((name, isInTimeline) =>
    (isInTimeline && TIMELINE_KEYS[name]) || Object.values(COMMANDS).find(({ keys }) => keys.includes(name))?.run);
  for (const button of document.querySelectorAll('[data-does]'))
    button.addEventListener('click', () => COMMANDS[button.getAttribute('data-does') ?? ''].run(button));
}

export function startTransport() {
  const field = inputOf('cycle-field');
  field.addEventListener('change', () => {
    if (field.value !== '') moveCursor(field.valueAsNumber);
    field.value = `${ui.cycle}`;
  });
  field.addEventListener('focus', () => field.select());
  field.addEventListener('keyup', ({ key }) => key === 'Enter' && byId('plot').focus({ preventScroll: true }));
  watch(['cycle'], () => (field.value = `${ui.cycle}`));
  watch(['playing'], () => fill(byId('play'), ui.playing ? 'Pause' : 'Play'));
  watch(['view'], () => (inputOf('next-conflict').disabled = !conflictAfter(ui.view, -1)));
}
