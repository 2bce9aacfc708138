// Shows a lesson or a page of the manual. A lesson's commands are live, and its first example runs beside it.
import { byId, element, fill } from '../../dom.js';
import { loadDocuments } from '../content.js';
import { pictureOf } from '../controls.js';
import { showPart, showSection } from '../layout.js';
import { notify } from '../notices.js';
import { colouredCode } from '../workbench/syntax.js';
import { commandsIn } from './commands.js';
import { liveCommand } from './live_command.js';
import { documentNodes } from './markdown.js';
import { documentAt, fragmentFor, targetOf } from './paths.js';
/** @import { Child } from '../../dom.js' */
/** @import { Examples } from '../work/examples.js' */
/** @import { Lesson } from './live_command.js' */

let leaving = new AbortController();
addEventListener('hashchange', () => !/^#(lessons|manual)/.test(location.hash) && leaving.abort());
// So that Back and a reload return to the reader's place.
byId('reading').addEventListener('scrollend', () => history.replaceState({ scrollTop: byId('reading').scrollTop }, ''));

/** @param {string} path @param {string} text */
function showSource(path, text) {
  const close = () => showPart(null);
  const reopen = /** @type {HTMLElement | null} */ (document.querySelector('.live.chosen .beside'));
  fill(byId('source'),
    element('div.toolbar', {}, element('code', {}, path),
      element('button', { click: reopen ? () => reopen.click() : close }, 'Close')),
    colouredCode(path, text));
  showPart('source');
}

/** A command that only prints part of a file stands for that listing. @param {Lesson} lesson @param {string} block */
const consoleNodes = (lesson, block) => commandsIn(block).map((command) => {
  if (command.line.startsWith('halfwarp ')) return liveCommand(lesson, command);
  const path = command.line.split(' ').at(-1) ?? '';
  return element('figure.listing', {}, element('figcaption', {}, path), colouredCode(path, command.printed));
});

/** @param {Record<string, string>} documents @param {string} path @param {Lesson | null} lesson */
const surroundingsOf = (documents, path, lesson) => ({
  code: (/** @type {import('marked').Tokens.Code} */ { lang = '', text }) =>
    (lesson && lang === 'console' ? consoleNodes(lesson, text) : [colouredCode(`.${lang}`, text)]),
  link(/** @type {string} */ href, /** @type {Child[]} */ children) {
    const target = targetOf(path, href);
    if (!target) return element('a', { href, rel: 'noreferrer', target: '_blank' }, children);
    if (!Object.hasOwn(documents, target.path)) return element('span', { title: target.path }, children);
    const fragment = fragmentFor(target.path, target.anchor);
    if (fragment) return element('a', { href: fragment }, children);
    return element('button.link', { click: () => showSource(target.path, documents[target.path]) }, children);
  },
  image(/** @type {string} */ href, /** @type {string} */ description) {
    const svg = documents[targetOf(path, href)?.path ?? ''];
    const figure = element('span.figure', { title: description }, svg && pictureOf(svg, description));
    lesson?.figures.set(href, figure);
    return figure;
  },
});

/** @param {Examples} examples @param {string} fragment */
export async function showDocumentAt(examples, fragment) {
  const documents = await loadDocuments();
  if (location.hash !== `#${fragment}`) return;
  const wanted = documentAt(fragment);
  const isThere = Object.hasOwn(documents, wanted.path);
  const { isLesson, path, anchor } = isThere ? wanted : documentAt(fragment.split('/')[0]);
  if (!isThere) notify('There is no such page, so here is the list of them.');
  leaving.abort();
  leaving = new AbortController();
  const lesson = isLesson ? { examples, left: leaving.signal, figures: new Map() } : null;
  const article = fill(byId('reading'),
    element('div.prose', {}, documentNodes(documents[path], surroundingsOf(documents, path, lesson))));
  showSection(isLesson ? 'lessons' : 'manual', article.querySelector('h1')?.textContent ?? path);
  showPart(null);
  /** @type {HTMLElement | null} */ (article.querySelector('.beside:not([hidden])'))?.click();
  article.scrollTop = history.state?.scrollTop ?? 0;
  if (!history.state) article.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView();
  article.focus({ preventScroll: true });
}
