// Decides when the open project runs, shows how far the run has got, and hands the outcome to whatever shows it.
import { byId, fill } from '../../dom.js';
import { ask } from '../asking.js';
import { onClick } from '../controls.js';
import { Engine } from '../engine/client.js';
import { Latest } from '../latest.js';
import { grading } from '../work/commands.js';
import { onChange, work } from '../work/current.js';
import { needsClang } from '../work/languages.js';
import { runProject } from './outcome.js';
/** @import { Answer, Progress, Watch } from '../asking.js' */
/** @import { Outcome } from './outcome.js' */

/**
 * @typedef {object} Listener
 * @property {(outcome: Outcome, pinned: Outcome | null) => void} [ran]
 * @property {(marks: Answer) => void} [graded]
 * @property {(why: string) => void} [unfinished] - it was stopped, or the engine failed
 */

const PAUSE_BEFORE_COMPILING_MS = 350;
const PAUSE_BEFORE_ERRORS_MS = 700; // half a typed word is not yet a mistake
const PAUSE_BEFORE_PROGRESS_MS = 200;

export const engine = new Engine();

/** @type {Listener[]} */
const listeners = [];
const latest = new Latest();
let isRunning = false;

/** The last outcome, which is that of the open project unless a run is under way. @type {Outcome | null} */
let lastOutcome = null;
/** @type {Outcome | null} */
let pinnedOutcome = null;
/** The last in which the program compiled. @type {Outcome | null} */
let compiledOutcome = null;

export const outcomes = () => ({ last: lastOutcome, pinned: pinnedOutcome, compiled: compiledOutcome });

/** @param {Listener} listener */
export const onRun = (listener) => void listeners.push(listener);

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Progress | null} progress */
function showProgress(progress) {
  isRunning = progress !== null;
  const bar = /** @type {HTMLProgressElement} */ (byId('progress'));
  bar.hidden = !progress;
  if (progress?.total) bar.value = progress.done / progress.total;
  else bar.removeAttribute('value');
  fill(byId('status'), progress?.text);
  fill(byId('run'), isRunning ? 'Stop' : 'Run');
  byId('panes').classList.toggle('waiting', isRunning);
}

/** @param {Watch} watch */
async function runPinned(watch) {
  const { pinned } = work;
  if (!pinned) return null;
  return [pinnedOutcome, lastOutcome].find((each) => each?.project === pinned) ?? runProject(engine, pinned, watch);
}

/** @param {boolean} wasTyped */
async function run(wasTyped) {
  const { signal, isLatest } = latest.begin();
  const { project } = work;
  const started = performance.now();
  byId('results').ariaBusy = 'true';
  if (wasTyped && needsClang(project.program)) await pause(PAUSE_BEFORE_COMPILING_MS);
  if (!isLatest()) return;

  let progress = { stage: 'run', done: 0, total: 0, text: 'Running' };
  let isLong = false;
  const onProgress = (/** @type {Progress} */ now) => {
    progress = now;
    if (isLong && isLatest()) showProgress(now);
  };
  const timer = setTimeout(() => {
    isLong = true;
    onProgress(progress);
  }, PAUSE_BEFORE_PROGRESS_MS);
  const watch = { signal, onProgress };
  try {
    const pinned = await runPinned(watch);
    pinnedOutcome = pinned;
    if (!isLatest()) return;
    const outcome = await runProject(engine, project, watch, compiledOutcome);
    if (wasTyped && !outcome.answer.html) {
      clearTimeout(timer);
      await pause(started + PAUSE_BEFORE_ERRORS_MS - performance.now());
    }
    if (!isLatest()) return;
    lastOutcome = outcome;
    if (outcome.description) compiledOutcome = outcome;
    for (const { ran } of listeners) ran?.(outcome, pinned);
    if (outcome.chosenCase === undefined) return;
    onProgress({ ...progress, total: 0, text: 'Marking the cases' });
    const marks = await ask(engine, grading(project), ['json'], watch);
    if (isLatest()) for (const { graded } of listeners) graded?.(marks);
  } catch (error) {
    if (isLatest()) for (const { unfinished } of listeners) unfinished?.(/** @type {Error} */ (error).message);
  } finally {
    clearTimeout(timer);
    if (isLatest()) finish();
  }
}

function finish() {
  showProgress(null);
  byId('results').ariaBusy = 'false';
}

function stop() {
  latest.stop();
  finish();
  for (const { unfinished } of listeners) unfinished?.('The run was stopped. Change something, or press Run.');
}

export function startRunner() {
  onChange((change) => {
    if (change === 'opened') lastOutcome = compiledOutcome = null;
    run(change === 'typed');
  });
  onClick('run', () => (isRunning ? stop() : run(false)));
  byId('workbench').addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run(false);
  }, true);
}
