// Runs one command in two ways: with the engine in a browser, and with the native program.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { ROOT, SITE, withSite } from './site.js';

const HALFWARP = resolve(ROOT, process.env.HALFWARP ?? 'build/halfwarp');

const pathsUnder = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile()).sort();

/** The files under a folder of the repository, by their paths from its top. */
export const filesUnder = (folder) =>
  Object.fromEntries(pathsUnder(join(ROOT, folder)).map((path) => [`${folder}/${path}`, readFileSync(join(ROOT, folder, path))]));

const mapValues = (files, change) => Object.fromEntries(Object.entries(files).map(([path, each]) => [path, change(each)]));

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
  await page.evaluate(async (script) => {
    globalThis.Engine = (await import(script)).Engine;
    globalThis.engine = new globalThis.Engine();
  }, new URL(`${app}/client.js`, page.url()).href);
  return async (words, files = {}, options = {}) => {
    const result = await page.evaluate(async ([command, given, settings]) => {
      const convert = (all, change) => Object.fromEntries(Object.entries(all).map(([path, each]) => [path, change(each)]));
      const stages = new Set();
      const made = await globalThis.engine.run(command, convert(given, (text) => Uint8Array.fromBase64(text)),
        { ...settings, onProgress: ({ stage }) => stages.add(stage) });
      return { ...made, files: convert(made.files, (bytes) => bytes.toBase64()), stages: [...stages] };
    }, [words, mapValues(files, (contents) => Buffer.from(contents).toString('base64')), options]);
    return { ...result, files: mapValues(result.files, (text) => Buffer.from(text, 'base64')) };
  };
}

/** Calls `use(run, page, host)`. The options are those of `withSite`. */
export const withEngine = (use, options = {}) =>
  withSite(async (page, host) => use(await startEngine(page), page, host), { address: 'blank.html', ...options });
