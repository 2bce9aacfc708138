// Files from the user's computer. A kernel begins a new project, unless it is part of the open exercise. Anything else
// joins the open project.
import { unzipSync } from 'fflate';
import { byId } from '../../dom.js';
import { commas, fileName } from '../../format.js';
import { onClick } from '../controls.js';
import { clearNotice, notifyOf } from '../notices.js';
import { adopt, change, work } from '../work/current.js';
import {
  extensionOf, isGpuFile, isLaunchFile, languageIn, languageOf, projectAround, stemOf,
} from '../work/languages.js';
import { MOST_BYTES, MOST_FILES, Refusal, fileNamed, isFileName, toBase64, withFile } from '../work/project.js';
import { chooseTab } from './editor.js';
/** @import { Project, ProjectFile } from '../work/project.js' */

const MOST_FILE_BYTES = MOST_BYTES / 2; // which leaves room for a pinned copy
const TEXT_FILES = /\.(asm|ptx|ll|cuh?|cl|c|cpp|h|hpp|inc|ya?ml|md|txt|[ct]sv)$/i;

/** @param {{size: number}[]} files */
function requireRoom(files) {
  if (files.length > MOST_FILES) throw new Refusal(`A project can have at most ${MOST_FILES} files.`);
  if (files.reduce((all, { size }) => all + size, 0) > MOST_FILE_BYTES) {
    throw new Refusal(`A project's files can have at most ${commas(MOST_FILE_BYTES)} bytes in all. `
      + 'The installed halfwarp takes larger ones.');
  }
}

/** @param {File} archive */
async function unzipped(archive) {
  /** @type {{size: number}[]} */
  const sizes = [];
  const filter = (/** @type {{name: string, originalSize: number}} */ { name, originalSize }) => {
    const isWanted = !/^(\.|$)/.test(fileName(name)); // not a folder, nor a Mac's notes on one
    if (isWanted) requireRoom(sizes.concat({ size: originalSize }));
    return isWanted && sizes.push({ size: originalSize }) > 0;
  };
  try {
    return Object.entries(unzipSync(new Uint8Array(await archive.arrayBuffer()), { filter }))
      .map(([path, bytes]) => new File([/** @type {BlobPart} */ (bytes)], fileName(path)));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`${archive.name} is not a zip file that can be read.`);
  }
}

/** Unlike Blob.text, a FileReader follows the byte order mark with which Windows saves UTF-16.
 * @param {File} file @returns {Promise<ProjectFile>} */
async function read(file) {
  const { name } = file;
  if (!isFileName(name))
    throw new Refusal(`Rename "${name}": a name must begin with a letter or a digit, and have no unusual signs.`);
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  const text = reader.result;
  if (typeof text !== 'string') throw new Refusal(`${name} could not be read. If it is a folder, open its files.`);
  if (!TEXT_FILES.test(name)) return { name, base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
  // Notepad adds ".txt", and some people keep CUDA in a ".cpp".
  const language = /\.(txt|cpp|c)$/i.test(name) && languageIn(text);
  return { name: language ? stemOf(stemOf(name)) + language.extension : name, text };
}

/** @param {ProjectFile[]} files @param {string} program @returns {Partial<Project>} */
function rolesIn(files, program) {
  const launches = files.filter(isLaunchFile);
  const launch = launches.find(({ name }) => stemOf(name) === stemOf(program)) ?? launches[0];
  const gpu = files.find(isGpuFile);
  return { ...(launch && { launch: launch.name, form: {}, gpu: '' }), ...(gpu && { gpu: gpu.name }) };
}

/** @param {ProjectFile} file @param {string} name */
const mentions = ({ text = '' }, name) => text.replace(/#.*/g, '').split(/[\s,:{}"']+/).includes(name);

/** A launch file with cases names the solution, and not the student's kernel. @param {ProjectFile[]} files */
function programAmong(files) {
  const kernels = files.filter(({ name }) => languageOf(name));
  const launch = files.find(isLaunchFile);
  return (launch && kernels.find(({ name }) => mentions(launch, name) !== mentions(launch, 'cases'))) ?? kernels[0];
}

/** @param {Project} project @param {string} name */
function belongsTo(project, name) {
  const launch = fileNamed(project, project.launch);
  return launch !== undefined && mentions(launch, 'cases') && (name === project.program || mentions(launch, name));
}

/** @param {File[]} chosen */
async function openFiles(chosen) {
  requireRoom(chosen);
  const unpacked = chosen.map((file) => (extensionOf(file.name) === '.zip' ? unzipped(file) : [file]));
  const all = (await Promise.all(unpacked)).flat();
  requireRoom(all);
  const files = await Promise.all(all.map(read));
  const twice = files.find(({ name }, i) => files.findIndex((other) => other.name === name) !== i);
  if (twice) throw new Refusal(`Two of these files are named ${twice.name}, and a project has no folders.`);
  if (files.length === 0) throw new Refusal('There is no file in that.');
  clearNotice();
  const { project, pinned } = work;
  const program = programAmong(files);
  if (program && !belongsTo(project, program.name))
    return adopt({ project: { ...projectAround(program), files, ...rolesIn(files, program.name) }, pinned: null });

  const together = files.reduce(withFile, project.files);
  requireRoom(together.map(({ text, base64 }) => ({ size: (text ?? base64 ?? '').length })));
  const fields = { files: together, ...rolesIn(files, project.program) };
  // What would be written over stays on the shelf, in the project as it was.
  if (files.some(({ name }) => fileNamed(project, name))) adopt({ project: { ...project, ...fields }, pinned });
  else change(fields);
  chooseTab(files[0].name);
}

export function startOpening() {
  const chooser = /** @type {HTMLInputElement} */ (byId('file-chooser'));
  onClick('open-files', () => chooser.click());
  chooser.addEventListener('change', () => {
    const chosen = [...chooser.files ?? []];
    chooser.value = '';
    if (chosen.length > 0) openFiles(chosen).catch(notifyOf);
  });
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  byId('workbench').addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  byId('workbench').addEventListener('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    openFiles([...event.dataTransfer?.files ?? []]).catch(notifyOf);
  }, true);
}
