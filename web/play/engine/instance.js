// Uses one instance of the engine, once. emulator/browser/main.cpp is the other side. Nothing is left from one use to
// the next, and the instance's memory is given back.

/** @typedef {Record<string, string | Uint8Array>} Files */
/** @typedef {(settings: object) => Promise<{FS: any, callMain: (words: string[]) => number}>} CreateEngine */
/** @typedef {{createEngine: CreateEngine, module: WebAssembly.Module}} EngineCode */
/**
 * A source that a run found no result for. Either name will do.
 * @typedef {{names: string[], source: string, flags: string[]}} Need
 */
/** @typedef {{status: number, out: string, err: string, files: Record<string, Uint8Array>}} Outcome */

export const OWN_FOLDER = '/usr/halfwarp';
const SYSTEM_FOLDERS = ['dev', 'proc', 'tmp', 'usr'];
const INTERNAL_FAILURE = 70;

const decode = (/** @type {Uint8Array} */ bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

export class Instance {
  /** @type {any} */
  #system;
  /** @type {(words: string[]) => number} */
  #callMain = () => INTERNAL_FAILURE;

  /** @param {EngineCode} code @param {object} imports what emulator/browser/imports.js calls */
  static async start({ createEngine, module }, imports) {
    const instance = new Instance();
    const { FS, callMain } = await createEngine({
      ...imports,
      /** @param {WebAssembly.Imports} wanted @param {(instance: WebAssembly.Instance) => void} take */
      instantiateWasm: (wanted, take) => take(new WebAssembly.Instance(module, wanted)),
      printErr: () => {}, // a crash is thrown as well as printed
    });
    instance.#system = FS;
    instance.#callMain = callMain;
    for (const folder of ['compiled', 'needed']) FS.mkdirTree(`${OWN_FOLDER}/${folder}`);
    return instance;
  }

  /** @param {string} path @returns {Uint8Array} */
  read(path) {
    return this.#system.readFile(path);
  }

  /** The engine never changes a file in place, so the bytes are not copied.
   * @param {string} path @param {string | Uint8Array} contents */
  write(path, contents) {
    this.#system.mkdirTree(path.slice(0, path.lastIndexOf('/') + 1));
    const bytes = typeof contents === 'string' ? new TextEncoder().encode(contents) : contents;
    this.#system.writeFile(path, bytes, { canOwn: true });
  }

  /** @param {Files} files */
  addUserFiles(files) {
    for (const [path, contents] of Object.entries(files)) {
      const parts = path.split('/').filter((part) => part !== '' && part !== '.');
      const refusal = new Error(`A file cannot be called "${path}" here. Rename it.`);
      if (path.startsWith('/') || parts.includes('..') || SYSTEM_FOLDERS.includes(parts[0])) throw refusal;
      try {
        this.write(`/${path}`, contents);
      } catch {
        throw refusal;
      }
    }
  }

  /** The paths of the files under a folder, which ends in a slash. Under the root, they are the user's alone.
   * @param {string} folder @returns {string[]} */
  filesUnder(folder) {
    const skipped = folder === '/' ? ['.', '..', ...SYSTEM_FOLDERS] : ['.', '..'];
    return /** @type {string[]} */ (this.#system.readdir(folder))
      .filter((name) => !skipped.includes(name))
      .map((name) => folder + name)
      .flatMap((path) => (this.#system.isDir(this.#system.stat(path).mode) ? this.filesUnder(`${path}/`) : [path]));
  }

  /** @param {string[]} words @returns {Outcome} */
  call(words) {
    if (words.some((word) => word.includes('\0'))) throw new Error('A command cannot hold a zero byte.');
    this.write(`${OWN_FOLDER}/words`, words.join('\0'));
    for (const path of this.filesUnder('/')) this.#system.utime(path, 0, 0);
    const status = this.#callMain([]);
    const [out, err] = ['out', 'err'].map((name) => decode(this.read(`${OWN_FOLDER}/${name}`)));
    if (status === INTERNAL_FAILURE) throw new Error(`The emulator has failed, by a fault of its own: ${err.trim()}`);
    const written = this.filesUnder('/').filter((path) => Number(this.#system.stat(path).mtime) !== 0);
    return { status, out, err, files: Object.fromEntries(written.map((path) => [path.slice(1), this.read(path)])) };
  }

  /** @returns {Need[]} */
  needs() {
    return this.filesUnder(`${OWN_FOLDER}/needed/`).map((path) => {
      const [forAnyGpu, source, ...flags] = decode(this.read(path)).split('\0');
      return { names: [forAnyGpu, path.slice(path.lastIndexOf('/') + 1)], source, flags };
    });
  }
}

/**
 * Runs the command line. If `needs` is not empty, the rest of the result means nothing.
 * @param {EngineCode} code
 * @param {{words: string[], files: Files, compiled: Map<string, Uint8Array>, compilerVersion: string}} job
 * @param {(done: number, total: number, text: string) => void} showProgress
 */
export async function runCommand(code, { words, files, compiled, compilerVersion }, showProgress) {
  const instance = await Instance.start(code, { showProgress });
  instance.addUserFiles(files);
  instance.write(`${OWN_FOLDER}/compiler_version`, compilerVersion);
  for (const [name, bytes] of compiled) instance.write(`${OWN_FOLDER}/compiled/${name}`, bytes);
  return { ...instance.call(['run', ...words]), needs: instance.needs() };
}
