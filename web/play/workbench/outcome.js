// Runs a project: first `disasm`, to learn its kernels and cases, and then `run` or `explain`.
import { ask } from '../asking.js';
import { describing, launching } from '../work/commands.js';
import { withDeclaredTypes } from '../work/declared_types.js';
import { formFileOf } from '../work/form_file.js';
import { guessesFor } from '../work/guesses.js';
import { fileNamed } from '../work/project.js';
import { chipOf, dataIn } from './page_data.js';
/** @import { Data } from '../../types.js' */
/** @import { Answer, Watch } from '../asking.js' */
/** @import { Engine } from '../engine/client.js' */
/** @import { Field, Kernel } from '../work/guesses.js' */
/** @import { Project } from '../work/project.js' */

/**
 * @typedef {{kernels: Kernel[], launch_file: {gpu: string | null, set: Record<string, string>,
 *   cases: string[]}}} Description
 * @typedef {{kernel: string, fields: Field[], text: string, keys: string[], firstFailure?: string}} FilledForm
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
 * A wrong guess shows as a fault or a refusal, and the next is tried. So does a kernel's own mistake, which larger
 * buffers may hide: the form therefore says how the first guess failed.
 * @param {Engine} engine @param {Project} project @param {Description} description @param {Watch} watch
 */
async function launchByForm(engine, project, description, watch) {
  const { kernels } = description;
  const kernel = kernels.find(({ name }) => name === project.form.kernel)
    ?? kernels.find(({ refusal }) => !refusal) ?? kernels[0];
  const source = fileNamed(project, project.program)?.text ?? '';
  /** @type {Outcome | undefined} */
  let first;
  for (const fields of guessesFor(withDeclaredTypes(kernel, source), project.form)) {
    const form = { kernel: kernel.name, fields, ...formFileOf(project.program, kernel.name, fields),
      firstFailure: first?.data?.runs[0].error?.split('\n')[0] };
    const outcome = await launch(engine, { project, description, form }, watch);
    const status = outcome.data?.runs[0].status ?? 'refused';
    if (first ? ['ok', 'check'].includes(status) : !['fault', 'refused'].includes(status)) return outcome;
    first ??= outcome;
  }
  return /** @type {Outcome} */ (first);
}

/** @param {Engine} engine @param {Project} project @param {Watch} watch @returns {Promise<Outcome>} */
export async function runProject(engine, project, watch) {
  const answer = await ask(engine, describing(project), ['json'], watch);
  if (answer.status !== 0) return { project, answer };
  /** @type {Description} */
  const description = answer.json;
  if (project.launch === '') return launchByForm(engine, project, description, watch);
  const { cases } = description.launch_file;
  return launch(engine, { project, description, chosenCase: cases.includes(project.case) ? project.case : cases[0] },
    watch);
}
