// The command lines that a project stands for. Each value is joined to its flag, so that none can be taken for a flag.
import { contentsOf } from './project.js';
import { wordsIn } from './words.js';
/** @import { Project } from './project.js' */

/** @typedef {{words: string[], files: Record<string, string | Uint8Array>}} Command */

/** The launch file that the form stands for. No project's file has a name that begins with a dot. */
export const FORM_FILE = '.form.yaml';

/** @param {string} name @param {string} value */
const flag = (name, value) => (value === '' ? [] : [`--${name}=${value}`]);

/** @param {Project} project */
export const filesOf = (project) => Object.fromEntries(project.files.map((file) => [file.name, contentsOf(file)]));

/** @param {Record<string, string>} settings */
const settingFlags = (settings) => Object.entries(settings).map(([key, value]) => `--set=${key}=${value}`);

/** "N = 4, PAD=1" is two. @param {string} constants */
const constantFlags = (constants) =>
  constants.replace(/\s*=\s*/g, '=').split(/[,;]?\s+|[,;](?=[A-Za-z_]\w*=)/).flatMap((each) => flag('define', each));

/** @param {Project} project */
const choiceFlags = ({ gpu, settings, constants }) =>
  [...flag('gpu', gpu), ...settingFlags(settings), ...constantFlags(constants)];

/** Compiles the program, and lists its kernels and its launch file's cases. @param {Project} project
 * @returns {Command} */
export const describing = (project) => ({
  words: ['disasm', project.program, `--launch=${project.launch || 'none'}`, ...choiceFlags(project)],
  files: filesOf(project),
});

/** @param {string} gpu @param {Record<string, string>} settings @param {Command['files']} files @returns {Command} */
export const describingGpu = (gpu, settings, files) =>
  ({ words: ['gpus', gpu.replace(/^-/, './-'), ...settingFlags(settings)], files });

/**
 * @param {string} verb such as "run" or "timeline"
 * @param {Project} project
 * @param {{formFile?: string, chosenCase?: string}} launch the text of the form's launch file, or one of the cases
 * @returns {Command}
 */
export function launching(verb, project, { formFile, chosenCase = '' }) {
  const kernel = project.launch ? project.form.kernel ?? '' : '';
  return {
    words: [verb, project.program, `--launch=${project.launch || FORM_FILE}`, ...flag('kernel', kernel),
      ...flag('case', chosenCase), ...choiceFlags(project), ...flag('scheduler', project.scheduler),
      ...wordsIn(project.flags).words],
    files: { ...filesOf(project), ...(formFile !== undefined && { [FORM_FILE]: formFile }) },
  };
}

/** Marks are for the cases as they were set, so no choice of GPU or constant applies. @param {Project} project
 * @returns {Command} */
export const grading = (project) =>
  ({ words: ['run', project.program, `--launch=${project.launch}`], files: filesOf(project) });
