// A lesson's command, which runs when it comes into sight, and again when the reader changes it.
import { element, fill } from '../../dom.js';
import { textOf } from '../asking.js';
import { pictureOf } from '../controls.js';
import { showExplorer } from '../explorers/explorer.js';
import { KINDS } from '../explorers/kinds.js';
import { showPart } from '../layout.js';
import { sideEngine } from '../side_engine.js';
import { open } from '../work/current.js';
import { partsOf, wordsIn } from '../work/words.js';
import { programFiles, stateFor } from './commands.js';
/** @import { Examples } from '../work/examples.js' */

/**
 * @typedef {object} Lesson
 * @property {Examples} examples
 * @property {AbortSignal} left - aborted when the reader leaves the lesson
 * @property {Map<string, HTMLElement>} figures - the places in the text of the pictures that its commands write
 */

/** How to show the command beside the text, if it can be. @param {Examples} examples @param {string[]} words */
function besideFor(examples, words) {
  const { verb, flags } = partsOf(words);
  const kind = KINDS.find(({ command }) => command === verb);
  if (kind && !flags.some(([flag]) => flag === 'addresses')) {
    const values = flags.map(([flag, text]) => (flag === 'define' ? text.split('=') : [flag, text]));
    return { label: 'Explore', show: () => showExplorer(examples, kind, Object.fromEntries(values)) };
  }
  const state = stateFor(examples, words);
  return state && { label: 'Watch', show() {
    showPart('workbench');
    open(state);
  } };
}

/** @param {Lesson} lesson @param {Record<string, Uint8Array>} files @returns {HTMLElement[]} those with no place */
function placePictures({ figures }, files) {
  return Object.keys(files).filter((name) => name.endsWith('.svg')).flatMap((name) => {
    const figure = figures.get(name);
    const picture = pictureOf(textOf(files[name]) ?? '', figure?.title ?? name);
    if (figure) fill(figure, picture);
    return figure ? [] : picture;
  });
}

/** @param {string} printed @param {boolean} isFiltered */
const asWrittenNode = (printed, isFiltered) => element('details', {},
  element('summary', {}, isFiltered ? 'The part that the text is about'
    : 'These figures differ from the text\'s, which came from another compiler. Show those.'),
  element('pre', { tabindex: 0 }, printed));

/** @param {Lesson} lesson @param {{line: string, printed: string}} command */
export function liveCommand(lesson, { line, printed }) {
  const { isFiltered } = wordsIn(line);
  const original = isFiltered ? line.replace(/( 2>&1)? \| .*/, '') : line;
  const field = /** @type {HTMLTextAreaElement} */ (element('textarea.code',
    { rows: 1, spellcheck: 'false', autocapitalize: 'off', 'aria-label': 'A command that you can edit' }, original));
  const output = element('pre.output.waiting', { tabindex: 0 }, printed);
  const [more, status] = [element('div'), element('span.dim', { role: 'status' })];
  const button = element('button', {}, 'Run');
  const besideButton = element('button.beside', { title: 'Open this beside the text' });
  /** @type {AbortController | null} */
  let running = null;

  const run = async () => {
    running?.abort();
    const own = (running = new AbortController());
    const { words: [program, ...words], isFiltered: hasPipe } = wordsIn(field.value);
    fill(button, 'Stop');
    output.classList.add('waiting');
    try {
      if (program !== 'halfwarp' || hasPipe) throw new Error('There is no shell here: type one halfwarp command.');
      const { out, err, files } = await sideEngine().run(words, programFiles(lesson.examples), {
        signal: AbortSignal.any([own.signal, lesson.left]),
        onProgress: ({ text }) => fill(status, text),
      });
      const differs = field.value === original && `${out}${err}`.trimEnd() !== printed && out.trimEnd() !== printed;
      fill(output, out, element('span.bad', {}, err)).classList.remove('waiting');
      fill(more, differs && asWrittenNode(printed, isFiltered), placePictures(lesson, files));
      fill(status);
    } catch (error) {
      if (own === running) fill(status, own.signal.aborted ? 'Stopped.' : /** @type {Error} */ (error).message);
    }
    if (own !== running) return;
    running = null;
    fill(button, 'Run');
  };

  const beside = () => besideFor(lesson.examples, wordsIn(field.value).words.slice(1));
  const showBesideButton = () => {
    // The style sheet sizes the field by a copy of its text.
    field.parentElement?.setAttribute('data-text', field.value);
    fill(besideButton, `${beside()?.label} →`).hidden = !beside();
  };
  const node = element('div.live', {},
    element('div.prompt', {}, element('div.line', {}, field), element('div.buttons', {}, button, besideButton)),
    output, more, status);
  besideButton.addEventListener('click', () => {
    document.querySelector('.live.chosen')?.classList.remove('chosen');
    node.classList.add('chosen');
    beside()?.show();
  });
  button.addEventListener('click', () => (running ? running.abort() : run()));
  field.addEventListener('input', showBesideButton);
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    run();
  });
  showBesideButton();

  const sight = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    sight.disconnect();
    run();
  });
  sight.observe(node);
  lesson.left.addEventListener('abort', () => sight.disconnect());
  return node;
}
