// The small controls that several parts of the playground use.
import { byId, element, fill } from '../dom.js';
/** @import { Child } from '../dom.js' */

/** @param {string} id @param {() => void} act */
export const onClick = (id, act) => byId(id).addEventListener('click', act);

/** @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** A field for code, which a tablet must not correct. @param {Parameters<typeof element>[1]} attributes */
export const codeField = (attributes) => /** @type {HTMLInputElement} */ (element('input.code', {
  type: 'text', spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off', autocorrect: 'off', ...attributes,
}));

/**
 * A value that is not on offer is added, so that the menu never shows one choice while another holds.
 * @param {HTMLElement} menu @param {{value: string, label?: string, title?: string}[]} choices @param {string} chosen
 */
export function fillMenu(menu, choices, chosen) {
  const all = choices.some(({ value }) => value === chosen) ? choices : [...choices, { value: chosen }];
  const key = JSON.stringify(all);
  // Refilling would close a menu that is open.
  if (menu.dataset.choices !== key)
    fill(menu, all.map(({ value, label = value, title = '' }) => element('option', { value, title }, label)));
  menu.dataset.choices = key;
  return Object.assign(menu, { value: chosen });
}

/**
 * One stop for the Tab key, in which the arrows choose.
 * @param {HTMLElement} list @param {{key: string, label: Child[]}[]} tabs @param {string} chosen
 * @param {(key: string) => void} choose
 */
export function fillTabs(list, tabs, chosen, choose) {
  const hadFocus = list.contains(document.activeElement);
  fill(list, tabs.map(({ key, label }, i) => element('button', {
    role: 'tab',
    'aria-selected': `${key === chosen}`,
    tabindex: key === chosen ? 0 : -1,
    click: () => choose(key),
    keydown: (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[/** @type {KeyboardEvent} */ (event).key];
      if (step) choose(tabs[(i + step + tabs.length) % tabs.length].key);
    },
  }, label)));
  if (hadFocus) /** @type {HTMLElement | null} */ (list.querySelector('[tabindex="0"]'))?.focus();
}

const dialog = () => /** @type {HTMLDialogElement} */ (byId('dialog'));

export const closeDialog = () => dialog().close();

/** @param {string} kind its class @param {string} title @param {...(Child | Child[])} children */
export function showDialog(kind, title, ...children) {
  fill(dialog(),
    element('header', {}, element('h2', { id: 'dialog-title' }, title),
      element('button', { click: closeDialog }, 'Close')),
    ...children).className = kind;
  if (!dialog().open) dialog().showModal();
}

/** An image runs no script, whatever its source says. @param {string} svg @param {string} description */
export const pictureOf = (svg, description) =>
  element('img.picture', { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: description });

/** @param {string} name @param {string | Uint8Array} contents */
export function download(name, contents) {
  const url = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (contents)], { type: 'application/octet-stream' }));
  element('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
