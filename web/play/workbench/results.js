// The right-hand side: the page, the report as text, an exercise's marks, and whatever went wrong.
import { byId, element, fill } from '../../dom.js';
import { fillTabs } from '../controls.js';
import { FORM_FILE } from '../work/commands.js';
import { change, onChange, work } from '../work/current.js';
import { hasMain } from '../work/languages.js';
import { withoutFormFile } from '../work/form_file.js';
import { fileNamed } from '../work/project.js';
import { commandLine } from '../work/words.js';
import { markLine, showPlace } from './editor.js';
import { framedPage, removePage, showPage } from './frame.js';
import { marksNodes, scoreOf } from './marks.js';
import { pageOfBoth } from './page_data.js';
import { problemsIn } from './problems.js';
import { onRun } from './runner.js';
/** @import { Child } from '../../dom.js' */
/** @import { Outcome } from './outcome.js' */

let chosenPane = 'warps';
/** The label of the tab for marks, if there is one. */
let marksLabel = '';
let playsNextPage = false;

export const playNextPage = () => void (playsNextPage = true);

/** @param {string} pane */
function choosePane(pane) {
  chosenPane = pane === 'marks' && !marksLabel ? 'warps' : pane;
  const tabs = [{ key: 'warps', label: ['Warps'] }, { key: 'report', label: ['Report'] }];
  if (marksLabel) tabs.push({ key: 'marks', label: [marksLabel] });
  fillTabs(byId('result-tabs'), tabs, chosenPane, choosePane);
  // The page measures itself as it loads, so it keeps its room while another pane covers it.
  byId('warps').inert = chosenPane !== 'warps';
  for (const id of ['report', 'marks']) byId(id).hidden = id !== chosenPane;
}

/** @param {string} label @param {...(Child | Child[])} nodes */
function showMarks(label, ...nodes) {
  marksLabel = label;
  fill(byId('marks'), ...nodes);
  choosePane(chosenPane);
}

/** A page that is not of the project as it stands must not be taken for it. @param {boolean} isStale */
const markStale = (isStale) => byId('warps').classList.toggle('stale', isStale && framedPage() !== undefined);

/** @param {Outcome} outcome */
function failureNode(outcome) {
  const { answer, project } = outcome;
  const first = problemsIn(outcome).find(({ severity }) => severity === 'error');
  const blamesLaunchFile = project.launch !== '' && first?.file === project.launch;
  return element('div.message.failure', {},
    element('pre', { tabindex: 0 }, withoutFormFile(answer.err).trim()),
    first && element('button.link', { click: () => showPlace(first) }, `Go to line ${first.line} of ${first.file}`),
    blamesLaunchFile && element('button.link', { click: () => change({ launch: '' }) }, 'Use a form instead'));
}

/** The page shows the warnings that arose in the run, but not those from reading its files. @param {Outcome} outcome */
function warningsNode({ answer, data }) {
  const onPage = data?.runs.flatMap((run) => [...run.warnings, ...run.views.map((view) => view.recording.note)]) ?? [];
  const warnings = answer.err.split(/^(?=(?:warning|error): )/m)
    .filter((text) => text.startsWith('warning: ') && !onPage.some((said) => said !== '' && text.includes(said)));
  return warnings.length > 0 && element('details.message', {},
    element('summary', {}, warnings.join(' ').replace('from clang:\n', '')), element('pre', {}, warnings.join('')));
}

/** @param {Outcome} outcome */
function mainNode({ project }) {
  const program = fileNamed(project, project.program);
  return program && hasMain(program) && element('p.message', {},
    'This file has a main, which cannot run in a browser, so its kernels are launched one at a time from here. ',
    'To run the whole program, install halfwarp and type ', element('code', {}, commandLine(['exec', program.name])),
    '.');
}

/** @param {Outcome} outcome */
function reportNodes({ answer, form }) {
  return [
    element('pre.command', {}, `$ ${commandLine(answer.words)}`),
    element('pre', {}, answer.out),
    element('pre.bad', {}, answer.err),
    form && element('pre.dim', {}, `$ cat ${FORM_FILE}\n${form.text}`),
  ];
}

/** @param {Outcome} outcome @param {Outcome | null} pinned */
function showOutcome(outcome, pinned) {
  const { html } = outcome.answer;
  fill(byId('messages'), mainNode(outcome), html ? warningsNode(outcome) : failureNode(outcome),
    pinned && !pinned.answer.html && element('p.message', {}, `The pinned run failed: ${pinned.answer.err}`));
  fill(byId('report'), reportNodes(outcome));
  const isExercise = outcome.description ? outcome.chosenCase !== undefined : marksLabel !== '';
  showMarks(isExercise ? 'Marks' : '', element('p.dim', {}, 'The cases are marked when a run has finished.'));
  if (!html) return void markStale(true);
  showPage(pinned?.answer.html ? pageOfBoth(pinned, outcome) : html).then((isShown) => {
    if (!isShown) return;
    markStale(false);
    framedPage()?.followLine(markLine);
    if (playsNextPage && !matchMedia('(prefers-reduced-motion)').matches) framedPage()?.play();
    playsNextPage = false;
  });
}

export function startResults() {
  choosePane('warps');
  onChange((how) => {
    if (how !== 'opened') return;
    removePage();
    markStale(false);
    for (const id of ['messages', 'report']) fill(byId(id));
    showMarks('');
  });
  onRun({
    ran: showOutcome,
    graded: (marks) => showMarks(`Marks${scoreOf(marks)}`, marksNodes(marks, work.project, (name) => {
      choosePane('warps');
      change({ case: name, gpu: '', scheduler: '', settings: {}, constants: '', flags: '' });
    })),
    unfinished(why) {
      fill(byId('messages'), element('p.message.failure', {}, why));
      fill(byId('report'));
      if (marksLabel) showMarks('Marks');
      markStale(true);
    },
  });
}
