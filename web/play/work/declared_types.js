// A C++ kernel's symbol spells out its parameters' types. The symbol of an OpenCL kernel, or of one that is extern "C",
// does not, so for the form's guesses they are read from its declaration.
/** @import { Kernel } from './guesses.js' */

const QUALIFIERS = /^_*(const|volatile|restrict|global|constant|local)_*$/;

/** "unsigned int const*" for "__global const unsigned *in", as a symbol would have it. @param {string} declaration */
function typeIn(declaration) {
  const words = declaration.match(/\w+/g)?.slice(0, -1) ?? [];
  const name = words.filter((word) => !QUALIFIERS.test(word)).join(' ').replace(/^unsigned$/, 'unsigned int');
  return `${name}${words.includes('const') ? ' const' : ''}${/[*[]/.test(declaration) ? '*' : ''}`;
}

/** @param {Kernel} kernel @param {string} source @returns {Kernel} */
export function withDeclaredTypes(kernel, source) {
  const [, , list = ''] = [...source.replace(/\/\/.*/g, '').matchAll(/\bvoid\s+(\w+)\s*\(([^()]*)\)/g)]
    .find(([, name]) => name === kernel.name) ?? [];
  const declarations = list.split(',');
  if (declarations.length !== kernel.parameters.length || list === '') return kernel;
  const parameters = kernel.parameters.map((parameter, i) => ({ source_type: typeIn(declarations[i]), ...parameter }));
  return { ...kernel, parameters };
}
