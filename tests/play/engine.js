// Runs one command in two ways: with the engine in a browser, and with the native program.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { filesUnder as pathsUnder } from '../../web/play/site/files.js';
import { ROOT, SITE, withSite } from './site.js';

const HALFWARP = resolve(ROOT, process.env.HALFWARP ?? 'build/halfwarp');

/** The files under a folder of the repository, by their paths from its top. */
export const filesUnder = (folder) =>
  Object.fromEntries(
    pathsUnder(join(ROOT, folder)).map((path) => [`${folder}/${path}`, readFileSync(join(ROOT, folder, path))]),
  );

const mapValues = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, each]) => [path, change(each)]));

export function runNatively(words, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'halfwarp-play-'));
  try {
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), contents);
    }
    const start = performance.now();
    const run = spawnSync(HALFWARP, words, { cwd: folder, maxBuffer: 1 << 28, encoding: 'utf8' });
    const milliseconds = performance.now() - start;
    if (run.error) throw run.error;
    const written = pathsUnder(folder).filter((path) => !Object.hasOwn(files, path));
    const made = Object.fromEntries(written.map((path) => [path, readFileSync(join(folder, path))]));
    return { status: run.status, out: run.stdout, err: run.stderr, files: made, milliseconds };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Gives the page the globals `Engine` and `engine`, and returns a function like `runNatively`. */
export async function startEngine(page, site = SITE) {
  const app = readdirSync(site).find((name) => name.startsWith('app-'));
  await page.evaluate(
    async (script) => {
      globalThis.Engine = (await import(script)).Engine;
      globalThis.engine = new globalThis.Engine();
    },
    new URL(`${app}/client.js`, page.url()).href,
  );
  return async (words, files = {}, options = {}) => {
    const result = await page.evaluate(
      async ([command, given, settings]) => {
        const convert = (all, change) =>
          Object.fromEntries(Object.entries(all).map(([path, each]) => [path, change(each)]));
        const stages = new Set();
        const made = await globalThis.engine.run(
          command,
          convert(given, (text) => /** @type {any} */ (Uint8Array).fromBase64(text)),
          { ...settings, onProgress: ({ stage }) => stages.add(stage) },
        );
        return { ...made, files: convert(made.files, (bytes) => bytes.toBase64()), stages: [...stages] };
      },
      [words, mapValues(files, (contents) => Buffer.from(contents).toString('base64')), options],
    );
    return { ...result, files: mapValues(result.files, (text) => Buffer.from(text, 'base64')) };
  };
}

/** Calls `use(run, page, host)`. The options are those of `withSite`. */
export const withEngine = (use, options = {}) =>
  withSite(async (page, host) => use(await startEngine(page), page, host), { address: 'blank.html', ...options });

/** Runs a command both ways, requires the same status, text and files, and returns the browser's result. */
export async function assertSame(run, words, files) {
  const running = run(words, files);
  running.catch(() => {}); // it is awaited below
  const native = runNatively(words, files);
  const own = await running;
  const command = `halfwarp ${words.join(' ')}`;
  for (const part of ['err', 'out', 'status']) assert.equal(own[part], native[part], `${part} of ${command}`);
  assert.deepEqual(Object.keys(own.files).sort(), Object.keys(native.files), `the files of ${command}`);
  for (const [path, bytes] of Object.entries(native.files)) {
    if (bytes.equals(own.files[path])) continue;
    const at = Math.max(0, bytes.findIndex((byte, index) => byte !== own.files[path][index]) - 80);
    const around = (all) => JSON.stringify(all.toString('latin1', at, at + 160));
    assert.fail(`${path} of ${command} differs near byte ${at}:\n${around(own.files[path])}\n${around(bytes)}`);
  }
  return own;
}
