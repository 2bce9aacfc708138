// The dialog that adds, renames and removes a project's files, and says which is the program and which its launch.
import { element, fill } from '../../dom.js';
import { closeDialog, codeField, fillMenu, showDialog, valueOf } from '../controls.js';
import { change, changeFile, chooseProgram, work } from '../work/current.js';
import { isLaunchFile, languageOf } from '../work/languages.js';
import { MOST_FILES, fileNamed, isFileName } from '../work/project.js';
import { chooseTab } from './editor.js';
import { titleField } from './gallery.js';
/** @import { Project, ProjectFile } from '../work/project.js' */

/** @param {string} name */
function objectionTo(name) {
  if (!isFileName(name)) return 'A name must begin with a letter or a digit, and have no unusual signs.';
  return fileNamed(work.project, name) && `There is a file named ${name} already.`;
}

/** The files and their roles, once one has another name or, with "", is gone. @param {string} name @param {string} now
 * @returns {Partial<Project>} */
function renamed(name, now) {
  const { files, program, launch, gpu } = work.project;
  const follow = (/** @type {string} */ each) => (each === name ? now : each);
  return {
    files: files.map((file) => ({ ...file, name: follow(file.name) })).filter((file) => file.name !== ''),
    program: follow(program),
    launch: follow(launch),
    gpu: follow(gpu),
  };
}

/** @param {ProjectFile} file @param {HTMLElement} status */
function fileRow({ name, hidden = false }, status) {
  const rename = (/** @type {Event} */ event) => {
    const now = valueOf(event).trim();
    if (fill(status, now !== name && objectionTo(now)).firstChild) return;
    change(renamed(name, now));
    name = now;
  };
  const remove = () => {
    if (confirm(`Remove ${name} from this project?`)) change(renamed(name, ''));
    showFileList();
  };
  const toggle = () => changeFile({ ...fileNamed(work.project, name), name, hidden: (hidden = !hidden) }, 'chosen');
  return element('div.toolbar', {},
    codeField({ value: name, 'aria-label': `Name of ${name}`, change: rename }),
    element('label', {}, element('input', { type: 'checkbox', checked: !hidden, change: toggle }), ' has a tab'),
    element('button', { click: remove, disabled: name === work.project.program }, 'Remove'));
}

/** @param {HTMLElement} place */
function showRoles(place) {
  const { files, program, launch } = work.project;
  const choices = (/** @type {(file: ProjectFile) => unknown} */ fits) =>
    files.filter(fits).map(({ name }) => ({ value: name }));
  const [programs, launches] = place.querySelectorAll('select');
  fillMenu(programs, choices(({ name }) => languageOf(name)), program);
  fillMenu(launches, [{ value: '', label: 'the form' }, ...choices(isLaunchFile)], launch);
}

export function showFileList() {
  const status = element('p.bad', { role: 'status' });
  const newName = codeField({ 'aria-label': 'Name of a new file', placeholder: 'such as common.cuh or launch.yaml' });
  const add = (/** @type {Event} */ event) => {
    event.preventDefault();
    const name = newName.value.trim();
    const isFull = work.project.files.length >= MOST_FILES;
    if (fill(status, isFull ? `A project can have at most ${MOST_FILES} files.` : objectionTo(name)).firstChild) return;
    changeFile({ name, text: '' }, 'chosen');
    closeDialog();
    chooseTab(name);
  };
  const roleMenu = (/** @type {string} */ label, /** @type {(name: string) => void} */ choose) =>
    element('label', {}, label, element('select', { change: (event) => choose(valueOf(event)) }));
  const roles = element('div.toolbar', {}, roleMenu('Program ', chooseProgram),
    roleMenu('Launched by ', (launch) => change({ launch, form: {} })));
  showRoles(roles);
  showDialog('', 'Files', titleField(),
    element('div.rows', { change: () => showRoles(roles) }, work.project.files.map((file) => fileRow(file, status))),
    element('form.toolbar', { submit: add }, newName, element('button', {}, 'Add a file')),
    status, roles);
}
