// Writes the playground as a folder that any static host can serve. `./dev site` builds the engine and then runs this.
//
//   index.html, service_worker.js, notices.txt
//   app-DIGEST/    the scripts, the styles and the lessons, so that two deployments never share one of these
//   parts/         the engine, the compiler and the compiled examples, each named after its contents
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { bundleApp, bundleServiceWorker } from './bundle.js';
import { compileExamples } from './compiled_examples.js';
import { prepareCompiler } from './compiler.js';
import { writeContent } from './content.js';
import { digestOf, filesUnder, Memory, writePart } from './files.js';
import { notices } from './notices.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const SOURCES = join(ROOT, 'web/play');

/** @param {string} engineFolder @param {string} site @param {Memory} memory */
async function writeParts(engineFolder, site, memory) {
  const program = readFileSync(join(engineFolder, 'engine.wasm'));
  const { default: createEngine } = await import(pathToFileURL(join(engineFolder, 'engine.mjs')).href);
  const engine = { createEngine, module: await WebAssembly.compile(program) };
  const compiler = await prepareCompiler(ROOT, engine, digestOf(program), memory);
  const compiled = await compileExamples(ROOT, engine, compiler, memory);
  const write = (/** @type {[string, Uint8Array]} */ [name, bytes]) => writePart(site, name, bytes, memory);
  return {
    engine: await write(['engine', program]),
    compiler: await Promise.all(Object.entries(compiler.parts).map(write)),
    compilerVersion: compiler.version,
    compiled: Object.fromEntries(await Promise.all(
      [...compiled].map(async ([name, bytes]) => [name, await write(['example', bytes])]))),
  };
}

/** Returns the name of its folder, and the sources of its scripts.
 * @param {string} engineFolder @param {string} site @param {object} parts */
async function writeApp(engineFolder, site, parts) {
  const app = join(site, 'app');
  const inputs = await bundleApp(SOURCES, engineFolder, app, parts);
  copyFileSync(join(SOURCES, 'icon.svg'), join(app, 'icon.svg'));
  await writeContent(ROOT, app);
  const name = `app-${digestOf(...filesUnder(app).flatMap((path) => [path, readFileSync(join(app, path))]))}`;
  renameSync(app, join(site, name));
  return { name, inputs };
}

/** @param {string} engineFolder @param {string} output */
async function buildSite(engineFolder, output) {
  const site = `${output}.partial`;
  rmSync(site, { recursive: true, force: true });
  mkdirSync(join(site, 'parts'), { recursive: true });
  const memory = new Memory(`${output}.cache`);
  const parts = await writeParts(engineFolder, site, memory);
  const app = await writeApp(engineFolder, site, parts);
  const page = readFileSync(join(SOURCES, 'index.html'), 'utf8');
  writeFileSync(join(site, 'index.html'), page.replace(/(?<=")(main\.js|play\.css|icon\.svg)(?=")/g, `${app.name}/$1`));
  writeFileSync(join(site, 'notices.txt'), notices(SOURCES, engineFolder, app.inputs));
  const storedApart = parts.compiler.map(({ file }) => file);
  await bundleServiceWorker(SOURCES, site, filesUnder(site).filter((path) => !storedApart.includes(path)));
  memory.forgetUnused();
  rmSync(output, { recursive: true, force: true });
  renameSync(site, output);
}

if (process.argv.length !== 4) {
  console.error('Usage: node web/play/site/build.js ENGINE_FOLDER SITE_FOLDER');
  process.exit(2);
}
// Node would spend longer on optimising clang than on running it, so it optimises only what is very hot.
setFlagsFromString('--wasm-tiering-budget=500000000');
await buildSite(resolve(process.argv[2]), resolve(process.argv[3]));
