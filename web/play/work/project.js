// A project is everything that decides a run: its files, and the choices that a command line would make with flags.
// Links and the browser's storage both hold the state that is defined here, so it is a stored format.

/**
 * @typedef {{name: string, text?: string, base64?: string, hidden?: boolean}} ProjectFile - a hidden one has no tab
 * @typedef {object} Project
 * @property {string} title
 * @property {string} note - a task or a question, shown above the editor
 * @property {ProjectFile[]} files
 * @property {string} program - the file that has the kernel
 * @property {string} launch - the launch file, or "" if the form gives the launch
 * @property {Record<string, string>} form - the fields that were typed in; the others are guessed
 * @property {string} gpu - a preset or a file; "" leaves this choice to the launch file
 * @property {string} scheduler
 * @property {Record<string, string>} settings
 * @property {string} constants - such as "PAD=1 N=64"
 * @property {string} flags - any others of `run` or `explain`, as they would be typed
 * @property {string} case - the grading case that is drawn; "" for the first
 * @property {boolean} check
 * @property {boolean} explain
 * @typedef {{project: Project, pinned: Project | null}} State
 */

export const FORMAT = 1;
export const MOST_BYTES = 2_000_000; // of a state as JSON. A browser stores about 5 MB for a site.
export const MOST_FILES = 50;

/** An error whose message is for the user. */
export class Refusal extends Error {}

/** @param {Partial<Project>} fields @returns {Project} */
export const projectWith = (fields) => ({
  title: '', note: '', files: [], program: '', launch: '', form: {}, gpu: '', scheduler: '', settings: {},
  constants: '', flags: '', case: '', check: false, explain: false, ...fields,
});

/** It can be neither a flag, nor a path, nor one of the playground's own files, whose names begin with a dot. */
export const isFileName = (/** @type {string} */ name) => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .+()-]{0,99}$/u.test(name);

/** @param {Project} project @param {string} name */
export const fileNamed = (project, name) => project.files.find((file) => file.name === name);

/** @param {Project} project @param {string} stem @param {string} extension */
export function unusedName(project, stem, extension) {
  let name = stem + extension;
  for (let count = 2; fileNamed(project, name); count++) name = `${stem}_${count}${extension}`;
  return name;
}

/** Replaces the file of the same name, or adds this one. @param {ProjectFile[]} files @param {ProjectFile} file */
export function withFile(files, file) {
  const isThere = files.some(({ name }) => name === file.name);
  return isThere ? files.map((each) => (each.name === file.name ? file : each)) : [...files, file];
}

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

/** @param {string} base64 */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** @param {ProjectFile} file */
export const contentsOf = (file) => file.text ?? fromBase64(file.base64 ?? '');

/** @param {unknown} condition @param {string} cause @returns {asserts condition} */
function require(condition, cause) {
  if (!condition) throw new Refusal(cause);
}

/** @param {unknown} value @returns {value is Record<string, any>} */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {unknown} stored @returns {ProjectFile} */
function readFile(stored) {
  require(isRecord(stored) && typeof stored.name === 'string', 'one of its files has no name');
  const { name, text, base64, hidden } = stored;
  require(isFileName(name), `"${name.slice(0, 100)}" cannot be the name of a file`);
  const isBinary = typeof base64 === 'string' && base64.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(base64);
  require(typeof text === 'string' || isBinary, `${name} has no contents`);
  return { name, ...(typeof text === 'string' ? { text } : { base64 }), ...(hidden === true && { hidden }) };
}

/** @param {unknown} stored @returns {Project} */
function readProject(stored) {
  require(isRecord(stored) && Array.isArray(stored.files), 'it has no files');
  require(stored.files.length <= MOST_FILES, `it has more than ${MOST_FILES} files`);
  const fields = Object.entries(projectWith({})).map(([key, usual]) => {
    if (key === 'files') return [key, stored.files.map(readFile)];
    const value = stored[key] ?? usual;
    const isTable = isRecord(value) && Object.values(value).every((entry) => typeof entry === 'string');
    require(isRecord(usual) ? isTable : typeof value === typeof usual, `its "${key}" is of the wrong kind`);
    return [key, value];
  });
  const project = projectWith(Object.fromEntries(fields));
  require(new Set(project.files.map(({ name }) => name)).size === project.files.length, 'two files share a name');
  require(fileNamed(project, project.program), 'its program is missing');
  require(project.launch === '' || fileNamed(project, project.launch), 'its launch file is missing');
  return project;
}

/** Takes what JSON.parse gave, from anyone. Throws a Refusal that says what is wrong. @param {unknown} stored */
export function readState(stored) {
  require(isRecord(stored), 'it holds no project');
  return { project: readProject(stored.project), pinned: stored.pinned ? readProject(stored.pinned) : null };
}
