// Makes the compiler's parts: clang, its own headers, and halfwarp's headers, with CUDA's precompiled.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { Clang } from '../engine/clang.js';
import { OWN_FOLDER } from '../engine/instance.js';
import { archiveOf, digestOf, filesUnder } from './files.js';
/** @import { EngineCode } from '../engine/instance.js' */
/** @import { Memory } from './files.js' */

/** @typedef {Awaited<ReturnType<typeof prepareCompiler>>} Compiler */

// Headers for other processors, other languages and C++03, which no kernel can use.
const NOT_NEEDED =
  /^[^/]*(intrin|altivec|arm_|hexagon|riscv|_vector|msa\.h)|^(hlsl|sanitizer|ppc_wrappers)|\/__cxx03\//;

/** @param {string} folder @param {string} prefix @returns {[string, Uint8Array][]} */
const readAll = (folder, prefix) => filesUnder(folder).map((path) => [prefix + path, readFileSync(join(folder, path))]);

/** The package's libraries are left out too, since nothing is linked. @param {string} tar */
function systemHeaders(tar) {
  const folder = mkdtempSync(join(tmpdir(), 'halfwarp-site-'));
  try {
    execFileSync('tar', ['-xf', tar, '-C', folder, 'include']);
    const needed = readAll(join(folder, 'include'), '').filter(([path]) => !NOT_NEEDED.test(path));
    return archiveOf(Object.fromEntries(needed.map(([path, bytes]) => [`usr/include/${path}`, bytes])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @param {string} root @param {EngineCode} engine @param {string} engineDigest @param {Memory} memory */
export async function prepareCompiler(root, engine, engineDigest, memory) {
  const from = join(root, 'web/play/node_modules/@yowasp/clang/gen');
  const program = readFileSync(join(from, 'llvm.core.wasm'));
  const module = await WebAssembly.compile(program);
  const tar = join(from, 'llvm-resources.tar');
  const system = await memory.recall([readFileSync(tar), NOT_NEEDED.source], () => systemHeaders(tar));
  const own = Object.fromEntries(readAll(join(root, 'emulator/cuda/include'), `${OWN_FOLDER.slice(1)}/include/`));

  const digest = digestOf(engineDigest, program, system, archiveOf(own));
  // OpenCL's would add 5 MB that few need, so a tab precompiles those itself.
  const headers = await memory.recall(['headers', digest], async () =>
    archiveOf({
      ...own,
      ...(await new Clang(engine, module, { ...unzipSync(system), ...own }).precompile('cuda')),
    }),
  );
  const clang = new Clang(engine, module, { ...unzipSync(system), ...unzipSync(headers) });
  return { clang, digest, version: clang.version(), parts: { clang: program, system, headers } };
}
