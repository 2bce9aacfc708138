// What `explain` measured; without it, what stands out in the counters.
import { goTo, selectInstruction } from '../actions.js';
import { longestWait } from '../blame.js';
import { CONFLICT, DATA, ISSUED, costOf, nextIssue, placeOf, runOf } from '../data.js';
import { byId, element, fill } from '../dom.js';
import { commas, excess, largest, percent, plural, sum } from '../format.js';
import { panelOf, showFinding } from '../opening.js';
import { stateTag } from '../states.js';
import { ui, watch } from '../store.js';
import { isBroken } from './errors.js';
/** @import { Child } from '../dom.js' */
/** @import { Cost, Figures, Finding } from '../types.js' */

const NOTABLE = 1.1; // passes or bytes over the ideal, in the whole launch

/** @param {number | undefined} pc @param {string} panel where the cause is pictured @param {() => void} show */
function causeLink(pc, panel, show) {
  const click = () => {
    show();
    byId(panel).scrollIntoView({ block: 'nearest' });
  };
  return element('button.link', { click }, pc === undefined ? 'show' : placeOf(ui.view, pc));
}

/** @param {Finding} finding */
function gainText({ speed_up: alone, speed_up_after_first: later, cycles_without: cycles, estimated }) {
  if (alone === undefined) return 'seen, not measured';
  const doubt = estimated ? ' (an estimate)' : '';
  if (later !== undefined) return `${alone.toFixed(2)}× now, ${later.toFixed(2)}× once the first is fixed${doubt}`;
  if (estimated) return `about ${alone.toFixed(1)}× faster without${doubt}`;
  return `${alone.toFixed(2)}× faster without, at ${plural(cycles ?? 0, 'cycle')}`;
}

/** @param {Finding} finding @param {number} rank */
function findingCard(finding, rank) {
  const { title, where, evidence, remedy, worth_fixing: isRanked } = finding;
  return element(isRanked ? 'li.ranked' : 'li', {},
    element('p', {}, element('b', {}, isRanked ? `${rank + 1}. ${title}` : title), ' ',
      causeLink(where?.pc, panelOf(finding), () => showFinding(ui.view, finding))),
    element('p.gain', {}, gainText(finding)),
    element('details', {}, element('summary', {}, element('span', {}, `Try: ${remedy}`)),
      evidence.map((fact) => element('p', {}, fact))));
}

/** " Too small to matter: a, b.", or nothing. @param {string} heading @param {string[]} items */
const listText = (heading, items) => items.length > 0 && ` ${heading}: ${items.join(', ').toLowerCase()}.`;

/** @param {Figures} figures */
function explainedNodes({ bound, verdict, ruled_out: ruledOut = [], findings = [], observations = [] }) {
  const worth = findings.filter((finding) => finding.worth_fixing);
  const others = (/** @type {boolean} */ areSymptoms) => findings
    .filter((finding) => !finding.worth_fixing && finding.symptom === areSymptoms)
    .map(({ title, speed_up: gain, estimated }) => `${title} (${gain?.toFixed(2)}×${estimated ? ', estimated' : ''})`);
  const hasNone = worth.length === 0;
  return [
    element('ul.cards', {}, [...worth, ...observations].map(findingCard)),
    element('p.dim', {}, hasNone && [element('b', {}, 'Nothing that was measured is worth fixing. '), `${verdict} `],
      bound,
      listText('Symptoms that go when the first is fixed', others(true)),
      listText('Too small to matter', others(false)),
      hasNone && listText('Ruled out, since the run shows no sign of them', ruledOut.map(({ title }) => title))),
  ];
}

/**
 * Blames the instruction with the most.
 * @param {(cost: Cost) => number} amount @param {(cost: Cost) => Child[]} say
 * @param {string} panel @param {(pc: number) => void} show
 */
function countedCard(amount, say, panel = 'access', show = (pc) => selectInstruction(ui.view, pc)) {
  const { code } = ui.view;
  const amounts = code.map(({ cost }) => amount(cost));
  const pc = amounts.indexOf(largest(amounts));
  return amounts[pc] > 0 && element('li', {}, say(code[pc].cost), ' at ', causeLink(pc, panel, () => show(pc)));
}

/** @param {Cost} cost */
const excessPasses = ({ passes, ideal }) => passes - ideal;

/** The commonest wait leads to an example of it, and so to what is waited for. @param {number[]} states */
function commonestWaitCard(states) {
  const { view } = ui;
  const waits = states.map((cycles, state) => (state === ISSUED ? 0 : cycles));
  const top = waits.indexOf(largest(waits));
  if (waits[top] === 0) return false;
  const share = [element('b', { title: `The warp ${DATA.states[top].meaning}.` }, stateTag(top)),
    `: ${percent(waits[top] / sum(states))} of warp cycles, most`];
  if (top === CONFLICT) return countedCard(excessPasses, () => [...share, ' caused']);
  return countedCard((cost) => cost.states[top], () => share, 'timeline', (pc) => {
    selectInstruction(view, pc);
    goTo(longestWait(view, (row, i) => row.pc[i] === pc && row.state[i] === top));
  });
}

function countedNodes() {
  const { view } = ui;
  const { states, passes, ideal, moved, used } = costOf(view.code);
  const bold = (/** @type {string} */ text) => element('b', {}, text);
  const showSplit = (/** @type {number} */ pc) => {
    selectInstruction(view, pc);
    goTo(nextIssue(view, -1, 1, (row, i) => row.pc[i] === pc));
  };
  return element('ul.cards', { title: '`halfwarp explain` measures what each of these costs.' },
    commonestWaitCard(states),
    passes > NOTABLE * ideal && countedCard(excessPasses,
      (cost) => [bold('Bank conflicts'), `: ${excess(cost.passes, cost.ideal)} the passes`]),
    moved > NOTABLE * used && countedCard((cost) => cost.moved - cost.used,
      (cost) => [bold('Poor coalescing'), `: ${excess(cost.moved, cost.used)} the bytes`]),
    countedCard((cost) => cost.divergent,
      (cost) => [bold('Divergence'), `: warps split ${commas(cost.divergent)} times`], 'lanes', showSplit));
}

function showFindings() {
  const { figures } = ui.view;
  // A wrong result comes before any advice on speed.
  const isShown = figures && !isBroken(runOf(ui.view));
  fill(byId('findings'), isShown && (figures.findings ? explainedNodes(figures) : countedNodes()));
}

export const startFindings = () => watch(['view'], showFindings);
