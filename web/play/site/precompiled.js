// What the site's build compiles beforehand, so that no example and no lesson needs the compiler until it is changed.
import { marked } from 'marked';
import { commandsIn, programFiles, stateFor } from '../lessons/commands.js';
import { describing, grading, launching } from '../work/commands.js';
import { exampleProject } from '../work/examples.js';
import { needsClang, projectAround } from '../work/languages.js';
import { STARTERS } from '../work/starters.js';
import { wordsIn } from '../work/words.js';
import { readDocuments, readExamples } from './content.js';
/** @import { Command } from '../work/commands.js' */

/** The words after "halfwarp" of each of the lessons' commands. @param {string} root */
function lessonCommands(root) {
  return Object.entries(readDocuments(root)).filter(([path]) => /^docs\/lessons\/.*\.md$/.test(path))
    .flatMap(([, text]) => marked.lexer(text))
    .flatMap((token) => (token.type === 'code' && token.lang === 'console' ? commandsIn(token.text) : []))
    .map(({ line }) => wordsIn(line).words).flatMap(([program, ...words]) => (program === 'halfwarp' ? [words] : []));
}

/** @param {string} root the repository's folder @returns {Command[]} */
export function commandsToPrecompile(root) {
  const examples = readExamples(root);
  const ofLessons = lessonCommands(root).filter((words) => words.some(needsClang));
  const projects = [
    ...STARTERS.map(projectAround),
    ...examples.groups.flatMap((group) => group.examples).map(({ path }) => exampleProject(examples, path)),
    ...ofLessons.flatMap((words) => Object.values(stateFor(examples, words) ?? {})),
  ].flatMap((project) => (project && needsClang(project.program) ? project : []));
  const commands = [
    ...projects.map(describing),
    ...projects.filter(({ files }) => files.some(({ hidden }) => hidden)).map(grading),
    ...projects.filter(({ explain, note }) => explain || note.includes('Explain'))
      .map((project) => launching('explain', project, {})),
    ...ofLessons.map((words) => ({ words, files: programFiles(examples) })),
  ];
  return [...new Map(commands.map((command) => [JSON.stringify(command), command])).values()];
}
