// The editor and its tabs. Each file keeps its own history while the project is open.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { byId, element, fill } from '../../dom.js';
import { clamp, fileName, plural } from '../../format.js';
import { fillTabs, onClick } from '../controls.js';
import { changeFile, chooseProgram, onChange, work } from '../work/current.js';
import { languageOf } from '../work/languages.js';
import { contentsOf, fileNamed } from '../work/project.js';
import { costGutter, costsEffect, lineCostsIn } from './cost_gutter.js';
import { framedPage } from './frame.js';
import { takePastedKernel } from './pasting.js';
import { problemsIn } from './problems.js';
import { onRun } from './runner.js';
import { HIGHLIGHTER, syntaxOf } from './syntax.js';
/** @import { Text } from '@codemirror/state' */
/** @import { LineCost } from './cost_gutter.js' */
/** @import { Problem } from './problems.js' */

/** The tab that is no file's. */
export const SETTINGS_TAB = '.settings';

const view = new EditorView();
/** With the text that the project had when each was last in step with it.
 * @type {Map<string, {state: EditorState, text: string}>} */
const edited = new Map();
let chosenTab = '';
let found = { costs: /** @type {LineCost[]} */ ([]), problems: /** @type {Problem[]} */ ([]) };

/** @type {import('@codemirror/state').StateEffectType<number>} */
const selectLine = StateEffect.define();

/** The line that is selected in the page; 0 for none. */
const selectedLine = StateField.define({
  create: () => 0,
  update: (line, { effects, docChanged }) =>
    effects.find((effect) => effect.is(selectLine))?.value ?? (docChanged ? 0 : line),
  provide: (field) => EditorView.decorations.compute([field], (state) => {
    const line = state.field(field);
    if (line < 1 || line > state.doc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: 'selected-line' }).range(state.doc.line(line).from));
  }),
});

/** @param {string} name @param {string} text */
function newState(name, text) {
  return EditorState.create({ doc: text, extensions: [
    languageOf(name) ? costGutter((line) => framedPage()?.showLine({ file: name, line })) : [],
    lineNumbers(), history(), indentOnInput(), bracketMatching(), closeBrackets(), selectedLine,
    EditorView.lineWrapping, syntaxOf(name) ?? [], syntaxHighlighting(HIGHLIGHTER),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap,
      indentWithTab]),
    EditorView.contentAttributes.of({ 'aria-label': `${name}. Press Escape and then Tab to leave the editor.` }),
    EditorView.domEventHandlers({ paste: (event, { state }) => takePastedKernel(name, event, state) }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      const now = docChanged ? state.doc.toString() : edited.get(name)?.text ?? text;
      edited.set(name, { state, text: now });
      if (docChanged) changeFile({ ...fileNamed(work.project, name), name, text: now }, 'typed');
    }),
  ] });
}

/** From the column to the end of its word, or else the line's own text. @param {Text} text @param {Problem} problem */
function spanOf(text, { line: number, column }) {
  const line = text.line(clamp(number, 1, text.lines));
  const from = line.from + Math.min(column ? column - 1 : line.text.search(/\S|$/), line.length);
  const word = /^[\w.%]+|^./.exec(line.text.slice(from - line.from))?.[0] ?? '';
  return { from, to: column ? from + word.length : line.to };
}

function annotate() {
  const { state } = view;
  const isHere = (/** @type {{file: string}} */ { file }) => file === chosenTab;
  const diagnostics = found.problems.filter(isHere).map((problem) => ({ ...problem, ...spanOf(state.doc, problem) }));
  view.dispatch(setDiagnostics(state, diagnostics), { effects: costsEffect(state.doc, found.costs.filter(isHere)) });
}

function showTabs() {
  const { files, settings } = work.project;
  const hasError = (/** @type {string} */ name) =>
    found.problems.some(({ file, severity }) => file === name && severity === 'error');
  const changed = Object.keys(settings).length;
  fillTabs(byId('file-tabs'), [
    ...files.filter(({ name, hidden }) => !hidden || name === chosenTab).map(({ name }) =>
      ({ key: name, label: [name, hasError(name) && element('b.bad', { 'aria-label': 'has an error' }, ' ●')] })),
    { key: SETTINGS_TAB, label: ['GPU settings', changed > 0 && element('b', {}, ` (${changed})`)] },
  ], chosenTab, chooseTab);
}

/** @param {string} tab a file's name, or SETTINGS_TAB */
export function chooseTab(tab) {
  chosenTab = tab === SETTINGS_TAB || fileNamed(work.project, tab) ? tab : work.project.program;
  const file = fileNamed(work.project, chosenTab);
  byId('editor').hidden = file?.text === undefined;
  byId('not-running').hidden = !languageOf(chosenTab) || chosenTab === work.project.program;
  byId('binary').hidden = file?.base64 === undefined;
  byId('settings').hidden = file !== undefined;
  if (!file) byId('settings').dispatchEvent(new Event('shown'));
  if (file?.base64 !== undefined) fill(byId('binary'), `${plural(contentsOf(file).length, 'byte')} of data`);
  if (file?.text !== undefined) {
    if (edited.get(file.name)?.text !== file.text)
      edited.set(file.name, { state: newState(file.name, file.text), text: file.text });
    const { state } = /** @type {{state: EditorState}} */ (edited.get(file.name));
    if (state !== view.state) {
      view.setState(state);
      view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: 'center' }) });
      annotate();
    }
  }
  showTabs();
}

/** @param {Problem} problem */
export function showPlace(problem) {
  chooseTab(problem.file);
  view.dispatch({ selection: { anchor: spanOf(view.state.doc, problem).from }, scrollIntoView: true });
  view.focus();
}

/** @param {{file: string, line: number} | undefined} place */
export function markLine(place) {
  view.dispatch({ effects: selectLine.of(place && fileName(place.file) === chosenTab ? place.line : 0) });
}

/** @param {typeof found} now */
function showFound(now) {
  found = now;
  annotate();
  showTabs();
}

export function startEditor() {
  byId('editor').append(view.dom);
  onClick('make-program', () => chooseProgram(chosenTab));
  onChange((change) => {
    if (change === 'typed' && chosenTab !== SETTINGS_TAB) return;
    if (change === 'opened') {
      edited.clear();
      found = { costs: [], problems: [] };
    }
    chooseTab(change === 'opened' ? work.project.program : chosenTab);
  });
  onRun({
    ran: (run) => showFound({ costs: run.data ? lineCostsIn(run.data) : [], problems: problemsIn(run) }),
    unfinished: () => showFound({ costs: [], problems: [] }),
  });
}
