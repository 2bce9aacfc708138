// The dialog that saves a project's files, its page, and its pictures as the command line draws them.
import { strToU8, zipSync } from 'fflate';
import { element, fill } from '../../dom.js';
import { ask } from '../asking.js';
import { download, showDialog } from '../controls.js';
import { describingGpu, filesOf } from '../work/commands.js';
import { work } from '../work/current.js';
import { stemOf } from '../work/languages.js';
import { contentsOf, unusedName } from '../work/project.js';
import { framedHtml, framedPage } from './frame.js';
import { commandFor, gpuOf } from './outcome.js';
import { engine, outcomes } from './runner.js';
/** @import { FramedPage } from '../../types.js' */
/** @import { Command } from '../work/commands.js' */
/** @import { Outcome } from './outcome.js' */

/** @typedef {ReturnType<FramedPage['inSight']>} Sight */

/** The same run, without the flags that say what its page records. @param {string} verb @param {Outcome} outcome */
function unrecorded(verb, outcome) {
  const flags = outcome.project.flags.replace(/--(sm|cycles|launch-index|max-events)[= ]+\S+/g, '');
  return commandFor(verb, { ...outcome, project: { ...outcome.project, flags } });
}

/** @param {Outcome} outcome @param {Sight} sight @param {string[]} more */
function timelineOf(outcome, { launch, sm, from, to }, more) {
  const { words, files } = unrecorded('timeline', outcome);
  return { words: [...words, `--launch-index=${launch}`, `--sm=${sm}`, `--cycles=${from}:${to}`, ...more], files };
}

/** @param {Outcome} outcome */
function chipPictureOf(outcome) {
  const { project, description } = outcome;
  return describingGpu(gpuOf(outcome), { ...description?.launch_file.set, ...project.settings }, filesOf(project));
}

/** @type {{name: string, label: string, command: (outcome: Outcome, sight: Sight) => Command}[]} */
const PICTURES = [
  { name: 'warps', label: 'The warps, over the cycles in sight', command: (run, sight) => timelineOf(run, sight, []) },
  { name: 'lanes', label: 'The selected warp\'s lanes',
    command: (run, sight) => timelineOf(run, sight, ['--lanes', `--warps=${sight.slot}`]) },
  { name: 'roofline', label: 'The roofline', command: (run) => unrecorded('run', run) },
  { name: 'chip', label: 'The chip', command: chipPictureOf },
];

/** The program comes first, so that it is the program again when the archive is opened. */
function saveAll() {
  const { project } = work;
  const form = project.launch ? undefined : outcomes().compiled?.form;
  const files = Object.entries({
    [project.program]: '',
    ...(project.launch && { [project.launch]: '' }),
    ...(form && { [unusedName(project, stemOf(project.program), '.yaml')]: form.text }),
    ...filesOf(project),
  }).map(([name, contents]) => [name, typeof contents === 'string' ? strToU8(contents) : contents]);
  download(`${stemOf(project.program)}.zip`, zipSync(Object.fromEntries(files)));
}

export function showSaving() {
  const { project } = work;
  const stem = stemOf(project.program);
  const status = element('pre.bad', { role: 'status' });
  const sight = framedPage()?.inSight();
  const outcome = sight?.isPinned ? outcomes().pinned : outcomes().last;
  const choice = (/** @type {string} */ label, /** @type {() => void} */ click) => element('button', { click }, label);
  const savePicture = async (/** @type {string} */ name, /** @type {Command} */ command) => {
    fill(status, 'Drawing…');
    const { svg, err } = await ask(engine, command, ['svg']).catch((error) => ({ svg: undefined, err: error.message }));
    fill(status, !svg && err);
    if (svg) download(`${stem}-${name}.svg`, svg);
  };
  showDialog('', 'Save',
    element('h3', {}, 'Files'),
    element('div.buttons', {},
      project.files.filter(({ hidden }) => !hidden).map((file) =>
        choice(file.name, () => download(file.name, contentsOf(file)))),
      choice('All, as a zip file', saveAll)),
    element('p.dim', {}, 'The choices of GPU, scheduler and settings are not in the files. A link keeps those too.'),
    sight && outcome?.answer.html && [
      element('h3', {}, 'Pictures for slides, as SVG'),
      element('div.buttons', {}, PICTURES.map(({ name, label, command }) =>
        choice(label, () => savePicture(name, command(outcome, sight))))),
      status,
      element('h3', {}, 'The results'),
      element('div.buttons', {},
        choice('The page, which opens anywhere', () => download(`${stem}.html`, framedHtml() ?? '')),
        choice('The report, as text', () => download(`${stem}.txt`, outcome.answer.out + outcome.answer.err))),
    ]);
}
