// The errors and warnings of a run that have a place in one of the project's files.
import { fileName } from '../../format.js';
import { fileNamed } from '../work/project.js';
/** @import { Defect } from '../../types.js' */
/** @import { Answer } from '../asking.js' */
/** @import { Project } from '../work/project.js' */

/** @typedef {{file: string, line: number, column?: number, severity: 'error' | 'warning', message: string}} Problem */

/** halfwarp writes "error: k.asm:3:5: ...", and clang "k.cu:3:5: error: ...". */
const PLACED_MESSAGE = /^(?:(error|warning): )?([^:\n]+):(\d+)(?::(\d+))?: (?:(?:fatal )?(error|warning): )?(.*)$/gm;

/** @param {Answer} answer @returns {Problem[]} */
export function placedProblems({ err, json }) {
  /** @type {(word: string) => Problem['severity']} */
  const severityOf = (word) => (word === 'error' ? 'error' : 'warning');
  /** @type {Defect[]} */
  const defects = json.defects ?? [];
  return [
    ...[...err.matchAll(PLACED_MESSAGE)].flatMap(([, ours, file, line, column, clangs, message]) => (ours ?? clangs
      ? { file, line: Number(line), column: Number(column) || undefined, severity: severityOf(ours ?? clangs), message }
      : [])),
    ...defects.flatMap(({ severity, message, places }) => places.map(({ file, line }) =>
      ({ file, line, severity: severityOf(severity), message }))),
  ];
}

/** @param {Answer} answer @param {Project} project */
export const problemsIn = (answer, project) => placedProblems(answer)
  .map((problem) => ({ ...problem, file: fileName(problem.file) })).filter(({ file }) => fileNamed(project, file));
