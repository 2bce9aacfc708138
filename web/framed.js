// The playground shows this page in a frame, beside its editor. This is all that the two know of each other.
import { moveCursor, selectLine } from './actions.js';
import { rowAt } from './blame.js';
import { DATA, VIEWS, pcsByRow, runOf } from './data.js';
import { byId } from './dom.js';
import { switchView } from './opening.js';
import { ui, watch } from './store.js';
/** @import { FramedPage } from './types.js' */

const isFramed = () => window.frameElement?.hasAttribute('data-playground') ?? false;

/** In the playground, the last run is of what the editor holds, and any before it is pinned. */
export function viewsToOpen() {
  const latest = DATA.runs[DATA.runs.length - 1]?.views ?? [];
  return isFramed() && latest.length > 0 ? latest : VIEWS;
}

/** @type {FramedPage} */
const FRAMED_PAGE = {
  showLine(place) {
    const view = [ui.view, ...VIEWS].find((each) => viewsToOpen().includes(each) && rowAt(each, place) >= 0);
    if (!view) return;
    if (view !== ui.view) switchView(view);
    selectLine(rowAt(view, place), pcsByRow(view)[rowAt(view, place)]);
  },
  followLine(show) {
    watch(['view', 'row'], () => show(viewsToOpen().includes(ui.view) ? ui.view.listing[ui.row] : undefined));
  },
  inSight: () => ({
    isPinned: !viewsToOpen().includes(ui.view),
    launch: runOf(ui.view).views.indexOf(ui.view),
    sm: ui.view.recording.sm,
    slot: Math.max(ui.slot, 0),
    from: Math.floor(ui.first),
    to: Math.ceil(ui.first + ui.length),
  }),
  play() {
    moveCursor(0);
    byId('play').click();
  },
};

/**
 * In the playground each key that is typed makes a new page, so the panels that are out of sight wait until the rest
 * has been drawn. The page opens as far down as the last one was scrolled.
 * @param {[id: string, start: () => void][]} panels
 */
export function startPanels(panels) {
  const scroll = Number(window.frameElement?.getAttribute('data-scroll') ?? 0);
  const mayWait = isFramed() && scroll === 0;
  const later = panels.filter(([id]) => mayWait && byId(id).getBoundingClientRect().top > innerHeight);
  for (const panel of panels) if (!later.includes(panel)) panel[1]();
  if (later.length > 0) requestAnimationFrame(() => setTimeout(() => later.forEach(([, start]) => start())));
  if (scroll > 0) scrollTo(0, scroll);
}

export function startFramed() {
  if (!isFramed()) return;
  const { dataset, style } = document.documentElement;
  dataset.framed = '';
  // The text is as large as the playground's own, whatever share of the window the frame has.
  const followWindow = () => style.setProperty('--window-width', `${parent.innerWidth}px`);
  addEventListener('resize', followWindow);
  followWindow();
  if (VIEWS.length > 0) Object.assign(window, { halfwarp: FRAMED_PAGE });
}
