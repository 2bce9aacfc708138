// The errors and warnings of a run that have a place in one of the project's files.
import { fileName } from '../../format.js';
import { fileNamed } from '../work/project.js';
/** @import { Outcome } from './outcome.js' */

/** @typedef {{file: string, line: number, column?: number, severity: 'error' | 'warning', message: string}} Problem */

/** halfwarp writes "error: k.asm:3:5: ...", and clang "k.cu:3:5: error: ...". */
const PLACED_MESSAGE = /^(?:(error|warning): )?([^:\n]+):(\d+)(?::(\d+))?: (?:(?:fatal )?(error|warning): )?(.*)$/gm;

/** @param {Outcome} outcome @returns {Problem[]} */
export function placedProblems({ answer: { err }, data }) {
  /** @type {(word: string) => Problem['severity']} */
  const severityOf = (word) => (word === 'error' ? 'error' : 'warning');
  const defects = data?.runs[0].defects ?? [];
  return [
    ...[...err.matchAll(PLACED_MESSAGE)].flatMap(([, ours, file, line, column, clangs, message]) => (ours ?? clangs
      ? { file, line: Number(line), column: Number(column) || undefined, severity: severityOf(ours ?? clangs), message }
      : [])),
    ...defects.flatMap(({ severity, message, places }) => places.map(({ file, line }) =>
      ({ file, line, severity: severityOf(severity), message }))),
  ];
}

/**
 * A wrong result or a missed limit has its place in the launch file, but it is the kernel that is to blame.
 * @param {Outcome} outcome @returns {Problem[]}
 */
export function problemsIn(outcome) {
  const { status = '', writer, error = '' } = outcome.data?.runs[0] ?? {};
  const isKernelToBlame = ['mismatch', 'limit'].includes(status);
  const problems = placedProblems(outcome).filter(({ file }) => !(isKernelToBlame && file === outcome.project.launch));
  if (writer) problems.push({ file: writer.file, line: writer.line, severity: 'error', message: error });
  return problems.map((problem) => ({ ...problem, file: fileName(problem.file) }))
    .filter(({ file }) => fileNamed(outcome.project, file));
}
