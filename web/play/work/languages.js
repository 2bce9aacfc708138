// What kind of file something is, from its name or, if it was pasted, from its text.
import { projectWith } from './project.js';
/** @import { ProjectFile } from './project.js' */

/** Each `sign` is found in a kernel of that language. Earlier ones win, since PTX and IR can quote their source. */
export const LANGUAGES = [
  { name: 'LLVM IR', extension: '.ll', sign: /^target triple = "nvptx/m },
  { name: 'PTX', extension: '.ptx', sign: /^[ \t]*(\.visible[ \t]+)?\.entry\s/m },
  { name: 'assembly', extension: '.asm', sign: /^[ \t]*\.kernel\s/im },
  { name: 'CUDA', extension: '.cu', sign: /\b__global__\b/ },
  { name: 'OpenCL', extension: '.cl', sign: /\b__kernel\b|\bkernel\s+void\b/ },
];

/** @param {string} name */
export const extensionOf = (name) => /\.[^.]*$/.exec(name)?.[0].toLowerCase() ?? '';

/** @param {string} name */
export const stemOf = (name) => name.slice(0, name.length - extensionOf(name).length);

/** @param {string} name */
export const languageOf = (name) => LANGUAGES.find(({ extension }) => extension === extensionOf(name));

/** @param {string} text */
export const languageIn = (text) => LANGUAGES.find(({ sign }) => sign.test(text));

/** @param {string} name */
export const needsClang = (name) => ['.cu', '.cl'].includes(extensionOf(name));

/** @param {string} name */
const isYaml = (name) => ['.yaml', '.yml'].includes(extensionOf(name));

/** @param {ProjectFile} file */
export const isGpuFile = ({ name, text = '' }) => isYaml(name) && /^["']?(extends|clusters)["']? *:/m.test(text);

/** @param {ProjectFile} file */
export const isLaunchFile = (file) => isYaml(file.name) && !isGpuFile(file);

/** @param {ProjectFile} file */
export const hasMain = ({ name, text = '' }) => extensionOf(name) === '.cu' && /\b(int|void)\s+main\s*\(/.test(text);

/** A kernel with no launch file. It gets the newest GPU, which refuses least. @param {ProjectFile} file */
export const projectAround = (file) =>
  projectWith({ title: file.name, files: [file], program: file.name, gpu: 'hopper' });
