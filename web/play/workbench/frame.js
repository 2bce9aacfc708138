// Shows the page that `--html` writes. A new page is drawn behind the old one, so that nothing flickers.
import { byId, element } from '../../dom.js';
/** @import { FramedPage } from '../../types.js' */

/** @type {HTMLIFrameElement | null} */
let shown = null;
/** @type {HTMLIFrameElement | null} */
let loading = null;

/** @returns {FramedPage | undefined} */
export const framedPage = () => /** @type {any} */ (shown?.contentWindow)?.halfwarp;

export const framedHtml = () => shown?.srcdoc;

/** @param {string} html @param {() => void} whenShown not called if another page comes first */
export function showPage(html, whenShown) {
  loading?.remove();
  const frame = /** @type {HTMLIFrameElement} */ (element('iframe.loading',
    { title: 'The run, cycle by cycle', 'data-playground': '' }));
  loading = Object.assign(frame, { srcdoc: html });
  frame.addEventListener('load', () => {
    frame.contentWindow?.scrollTo(0, shown?.contentWindow?.scrollY ?? 0);
    shown?.remove();
    [shown, loading] = [frame, null];
    frame.className = '';
    whenShown();
  }, { once: true });
  byId('warps').append(frame);
}

export function removePage() {
  for (const frame of [shown, loading]) frame?.remove();
  shown = loading = null;
}
