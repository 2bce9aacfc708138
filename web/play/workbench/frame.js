// Shows the page that `--html` writes. Making a frame takes longer than most runs do, so the next one is made
// beforehand, out of sight, with all of the page but its data and its script.
import { byId, element } from '../../dom.js';
import { partsOfPage } from './page_data.js';
/** @import { FramedPage } from '../../types.js' */

/** @type {{frame: HTMLIFrameElement, html: string} | null} */
let shown = null;
/** @type {Promise<HTMLIFrameElement> | undefined} */
let spare;
/** The page that waits for the spare frame. @type {string | null} */
let wanted = null;

/** @returns {FramedPage | undefined} */
export const framedPage = () => /** @type {any} */ (shown?.frame.contentWindow)?.halfwarp;

export const framedHtml = () => shown?.html;

/** @param {string} shell @returns {Promise<HTMLIFrameElement>} */
const emptyFrame = (shell) => new Promise((resolve) => {
  const frame = /** @type {HTMLIFrameElement} */ (element('iframe',
    { title: 'The run, cycle by cycle', 'data-playground': '', srcdoc: shell, load: () => resolve(frame) }));
  byId('warps').append(frame);
});

/** @param {string | null} html */
function want(html) {
  wanted = html;
  byId('warps').classList.toggle('loading', html !== null);
}

/** Resolves to whether it is shown, which it is not if another page comes first. @param {string} html */
export async function showPage(html) {
  const { shell, data, script } = partsOfPage(html);
  want(html);
  const loading = (spare ??= emptyFrame(shell));
  const frame = await loading;
  if (wanted !== html || spare !== loading) return false;
  want(null);
  spare = undefined;

  const before = shown?.frame;
  const page = /** @type {Document} */ (frame.contentDocument);
  frame.dataset.scroll = `${before?.contentWindow?.scrollY ?? 0}`;
  page.getElementById('data')?.append(data);
  // A module would run some time later, and this runs at once.
  page.body.append(Object.assign(page.createElement('script'), { text: `'use strict'; (() => {${script}\n})();` }));
  before?.classList.remove('shown');
  frame.classList.add('shown');
  shown = { frame, html };
  requestAnimationFrame(() => setTimeout(() => {
    before?.remove();
    spare ??= emptyFrame(shell);
  }));
  return true;
}

export function removePage() {
  shown?.frame.remove();
  shown = null;
  want(null);
}
