// The files that clang sees, in the WASI library's memory.
import { Directory, File, OpenFile, PreopenDirectory } from '@bjorn3/browser_wasi_shim';

const ALL_RIGHTS = (1n << 30n) - 1n;

/** @param {Directory} root @param {string} path from the root @param {Uint8Array} bytes */
export function place(root, path, bytes) {
  const names = path.split('/').filter((name) => name !== '');
  const own = /** @type {string} */ (names.pop());
  let folder = root;
  for (const name of names) {
    if (!folder.contents.has(name)) folder.contents.set(name, new Directory(new Map()));
    folder = /** @type {Directory} */ (folder.contents.get(name));
  }
  folder.contents.set(own, new File(bytes));
}

/** @param {Directory} folder @param {string} path @returns {[string, Uint8Array][]} */
export function filesIn(folder, path) {
  return [...folder.contents].flatMap(([name, entry]) => {
    const own = `${path}/${name}`;
    return entry instanceof Directory ? filesIn(entry, own) : [[own, /** @type {File} */ (entry).data]];
  });
}

/** Clang writes a few bytes at a time, and the library would copy the whole file for each. */
class GrowingFile extends OpenFile {
  /** @param {Uint8Array} bytes */
  fd_write(bytes) {
    const { data } = this.file;
    const end = Number(this.file_pos) + bytes.length;
    if (end > data.buffer.byteLength) {
      this.file.data = new Uint8Array(2 * end);
      this.file.data.set(data);
    }
    if (end > data.length) this.file.data = new Uint8Array(this.file.data.buffer, 0, end);
    return super.fd_write(bytes);
  }
}

export class Root extends PreopenDirectory {
  /** Clang asks for the right to replace a file before it does so, and the library reports no rights at all. */
  fd_fdstat_get() {
    const status = super.fd_fdstat_get();
    Object.assign(status.fdstat ?? {}, { fs_rights_base: ALL_RIGHTS, fs_rights_inherited: ALL_RIGHTS });
    return status;
  }

  /** @param {Parameters<PreopenDirectory['path_open']>} request */
  path_open(...request) {
    const opened = super.path_open(...request);
    if (!(opened.fd_obj instanceof OpenFile)) return opened;
    const { file, file_pos } = opened.fd_obj;
    return { ...opened, fd_obj: Object.assign(new GrowingFile(file), { file_pos }) };
  }
}
