// An explorer: a few controls, and the picture that `banks`, `coalesce` or `occupancy` draws for them.
import { byId, element, fill } from '../../dom.js';
import { ask } from '../asking.js';
import { codeField, download, fillMenu, pictureOf, valueOf } from '../controls.js';
import { Latest } from '../latest.js';
import { showPart, showSection } from '../layout.js';
import { sideEngine } from '../side_engine.js';
import { describingGpu } from '../work/commands.js';
import { commandLine } from '../work/words.js';
import { KINDS, isInUse, wordsFor } from './kinds.js';
/** @import { Examples } from '../work/examples.js' */
/** @import { Control, Kind } from './kinds.js' */

const latest = new Latest();

/** @param {Kind} kind */
const usualValues = ({ controls }) => Object.fromEntries(controls.map(({ key, usual }) => [key, usual]));

/** @param {Control} control @param {(value: string) => void} set */
function controlNode({ key, label, example = '', slider, choices }, set) {
  const attributes = { name: key, input: (/** @type {Event} */ event) => set(valueOf(event)) };
  const field = choices
    ? fillMenu(element('select', attributes), choices.map(([value, text]) => ({ value, label: text })), choices[0][0])
    : codeField({ ...attributes, placeholder: example });
  if (!slider) return element('label', {}, element('span', {}, label), field);
  const { least: min, step } = slider;
  return element('div.slider', {}, element('label', {}, element('span', {}, label), field),
    element('input', { ...attributes, type: 'range', min, step, 'aria-label': label }));
}

/** @param {HTMLElement} form @param {Kind} kind @param {Record<string, string>} values @param {any} settings */
function showValues(form, { controls }, values, settings) {
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll('[name]'))) {
    const most = controls.find(({ key }) => key === input.name)?.slider?.most;
    if (input.type === 'range' && settings) input.max = `${typeof most === 'function' ? most(settings) : most}`;
    if (input.value !== values[input.name]) input.value = values[input.name];
    input.closest('.slider')?.toggleAttribute('hidden', !isInUse(input.name, values));
  }
}

/**
 * @param {Examples} examples @param {Kind} kind @param {Record<string, string>} given
 * @param {(values: Record<string, string>) => void} onChange
 */
export function showExplorer({ gpus }, kind, given, onChange = () => {}) {
  /** @type {Record<string, string>} */
  const values = { gpu: 'gt200', ...usualValues(kind) };
  for (const key of Object.keys(values)) values[key] = given[key] ?? values[key];
  const [form, figure, text] = [element('div.knobs'), element('div.figure'), element('pre', { tabindex: 0 })];
  const failure = element('pre.message.failure', { role: 'status', hidden: true });
  let [svg, chip] = ['', { name: '', settings: null }];

  const draw = async () => {
    const { signal, isLatest } = latest.begin();
    showValues(form, kind, values, chip.settings);
    const words = wordsFor(kind, values);
    try {
      if (chip.name !== values.gpu) {
        const name = values.gpu;
        const { json } = await ask(sideEngine(), describingGpu(name, {}, {}), ['json']);
        chip = { name, settings: json.settings };
        showValues(form, kind, values, chip.settings);
      }
      const answer = await ask(sideEngine(), { words, files: {} }, ['svg'], { signal });
      if (!isLatest()) return;
      svg = answer.svg ?? svg;
      if (answer.svg) fill(figure, pictureOf(svg, answer.out.split('\n\n')[0]));
      figure.classList.toggle('stale', !answer.svg);
      fill(failure, answer.err.trim()).hidden = answer.err === '';
      fill(text, `$ ${commandLine(words)}\n${answer.out}`);
    } catch (error) {
      if (isLatest()) fill(failure, /** @type {Error} */ (error).message).hidden = false;
    }
  };
  const set = (/** @type {Record<string, string>} */ changed) => {
    onChange(Object.assign(values, changed));
    draw();
  };

  const gpuMenu = element('select', { name: 'gpu', input: (event) => set({ gpu: valueOf(event) }) });
  const presets = gpus.map(({ name, description }) => ({ value: name, label: `${name}: ${description}` }));
  fillMenu(gpuMenu, presets, values.gpu);
  fill(form, element('label', {}, element('span', {}, 'GPU'), gpuMenu),
    kind.controls.map((control) => controlNode(control, (value) => set({ [control.key]: value }))),
    element('div.buttons.tries', {}, element('span', {}, 'Try'), kind.tries.map(([label, changed]) =>
      element('button', { click: () => set({ ...usualValues(kind), ...changed }) }, label))),
    element('div.buttons', {},
      element('button', { click: () => svg && download(`${kind.command}.svg`, svg) }, 'Save as SVG'),
      element('a.lesson', { href: `#lessons/${kind.lesson}` }, 'Read the lesson')));
  fill(byId('explorer'),
    element('header', {},
      element('nav', { 'aria-label': 'Explorers' }, KINDS.map((each) =>
        element('a', { href: `#explore/${each.command}`, 'aria-current': each === kind && 'page' }, each.title))),
      element('h1', {}, kind.question)),
    form,
    element('div.drawing', {}, failure, figure, element('details', {}, element('summary', {}, 'As text'), text)));
  showPart('explorer');
  draw();
}

/** The address follows the controls, so it can be handed on. @param {Examples} examples @param {string} fragment */
export function showExplorerAt(examples, fragment) {
  const [path, query] = fragment.split('?');
  const kind = KINDS.find(({ command }) => path === `explore/${command}`) ?? KINDS[0];
  showSection('explorers', kind.title);
  let timer = 0;
  showExplorer(examples, kind, Object.fromEntries(new URLSearchParams(query)), (values) => {
    // Browsers refuse more than a few changes of address a second.
    const before = location.hash;
    clearTimeout(timer);
    timer = window.setTimeout(() => location.hash === before
      && history.replaceState(null, '', `#explore/${kind.command}?${new URLSearchParams(values)}`), 300);
  });
}
