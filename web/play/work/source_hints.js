// What a kernel's source says about its launch, and the compiled kernel no longer does. It is only skimmed for the
// usual spellings, since all of this goes into guesses that the user can see and change.

const QUALIFIERS = /^_*(const|volatile|restrict|global|constant|local|device|static|struct)_*$/;

/** @param {string} source */
const withoutComments = (source) => source.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, '');

/** "reduce" for "ns::reduce<float>". @param {string} name */
const bareName = (name) => name.replace(/[<(].*/, '').replace(/.*::/, '');

/** "unsigned int const*" for "__global const unsigned *in", as a symbol would have it. @param {string} declaration */
function typeIn(declaration) {
  const words = declaration.replace(/\[.*/s, '').match(/\w+/g)?.slice(0, -1) ?? [];
  const name = words.filter((word) => !QUALIFIERS.test(word)).join(' ').replace(/^unsigned$/, 'unsigned int');
  return `${name}${words.includes('const') ? ' const' : ''}${/[*[]/.test(declaration) ? '*' : ''}`;
}

/** @param {string} source */
export function kernelNamesIn(source) {
  const heads = /(?:(?:__global__|\b_*kernel)\b[^;{]{0,200}?\b(?!__)|\.(?:entry|kernel)\s+)(\w+)\s*\(/g;
  return [...withoutComments(source).replace(/__attribute__\s*\(\(.*?\)\)+/g, '').matchAll(heads)]
    .map(([, name]) => name);
}

export class SourceHints {
  #text;
  /** What each macro and variable is first set to. @type {Map<string, string>} */
  #definitions = new Map();

  /** @param {string} source */
  constructor(source) {
    this.#text = withoutComments(source);
    const forms = [/^[ \t]*#\s*define\s+(\w+)[ \t]+(.+)/gm, /\bdim3\s+(\w+)\s*[({]([^;]*?)[)}]\s*[;,]/g,
      /\b(?:int|size_t|unsigned|dim3|auto)\s+(\w+)\s*=\s*(?:dim3)?([^;]+);/g];
    for (const [, name, value] of forms.flatMap((form) => [...this.#text.matchAll(form)]))
      if (!this.#definitions.has(name)) this.#definitions.set(name, value);
  }

  /** A number or a dim3, if it is written out or is a name for one. @param {string} text @returns {number[] | null} */
  #sizesIn(text, depth = 0) {
    const sizes = text.replace(/^\s*(dim3)?\s*\(|\)\s*$/g, '').split(',').map((piece) => {
      const definition = this.#definitions.get(piece.trim());
      if (/^\s*[1-9]\d*u?\s*$/i.test(piece)) return [parseInt(piece)];
      return definition !== undefined && depth < 4 ? this.#sizesIn(definition.slice(0, 80), depth + 1) : null;
    });
    return sizes.includes(null) ? null : /** @type {number[]} */ (sizes.flat());
  }

  /** The value of the first macro or constant with such a name. @param {RegExp} names */
  constant(names) {
    const name = [...this.#definitions.keys()].find((each) => names.test(each));
    return name === undefined ? undefined : this.#sizesIn(name)?.[0];
  }

  /** From `kernel<<<grid, block>>>`; either is null if it is computed. @param {string} kernel */
  launchOf(kernel) {
    const [, , inside = ''] = [...this.#text.matchAll(/\b(\w+)\s*(?:<[^<>;]*>\s*)?<<<([^;]{0,200}?)>>>/g)]
      .find(([, name]) => name === bareName(kernel)) ?? [];
    const [grid = '', block = ''] = inside.match(/(?:[^,(]|\([^)]*\))+/g) ?? [];
    return { grid: this.#sizesIn(grid), block: this.#sizesIn(block) };
  }

  /** The symbol of an OpenCL kernel, or of one that is extern "C", does not have these. @param {string} kernel */
  parameterTypes(kernel) {
    const [, , list] = [...this.#text.matchAll(/\bvoid\s+(\w+)\s*\(([^()]*)\)/g)]
      .find(([, name]) => name === kernel) ?? [];
    return list?.split(',').map(typeIn) ?? [];
  }

  /** @param {string} variable one in constant or global memory */
  variableType(variable) {
    const [declaration = ''] = [...this.#text.matchAll(/__(?:constant|device)__[\w\s]{1,80}?\b(\w+)\s*[[;]/g)]
      .find(([, name]) => name === variable) ?? [];
    return typeIn(declaration).replace('*', '');
  }

  /** Nothing unless it has only plain members. @param {string} structure */
  membersOf(structure) {
    const [, , body = ''] = [...this.#text.matchAll(/\bstruct\s+(\w*)\s*\{([^{}()[]*)\}\s*(\w*)/g)]
      .find(([, name, , alias]) => structure === name || structure === alias) ?? [];
    return body.split(';').filter((line) => /\w/.test(line)).flatMap((line) => {
      const [first, ...more] = line.split(',');
      const type = typeIn(first);
      return [first, ...more].map((piece) =>
        ({ name: piece.match(/\w+/g)?.at(-1) ?? '', type: type.replace('*', '') + (piece.includes('*') ? '*' : '') }));
    });
  }
}
