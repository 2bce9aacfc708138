// Someone who pastes a whole kernel over an example wants to run that kernel, and not the example's launch.
import { notify } from '../notices.js';
import { adopt, work } from '../work/current.js';
import { languageIn, languageOf, projectAround } from '../work/languages.js';
import { fileNamed } from '../work/project.js';
import { kernelNamesIn } from '../work/source_hints.js';
import { outcomes } from './runner.js';
/** @import { EditorState } from '@codemirror/state' */

/**
 * Returns whether it began a new project with the pasted text.
 * @param {string} name of the file that is open @param {ClipboardEvent} event @param {EditorState} state its text
 */
export function takePastedKernel(name, event, { doc, selection }) {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const language = languageIn(text);
  if (!language || name !== work.project.program) return false;
  const [isSameLanguage, names] = [language === languageOf(name), kernelNamesIn(text)];
  if (isSameLanguage) {
    const { from, to } = selection.main;
    const isReplaced = `${doc.sliceString(0, from)}${doc.sliceString(to)}`.trim() === '';
    const keepsKernel = kernelNamesIn(doc.toString()).some((kernel) => names.includes(kernel));
    if (!isReplaced || keepsKernel || outcomes().compiled?.chosenCase !== undefined) return false;
  }
  const { id, project: before, pinned } = work;
  const project = projectAround({ name: `${names[0]?.slice(0, 40) ?? 'pasted'}${language.extension}`, text });
  // A second version of a kernel is to be compared with the first, on the same GPU.
  const isNextVersion = isSameLanguage && before.launch === '' && !fileNamed(before, before.gpu);
  const { gpu, scheduler, settings } = before;
  adopt(isNextVersion ? { project: { ...project, gpu, scheduler, settings }, pinned } : { project, pinned: null });
  if (id) notify(`The pasted kernel is a new project. "${before.title}" is kept under "Your work".`, 'plain');
  return true;
}
