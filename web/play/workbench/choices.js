// The bar above the results: the GPU, the scheduler, explain, check and the pin.
import { byId } from '../../dom.js';
import { ask } from '../asking.js';
import { fillMenu, onClick, valueOf } from '../controls.js';
import { adopt, change, onChange, pin, work } from '../work/current.js';
import { isGpuFile } from '../work/languages.js';
import { chipOf } from './page_data.js';
import { engine, onRun } from './runner.js';
/** @import { Examples } from '../work/examples.js' */

/** @type {{name: string, summary: string}[]} */
let schedulers = [];

/** What the last run had where the project chooses nothing. */
const usual = { gpu: '', scheduler: '' };

/** @param {Examples['gpus']} gpus */
function showChoices(gpus) {
  const { project, pinned } = work;
  const usualChoice = (/** @type {string} */ name) => ({ value: '', label: name ? `${name} (default)` : 'default' });
  fillMenu(byId('gpu'), [
    usualChoice(usual.gpu),
    ...gpus.map(({ name, description }) => ({ value: name, title: description })),
    ...project.files.filter(isGpuFile).map(({ name }) => ({ value: name })),
  ], project.gpu);
  fillMenu(byId('scheduler'),
    [usualChoice(usual.scheduler), ...schedulers.map(({ name, summary }) => ({ value: name, title: summary }))],
    project.scheduler);
  byId('explain').ariaPressed = `${project.explain}`;
  byId('check').ariaPressed = `${project.check}`;
  byId('pinned').hidden = !pinned;
}

/** The edits stay on the shelf as a project, so that Unpin cannot lose them. */
function swapWithPinned() {
  const { project, pinned } = work;
  if (pinned) adopt({ project: pinned, pinned: project });
  byId('restore').focus();
}

/** @param {Examples} examples */
export async function startChoices({ gpus }) {
  for (const key of ['gpu', 'scheduler'])
    byId(key).addEventListener('change', (event) => change({ [key]: valueOf(event) }));
  onClick('explain', () => change({ explain: !work.project.explain }));
  onClick('check', () => change({ check: !work.project.check }));
  onClick('pin', () => pin(work.project));
  onClick('unpin', () => {
    pin(null);
    byId('pin').focus();
  });
  onClick('restore', swapWithPinned);
  onChange((how) => {
    if (how === 'opened') Object.assign(usual, { gpu: '', scheduler: '' });
    showChoices(gpus);
  });
  onRun({
    ran(outcome) {
      const { project } = outcome;
      const chip = chipOf(outcome);
      if (!project.gpu) usual.gpu = chip?.name ?? usual.gpu;
      usual.scheduler = project.scheduler ? '' : chip?.scheduler ?? usual.scheduler;
      showChoices(gpus);
    },
  });
  ({ schedulers } = (await ask(engine, { words: ['schedulers'], files: {} }, ['json'])).json);
  showChoices(gpus);
}
