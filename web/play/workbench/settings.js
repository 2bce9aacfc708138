// Every setting of the chosen GPU, with its meaning. A change is a `--set`, and lies over the GPU's file.
import { byId, element, fill } from '../../dom.js';
import { ask } from '../asking.js';
import { codeField, fillMenu, onClick, valueOf } from '../controls.js';
import { describingGpu, filesOf } from '../work/commands.js';
import { change, changeEntry, onChange, work } from '../work/current.js';
import { fileNamed, unusedName, withFile } from '../work/project.js';
import { chooseTab } from './editor.js';
import { gpuOf } from './outcome.js';
import { chipOf } from './page_data.js';
import { engine, onRun, outcomes } from './runner.js';
/** @import { Examples } from '../work/examples.js' */

/** @typedef {{key: string, value: string, values: string, choices: string[], meaning: string}} Setting */

/** All that decides the settings that are listed. */
let listedBasis = '';

/** "" until a run has shown which it is. */
const gpuInUse = () => work.project.gpu || gpuOf(outcomes().compiled);

/** @param {Setting} setting */
function settingRow({ key, value: usual, values, choices, meaning }) {
  const typed = work.project.settings[key];
  const set = (/** @type {string} */ text) => {
    changeEntry('settings', key, text.trim() === usual ? '' : text, choices.length > 0 ? 'chosen' : 'typed');
    row.classList.toggle('changed', Object.hasOwn(work.project.settings, key));
  };
  const attributes = { name: key, title: values, input: (/** @type {Event} */ event) => set(valueOf(event)) };
  const control = choices.length > 0
    ? fillMenu(element('select', attributes), choices.map((value) => ({ value })), typed ?? usual)
    : codeField({ ...attributes, value: typed ?? usual, placeholder: usual });
  const reset = () => set(Object.assign(control, { value: usual }).value);
  const row = element(typed === undefined ? 'div.setting' : 'div.setting.changed', {},
    element('label', {}, element('code', {}, key), control),
    element('button.link', { click: reset }, usual ? `back to ${usual}` : 'remove'),
    element('p.dim', {}, meaning));
  return row;
}

function filterRows() {
  const words = /** @type {HTMLInputElement} */ (byId('settings-search')).value.toLowerCase().split(/\s+/);
  for (const row of byId('settings-list').querySelectorAll('div')) {
    const text = `${row.querySelector('code')?.textContent} ${row.lastChild?.textContent}`.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
}

async function listSettings() {
  const { project } = work;
  const gpu = gpuInUse();
  const fromLaunchFile = outcomes().compiled?.description?.launch_file.set ?? {};
  const basis = JSON.stringify([gpu, fromLaunchFile, fileNamed(project, gpu)]);
  if (byId('settings').hidden || basis === listedBasis) return;
  listedBasis = basis;
  const { json, err } = gpu ? await ask(engine, describingGpu(gpu, fromLaunchFile, filesOf(project)), ['json'])
    : { json: {}, err: 'Choose a GPU, or let the kernel run once, to see its settings.' };
  if (basis !== listedBasis) return;
  /** @type {Setting[]} */
  const known = json.keys ?? [];
  // One that this GPU lacks must have a row too, or it could never be removed.
  const strays = Object.keys(work.project.settings).filter((key) => !known.some((each) => each.key === key))
    .map((key) => ({ key, value: '', values: '', choices: [], meaning: '' }));
  fill(byId('settings-list'), element('h3', {}, `${json.gpu ?? gpu}`, element('span.dim', {}, json.description)),
    element('pre.bad', {}, err), [...strays, ...known].map(settingRow));
  filterRows();
}

/** A preset is copied into the project first. @param {Examples} examples */
function editGpuFile({ files }) {
  const { project } = work;
  const gpu = gpuInUse();
  const text = files[`config/${chipOf(outcomes().last)?.name ?? gpu}.yaml`];
  if (fileNamed(project, gpu) || text === undefined) return chooseTab(gpu);
  const name = unusedName(project, `my_${gpu.replace(/\W/g, '')}`, '.yaml');
  change({ files: withFile(project.files, { name, text }), gpu: name });
  chooseTab(name);
}

/** @param {Examples} examples */
export function startSettings(examples) {
  byId('settings').addEventListener('shown', listSettings);
  byId('settings-search').addEventListener('input', filterRows);
  onClick('edit-gpu', () => editGpuFile(examples));
  onChange((how) => {
    // A control in the list has the last word on its own setting. Any other change may have replaced them all.
    if (how === 'opened' || !byId('settings-list').contains(document.activeElement)) listedBasis = '';
  });
  onRun({ ran: listSettings });
}
