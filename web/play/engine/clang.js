// Clang as a WASI program, and the instances of the engine that drive it.
import { ConsoleStdout, Directory, File, OpenFile, WASI } from '@bjorn3/browser_wasi_shim';
import { Instance, OWN_FOLDER } from './instance.js';
import { filesIn, place, Root } from './wasi_files.js';
/** @import { EngineCode, Files, Need } from './instance.js' */

/** @typedef {{name: string, bytes: Uint8Array, isLasting: boolean}} Compiled */

const CRASHED = -1;
const MOST_LOG_BYTES = 5 << 20; // just above what the engine allows

export class Clang {
  #engine;
  #module;
  #headers;
  #system = new Directory(new Map());

  /** @param {EngineCode} engine @param {WebAssembly.Module} module
   * @param {Record<string, Uint8Array>} headers by their paths from the root, which start with usr/ */
  constructor(engine, module, headers) {
    this.#engine = engine;
    this.#module = module;
    this.#headers = { ...headers };
    for (const [path, bytes] of Object.entries(headers)) place(this.#system, path, bytes);
  }

  /** @param {string[]} words @param {Directory} root */
  #execute(words, root) {
    /** @type {number[]} */
    const log = [];
    const stream = () =>
      new ConsoleStdout((bytes) => {
        for (const byte of bytes) log.push(byte);
        if (log.length > MOST_LOG_BYTES) throw new RangeError('a flood of messages');
      });
    const streams = [new OpenFile(new File([])), stream(), stream(), new Root('/', root.contents)];
    const argv = ['llvm', 'clang', ...words.slice(1)];
    const wasi = new WASI(argv, [], streams, { debug: false });
    const instance = new WebAssembly.Instance(this.#module, {
      wasi_snapshot_preview1: {
        ...wasi.wasiImport,
        // The library counts characters here, where a name beyond ASCII has more bytes.
        args_sizes_get(/** @type {number} */ count, /** @type {number} */ size) {
          const memory = new DataView(/** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer);
          memory.setUint32(count, argv.length, true);
          memory.setUint32(size, new TextEncoder().encode(argv.join('\0')).length + 1, true);
          return 0;
        },
      },
    });
    try {
      return { status: wasi.start(/** @type {any} */ (instance)), log: new Uint8Array(log) };
    } catch {
      return { status: CRASHED, log: new Uint8Array(log) };
    }
  }

  /** Clang sees the user's files and the engine's temporary ones, and only the latter are copied back.
   * @param {Instance} instance @param {string[]} words @param {string} logPath */
  #runFor(instance, words, logPath) {
    const root = new Directory(new Map(this.#system.contents));
    instance.write(logPath, '');
    for (const path of [...instance.filesUnder('/'), ...instance.filesUnder('/tmp/')])
      place(root, path, instance.read(path));
    const { status, log } = this.#execute(words, root);
    const temporary = /** @type {Directory} */ (root.contents.get('tmp'));
    for (const [path, bytes] of filesIn(temporary, '/tmp')) instance.write(path, bytes);
    instance.write(logPath, log);
    return status;
  }

  async #start() {
    /** @type {Instance} */
    const instance = await Instance.start(this.#engine, {
      runClang: (/** @type {string[]} */ words, /** @type {string} */ logPath) =>
        this.#runFor(instance, words, logPath),
    });
    for (const [path, bytes] of Object.entries(this.#headers)) instance.write(`/${path}`, bytes);
    return instance;
  }

  /** A source with errors has a result too. @param {Need} need @param {Files} files @returns {Promise<Compiled>} */
  async compile({ source, flags }, files) {
    await this.precompile(/\.cl$/i.test(source) ? 'opencl' : 'cuda');
    const instance = await this.#start();
    instance.addUserFiles(files);
    const { status, out: name } = instance.call(['compile', source, ...flags]);
    return { name, bytes: instance.read(`${OWN_FOLDER}/compiled/${name}`), isLasting: status === 0 };
  }

  /** Precompiles halfwarp's headers, unless they came that way, and returns them as further `headers`.
   * @param {'cuda' | 'opencl'} language */
  async precompile(language) {
    const path = `${OWN_FOLDER.slice(1)}/${language}.pch`;
    if (!this.#headers[path]) {
      const instance = await this.#start();
      instance.call(['precompile', language]);
      this.#headers[path] = instance.read(`/${path}`);
      place(this.#system, path, this.#headers[path]);
    }
    return { [path]: this.#headers[path] };
  }

  version() {
    return new TextDecoder().decode(this.#execute(['clang', '--version'], this.#system).log).split('\n')[0];
  }
}
