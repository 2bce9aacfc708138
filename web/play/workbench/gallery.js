// The dialog that opens another project: a new kernel, the user's own work, or an example.
import { element } from '../../dom.js';
import { fileName } from '../../format.js';
import { closeDialog, showDialog, valueOf } from '../controls.js';
import { change, open, openShelved, work } from '../work/current.js';
import { exampleProject } from '../work/examples.js';
import { languageOf, projectAround, stemOf } from '../work/languages.js';
import { discard, resumeAt, shelved } from '../work/shelf.js';
import { STARTERS } from '../work/starters.js';
/** @import { Child } from '../../dom.js' */
/** @import { Examples } from '../work/examples.js' */
/** @import { Shelved } from '../work/shelf.js' */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Returns whether there is one of that name. @param {Examples} examples @param {string} path or a starter's name */
export function openExample(examples, path) {
  const starter = STARTERS.find(({ name }) => name === path);
  const project = starter ? projectAround(starter) : exampleProject(examples, path);
  if (project && open({ project, pinned: null })) resumeAt(path);
  return project !== undefined;
}

/** @param {() => void} choose @param {string} name @param {...Child} more */
function card(choose, name, ...more) {
  const click = () => {
    closeDialog();
    choose();
  };
  return element('button.card', { click }, element('b', {}, name), ...more);
}

/** @param {Shelved} entry @param {() => void} refresh */
function ownCard({ id, saved, state: { project } }, refresh) {
  const remove = () => {
    if (confirm(`Delete "${project.title}" from this browser?`)) discard(id);
    refresh();
  };
  return element('li', {},
    card(() => openShelved(id), project.title, element('span.dim', {}, WHEN.format(saved || 0))),
    id !== work.id && element('button.link', { click: remove, 'aria-label': `Delete ${project.title}` }, 'Delete'));
}

/** @param {Examples} examples */
export function showGallery(examples) {
  const section = (/** @type {string} */ title, /** @type {HTMLElement[]} */ items) =>
    items.length > 0 && [element('h3', {}, title), element('ul.gallery', {}, items)];
  const exampleCard = (/** @type {string} */ path, /** @type {string} */ name, /** @type {Child[]} */ more) =>
    element('li', {}, card(() => openExample(examples, path), name, ...more));
  showDialog('broad', 'Projects',
    section('A new kernel', STARTERS.map(({ name }) => exampleCard(name, languageOf(name)?.name ?? name, []))),
    section('Your work', shelved().map((entry) => ownCard(entry, () => showGallery(examples)))),
    ...examples.groups.map(({ title, examples: all }) => section(title, all.map(({ path, summary }) =>
      exampleCard(path, exampleProject(examples, path)?.title ?? stemOf(fileName(path)),
        [element('span.dim', {}, summary)])))));
}

/** The field by which a project is renamed. */
export const titleField = () => element('label.titled', {}, 'Title', element('input',
  { type: 'text', value: work.project.title, change: (event) => change({ title: valueOf(event) }) }));
