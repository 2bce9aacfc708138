// The files of programs/ as projects. The site's build runs this too, to compile the examples beforehand.
import { fileName } from '../../format.js';
import { stemOf } from './languages.js';
import { projectWith } from './project.js';

/**
 * What the site's build writes to content/examples.json.
 * @typedef {object} Examples
 * @property {Record<string, string>} files - by their paths in the repository
 * @property {Record<string, {program: string, others: string[]}>} launches - the files that each launch file names
 * @property {{title: string, examples: {path: string, summary: string, note: string}[]}[]} groups
 * @property {{name: string, description: string}[]} gpus
 */

export const FIRST_EXAMPLE = 'programs/transpose4.yaml';

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf('/') + 1);

/**
 * An assignment opens with its starter, and the solution that it is marked against has no tab.
 * @param {Examples} examples @param {string} path of a launch file, or of a program that has one beside it
 */
export function exampleProject({ files, launches, groups }, path) {
  const launch = `${stemOf(path)}.yaml`;
  if (!Object.hasOwn(launches, launch)) return undefined;
  const { program, others } = launches[launch];
  const fileAt = (/** @type {string} */ each) => ({ name: fileName(each), text: files[each] });
  const isAssignment = stemOf(fileName(program)) === 'starter';
  return projectWith({
    title: isAssignment ? `${fileName(folderOf(launch).slice(0, -1))} (an exercise)` : stemOf(fileName(launch)),
    note: groups.flatMap((group) => group.examples).find((example) => example.path === launch)?.note ?? '',
    files: [fileAt(program), fileAt(launch), ...others.map((other) => ({ ...fileAt(other), hidden: true }))],
    program: fileName(program),
    launch: fileName(launch),
  });
}
