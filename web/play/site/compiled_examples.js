// Compiles what the examples and the lessons will ask for, so that they open without the compiler.
import { unzipSync } from 'fflate';
import { runCommand } from '../engine/instance.js';
import { archiveOf } from './files.js';
import { commandsToPrecompile } from './precompiled.js';
/** @import { EngineCode, Files } from '../engine/instance.js' */
/** @import { Compiler } from './compiler.js' */
/** @import { Memory } from './files.js' */

/**
 * Returns the results that the command uses. It is run to its end, since it may ask for some of them late.
 * @param {{words: string[], files: Files}} command @param {EngineCode} engine @param {Compiler} compiler
 * @param {Map<string, Uint8Array>} known what earlier commands have compiled
 */
async function compileFor({ words, files }, engine, { clang, version }, known) {
  const job = { words, files, compiled: new Map(), compilerVersion: version };
  /** @type {Record<string, Uint8Array>} */
  const used = {};
  for (let needs; (needs = (await runCommand(engine, job, () => {})).needs).length !== 0;) {
    for (const need of needs) {
      const name = need.names.find((each) => known.has(each));
      const made = name ? { name, bytes: known.get(name), isLasting: true } : await clang.compile(need, files);
      if (!made.isLasting) throw new Error(`halfwarp ${words.join(' ')}: ${new TextDecoder().decode(made.bytes)}`);
      used[made.name] = /** @type {Uint8Array} */ (made.bytes);
      for (const results of [known, job.compiled]) results.set(made.name, made.bytes);
    }
  }
  return used;
}

/** @param {string} root @param {EngineCode} engine @param {Compiler} compiler @param {Memory} memory */
export async function compileExamples(root, engine, compiler, memory) {
  /** @type {Map<string, Uint8Array>} */
  const all = new Map();
  for (const command of await commandsToPrecompile(root)) {
    const madeFrom = [compiler.digest, JSON.stringify(command.words), ...Object.entries(command.files).flat()];
    const used = await memory.recall(madeFrom, async () => archiveOf(await compileFor(command, engine, compiler, all)));
    for (const [name, bytes] of Object.entries(unzipSync(used))) all.set(name, bytes);
  }
  return all;
}
