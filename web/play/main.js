// Starts the playground, and follows the fragment of its address:
//
//   #                          the project that was last open
//   #v1.…                      a link, which work/link.js describes
//   #example/demo/row_products one of programs/
//   #lessons/4-divergence      a lesson
//   #manual/isa                a page of docs/
//   #explore/banks?index=tid   an explorer
import { scaleText, startTheme, toggleTheme } from '../theme.js';
import { loadExamples } from './content.js';
import { closeDialog, onClick } from './controls.js';
import { keepForOffline } from './engine/offline.js';
import { showExplorerAt } from './explorers/explorer.js';
import { showPart, showSection } from './layout.js';
import { clearNotice, notify, notifyOf } from './notices.js';
import { adopt, openShelved, work } from './work/current.js';
import { FIRST_EXAMPLE } from './work/examples.js';
import { isLink, stateIn } from './work/link.js';
import { Refusal } from './work/project.js';
import { shelved, whereToResume } from './work/shelf.js';
import { openExample } from './workbench/gallery.js';
import { playNextPage } from './workbench/results.js';
import { onRun } from './workbench/runner.js';
import { startWorkbench } from './workbench/workbench.js';
/** @import { Examples } from './work/examples.js' */

/** @param {Examples} examples */
function resume(examples) {
  const place = whereToResume() ?? '';
  if ((work.id !== '' && place === work.id) || work.isUnsaved) return;
  if (openShelved(place) || openExample(examples, place)) return;
  playNextPage();
  openExample(examples, FIRST_EXAMPLE);
}

/** A link becomes a project of its own, beside the others. @param {string} fragment */
async function openLink(fragment) {
  const state = await stateIn(fragment);
  adopt(state);
  if (shelved().some(({ id, state: { project } }) => id !== work.id && project.title === state.project.title))
    notify('You have another project of this title. It is under "Your work", in the menu of projects.', 'plain');
}

/** @param {Examples} examples @param {string} fragment */
async function showPlayground(examples, fragment) {
  showSection('playground', 'Playground');
  showPart('workbench');
  if (fragment === '') return resume(examples);
  // Otherwise a reload would open the link again, in place of what has been made of it since.
  history.replaceState(null, '', location.pathname + location.search);
  try {
    if (isLink(fragment)) await openLink(fragment);
    else if (!openExample(examples, `${fragment.replace(/^example\//, 'programs/')}.yaml`))
      throw new Refusal('This link leads to nothing that the playground has. It may have been cut short or changed.');
  } catch (error) {
    resume(examples);
    throw error;
  }
}

/** @param {Examples} examples */
async function followFragment(examples) {
  const fragment = location.hash.slice(1);
  clearNotice();
  closeDialog();
  if (fragment.startsWith('explore/')) return showExplorerAt(examples, fragment);
  if (!/^(lessons|manual)\b/.test(fragment)) return showPlayground(examples, fragment);
  const { showDocumentAt } = await import('./lessons/reading.js');
  await showDocumentAt(examples, fragment);
}

async function start() {
  startTheme();
  onClick('theme', toggleTheme);
  onClick('smaller', () => scaleText(1 / 1.125));
  onClick('larger', () => scaleText(1.125));
  const examples = await loadExamples();
  startWorkbench(examples);
  addEventListener('hashchange', () => followFragment(examples).catch(notifyOf));
  // The rest of the site is fetched once the first picture no longer needs the line.
  const hasRun = new Promise((resolve) => onRun({ ran: resolve, unfinished: resolve }));
  await followFragment(examples).catch(notifyOf);
  if (work.project.program !== '') await hasRun;
  keepForOffline();
}

start().catch(notifyOf);
