// Gathers the repository's examples and documents, for the playground to fetch. They are written nowhere else.
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { marked } from 'marked';
import { parse } from 'yaml';
import { targetOf } from '../lessons/paths.js';
import { folderOf } from '../work/examples.js';
/** @import { Examples } from '../work/examples.js' */

/** @param {string} root @param {string} folder @param {RegExp} wanted @returns {Record<string, string>} */
function filesIn(root, folder, wanted) {
  const paths = readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`);
  return Object.fromEntries(paths.filter((path) => wanted.test(path)).sort()
    .map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}

/** An exercise's launch file names the solution, and a student begins with the starter.
 * @param {Record<string, string>} files @returns {Examples['launches']} */
function launchesIn(files) {
  const paths = Object.keys(files).filter((path) => /^programs\/.*\.yaml$/.test(path));
  return Object.fromEntries(paths.map((path) => {
    const named = folderOf(path) + parse(files[path]).program;
    const starter = named.replace('/solution.', '/starter.');
    return [path, { program: starter, others: starter === named ? [] : [named] }];
  }));
}

/** An exercise's task is its README's prose, up to the sentence that leads to the commands. @param {string} readme */
function taskIn(readme) {
  const paragraphs = marked.lexer(readme).flatMap((token) => (token.type === 'paragraph' ? token.text : []));
  return paragraphs.map((text) => text.replaceAll('\n', ' ').replaceAll('`', '')).join('\n').replace(/ [^.]*:$/, '');
}

/** @param {string} root @returns {Examples} */
export function readExamples(root) {
  const presets = filesIn(root, 'config', /\.yaml$/);
  const files = { ...filesIn(root, 'programs', /\.(asm|cu|cl|yaml)$/), ...presets };
  const launches = launchesIn(files);
  const gallery = parse(readFileSync(join(root, 'web/play/site/gallery.yaml'), 'utf8'));
  const groups = Object.entries(gallery).map(([title, entries]) => ({
    title,
    examples: Object.entries(entries).map(([name, entry]) => {
      const path = `programs/${name}.yaml`;
      const isExercise = launches[path].others.length > 0;
      const note = isExercise ? taskIn(readFileSync(join(root, folderOf(path), 'README.md'), 'utf8')) : entry.note;
      return { path, summary: entry.summary ?? entry, note: note ?? '' };
    }),
  }));
  const yearOf = (/** @type {{description: string}} */ gpu) => Number(/\b20\d\d\b/.exec(gpu.description) ?? 0);
  const gpus = Object.entries(presets)
    .map(([path, text]) => ({ name: basename(path, '.yaml'), description: parse(text).description }))
    .sort((first, second) => yearOf(first) - yearOf(second));
  return { files, launches, groups, gpus };
}

/** The documents, with the sources and the drawings that they link to. @param {string} root */
export function readDocuments(root) {
  /** @type {Record<string, string>} */
  const documents = { 'README.md': readFileSync(join(root, 'README.md'), 'utf8'), ...filesIn(root, 'docs', /\.md$/) };
  for (const [path, text] of Object.entries(documents)) {
    marked.walkTokens(marked.lexer(text), (token) => {
      const target = (token.type === 'link' || token.type === 'image') && targetOf(path, token.href);
      if (!target || /\.(png|json)$/.test(target.path)) return;
      const file = join(root, target.path);
      if (existsSync(file) && statSync(file).isFile()) documents[target.path] = readFileSync(file, 'utf8');
    });
  }
  return documents;
}

/** @param {string} root the repository's folder @param {string} site */
export function writeContent(root, site) {
  mkdirSync(join(site, 'content'), { recursive: true });
  writeFileSync(join(site, 'content/examples.json'), JSON.stringify(readExamples(root)));
  writeFileSync(join(site, 'content/documents.json'), JSON.stringify(readDocuments(root)));
}
