// Someone who pastes a whole kernel over an example wants to run that kernel, and not the example's launch.
import { notify } from '../notices.js';
import { start, work } from '../work/current.js';
import { languageIn, languageOf, projectAround } from '../work/languages.js';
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
  if (language === languageOf(name)) {
    const { from, to } = selection.main;
    const isReplaced = `${doc.sliceString(0, from)}${doc.sliceString(to)}`.trim() === '';
    const kernels = outcomes().compiled?.description?.kernels ?? [];
    const keepsKernel = kernels.some((kernel) => text.split(/\W+/).includes(kernel.name.replace(/^.*::|[<(].*/g, '')));
    if (!isReplaced || keepsKernel || outcomes().compiled?.chosenCase !== undefined) return false;
  }
  const { id, project: { title } } = work;
  start(projectAround({ name: `pasted${language.extension}`, text }));
  if (id) notify(`This ${language.name} kernel is a new project. "${title}" is kept under "Your work".`, 'plain');
  return true;
}
