// The project that is open. Every change goes through here, and is put on the shelf at once.
import { notify } from '../notices.js';
import { projectWith, withFile } from './project.js';
import { resumeAt, shelve, shelved, takeDown } from './shelf.js';
/** @import { Project, ProjectFile, State } from './project.js' */

/** @typedef {'opened' | 'typed' | 'chosen'} Change - another project, a key in a file or a field, or a control */

export const work = {
  id: '', // on the shelf; an example has none until it is changed
  project: projectWith({}),
  pinned: /** @type {Project | null} */ (null),
  isUnsaved: false,
};

/** @type {((change: Change) => void)[]} */
const listeners = [];

/** @param {(change: Change) => void} listener */
export const onChange = (listener) => void listeners.push(listener);

/** Puts the open project on the shelf, and makes it the one that a reload comes back to. */
export function keep() {
  try {
    work.id = shelve(work.id, work);
    work.isUnsaved = false;
    resumeAt(work.id);
  } catch {
    if (!work.isUnsaved) {
      notify('This browser\'s storage is full or switched off, so these changes would not survive a reload. '
        + 'Save your files, or delete old projects from "Your work".');
    }
    work.isUnsaved = true;
  }
}

/** Returns false if the user would rather stay. @param {State} state @param {string} id if it is on the shelf */
export function open({ project, pinned }, id = '') {
  if (work.isUnsaved && !confirm(`The changes to "${work.project.title}" could not be stored. Leave them?`))
    return false;
  Object.assign(work, { id, project, pinned, isUnsaved: false });
  for (const listener of listeners) listener('opened');
  return true;
}

/** Returns whether it is on the shelf. @param {string} id */
export function openShelved(id) {
  const state = takeDown(id);
  if (state && open(state, id)) resumeAt(id);
  return state !== undefined;
}

/** Opens a state as a project of its own, unless the shelf has just that one already. @param {State} state */
export function adopt(state) {
  const same = shelved().find((entry) => JSON.stringify(entry.state) === JSON.stringify(state));
  if (same) openShelved(same.id);
  else if (open(state)) keep();
}

/** @param {Partial<Project>} fields @param {Change} how */
export function change(fields, how = 'chosen') {
  work.project = { ...work.project, ...fields };
  keep();
  for (const listener of listeners) listener(how);
}

/** @param {ProjectFile} file @param {Change} how */
export const changeFile = (file, how) => change({ files: withFile(work.project.files, file) }, how);

/** A title that is only the program's name follows it. @param {string} program */
export function chooseProgram(program) {
  const { title, program: before } = work.project;
  change({ program, title: title === before ? program : title, form: {} });
}

/** @param {Project | null} project */
export function pin(project) {
  work.pinned = project;
  change({});
}

/** Sets one entry of the form or the settings, or with no text removes it. @param {'form' | 'settings'} table
 * @param {string} key @param {string} text @param {Change} how */
export function changeEntry(table, key, text, how) {
  const others = Object.entries(work.project[table]).filter(([each]) => each !== key);
  change({ [table]: Object.fromEntries(text.trim() === '' ? others : [...others, [key, text]]) }, how);
}
