// Bundles the scripts and the styles with esbuild. engine/built.d.ts describes the modules that are made here.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { digestOf } from './files.js';

/** @param {Record<string, string>} modules their texts, by name @returns {import('esbuild').Plugin} */
const builtModules = (modules) => ({
  name: 'built',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: 'built' }));
    onLoad({ filter: /./, namespace: 'built' }, ({ path }) => ({ contents: modules[path] }));
  },
});

/** @param {object} value */
const moduleOf = (value) => `export default ${JSON.stringify(value)};`;

/** @type {import('esbuild').BuildOptions} */
const COMMON = { bundle: true, minify: true, target: 'es2022', legalComments: 'none', logLevel: 'warning' };

/**
 * Every script goes straight into the folder, since each finds the others from its own address.
 * Returns the paths of all that went into them.
 * @param {string} sources @param {string} engineFolder @param {string} folder @param {object} parts
 */
export async function bundleApp(sources, engineFolder, folder, parts) {
  const { metafile } = await build({
    ...COMMON,
    absWorkingDir: sources,
    // The tests import client.js by its name.
    entryPoints: ['main.js', 'play.css', 'engine/client.js', 'engine/run_worker.js', 'engine/compile_worker.js'],
    entryNames: '[name]',
    outdir: folder,
    format: 'esm',
    splitting: true,
    loader: { '.svg': 'text' },
    metafile: true,
    plugins: [builtModules({
      'built:engine': readFileSync(join(engineFolder, 'engine.mjs'), 'utf8'),
      'built:parts': moduleOf(parts),
    })],
  });
  return Object.keys(metafile.inputs);
}

/** @param {string} sources @param {string} site @param {string[]} paths the files that it is to store */
export async function bundleServiceWorker(sources, site, paths) {
  const files = Object.fromEntries(paths.map((path) =>
    [path, `sha256-${createHash('sha256').update(readFileSync(join(site, path))).digest('base64')}`]));
  await build({
    ...COMMON,
    entryPoints: [join(sources, 'engine/service_worker.js')],
    outfile: join(site, 'service_worker.js'),
    plugins: [builtModules({ 'built:deployment': moduleOf({ name: digestOf(JSON.stringify(files)), files }) })],
  });
}
