// Runs a project: first `disasm`, to learn its kernels and cases, and then `run` or `explain`.
import { ask } from '../asking.js';
import { describing, launching } from '../work/commands.js';
import { formFileOf } from '../work/form_file.js';
import { guessesFor } from '../work/guesses.js';
import { fileNamed } from '../work/project.js';
import { kernelNamesIn } from '../work/source_hints.js';
import { chipOf, dataIn } from './page_data.js';
/** @import { Data } from '../../types.js' */
/** @import { Answer, Watch } from '../asking.js' */
/** @import { Engine } from '../engine/client.js' */
/** @import { Field, Kernel } from '../work/guesses.js' */
/** @import { Project } from '../work/project.js' */

/**
 * @typedef {{kernels: Kernel[], launch_file: {gpu: string | null, set: Record<string, string>,
 *   cases: string[]}}} Description
 * @typedef {{kernel: string, fields: Field[], text: string, keys: string[], remark: string}} FilledForm
 * @typedef {object} Outcome
 * @property {Project} project
 * @property {Answer} answer - of the run, or of `disasm` if that failed
 * @property {Data} [data] - of its page. JSON would have all of every printed buffer, so it is not asked for.
 * @property {Description} [description]
 * @property {FilledForm} [form]
 * @property {string} [chosenCase]
 */

/** The preset or the file that it ran on, or "" if that is not known. @param {Outcome | null} outcome */
export const gpuOf = (outcome) =>
  outcome?.project.gpu || outcome?.description?.launch_file.gpu || chipOf(outcome)?.name || '';

/** @param {string} verb @param {Omit<Outcome, 'answer'>} outcome */
export const commandFor = (verb, { project, form, chosenCase }) =>
  launching(verb, project, { formFile: form?.text, chosenCase });

/** @param {Engine} engine @param {Omit<Outcome, 'answer'>} planned @param {Watch} watch @returns {Promise<Outcome>} */
async function launch(engine, planned, watch) {
  const { words, files } = commandFor(planned.project.explain ? 'explain' : 'run', planned);
  const command = { words: planned.project.check ? [...words, '--check'] : words, files };
  const answer = await ask(engine, command, ['html'], watch);
  return { ...planned, answer, data: answer.html ? dataIn(answer.html) : undefined };
}

/**
 * A wrong guess shows as a fault or a refusal, and others are then tried. But a kernel that only just overruns a buffer
 * most likely has a mistake, which a larger buffer must not hide.
 * @param {Engine} engine @param {Project} project @param {Description} description @param {Watch} watch
 */
async function launchByForm(engine, project, description, watch) {
  const { kernels } = description;
  const kernel = kernels.find(({ name }) => name === project.form.kernel)
    ?? kernels.find(({ refusal }) => !refusal) ?? kernels[0];
  const formOf = (/** @type {Field[]} */ fields, remark = '') =>
    ({ kernel: kernel.name, fields, remark, ...formFileOf(project.program, kernel.name, fields) });
  const attempt = (/** @type {FilledForm} */ form) => launch(engine, { project, description, form }, watch);
  const hasRun = (/** @type {Outcome} */ { data }) => ['ok', 'check'].includes(data?.runs[0].status ?? '');

  const source = fileNamed(project, project.program)?.text ?? '';
  const { likeliest, padded, others } = guessesFor(kernel, source, project.form);
  const first = await attempt(formOf(likeliest));
  const { status = 'refused', error = first.answer.err } = first.data?.runs[0] ?? {};
  if (status !== 'fault' && status !== 'refused') return first;
  if (padded && hasRun(await attempt(formOf(padded))))
    return { ...first, form: formOf(likeliest, 'If the kernel is meant to reach that far, make the buffer larger.') };
  for (const fields of others) {
    const outcome = await attempt(formOf(fields, `This is a second guess. The first gave: ${error.split('\n')[0]}.`));
    if (hasRun(outcome)) return outcome;
  }
  return first;
}

/** All that the description of a project with a launch file depends on. @param {Project} project */
const outlineOf = (project) => JSON.stringify({ ...project,
  files: project.files.map((file) => (file.name === project.program ? kernelNamesIn(file.text ?? '') : file)) });

/**
 * @param {Engine} engine @param {Project} project @param {Watch} watch
 * @param {Outcome | null} earlier whose description may still hold
 * @returns {Promise<Outcome>}
 */
export async function runProject(engine, project, watch, earlier = null) {
  if (earlier && project.launch !== '' && outlineOf(earlier.project) === outlineOf(project)) {
    const { description, chosenCase } = earlier;
    const outcome = await launch(engine, { project, description, chosenCase }, watch);
    return outcome.data ? outcome : { project, answer: outcome.answer };
  }
  const answer = await ask(engine, describing(project), ['json'], watch);
  if (answer.status !== 0) return { project, answer };
  /** @type {Description} */
  const description = answer.json;
  if (project.launch === '') return launchByForm(engine, project, description, watch);
  const { cases } = description.launch_file;
  return launch(engine, { project, description, chosenCase: cases.includes(project.case) ? project.case : cases[0] },
    watch);
}
