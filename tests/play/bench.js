// Measures the playground's engine in headless Chromium. `./dev playbench` runs it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { filesUnder, runNatively, withEngine } from './engine.js';
import { commandFor, WORKLOADS } from './recorded.js';
import { closeBrowser, SITE, withSite } from './site.js';

const REPEATS = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (...cells) =>
  console.log(cells.map((cell, i) => (i === 0 ? `  ${cell}`.padEnd(44) : `${cell}`.padStart(12))).join(''));

/** The page asks for its service worker once it has drawn its first picture. */
async function measureFirstPicture(page, host) {
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  const paths = new Set(host.requests.slice(0, host.requests.indexOf('service_worker.js')));
  const sizes = [...paths].map((path) => {
    const bytes = readFileSync(join(SITE, path));
    return [path, path.endsWith('.bin') ? bytes.length : gzipSync(bytes).length];
  });
  const sum = (pattern) => sizes.filter(([path]) => pattern.test(path)).reduce((total, [, size]) => total + size, 0);
  console.log('Bytes for the first picture, gzipped (target: under 2,500,000)');
  row('the engine', sum(/^parts\/engine/).toLocaleString('en'));
  row('in all', sum(/./).toLocaleString('en'));
}

async function bestOf(run, words, files) {
  const times = [];
  for (let i = 0; i < REPEATS; i++) {
    const { status, err, milliseconds } = await run(words, files);
    if (status !== 0) throw new Error(err);
    times.push(milliseconds);
  }
  return Math.min(...times);
}

/** Each workload is launched often enough that starting up and reading files take a small part of the time. */
async function measureSimulation(run) {
  console.log(`\nA timed run on hopper, the best of ${REPEATS} (target: at most 3 times native)`);
  row('workload', 'native ms', 'browser ms', 'ratio');
  const ratios = [];
  for (const entry of WORKLOADS.filter(({ name, tags }) => tags?.includes('bench') || /waves|double/.test(name))) {
    const { files } = commandFor('workloads', entry, '.ptx');
    const words = ['run', 'launch.yaml'];
    const launch = JSON.parse(files['launch.yaml']);
    const withLaunches = (count) => ({
      ...files,
      'launch.yaml': JSON.stringify({ ...launch, launches: Array(count).fill(launch.launches[0]) }, null, 1),
    });
    const each = (runNatively(words, withLaunches(5)).milliseconds - runNatively(words, files).milliseconds) / 4;
    const repeated = withLaunches(Math.ceil(400 / Math.max(each, 4)));
    const [native, own] = [await bestOf(runNatively, words, repeated), await bestOf(run, words, repeated)];
    ratios.push(own / native);
    row(entry.name, native.toFixed(0), own.toFixed(0), (own / native).toFixed(2));
  }
  row(
    'geometric mean',
    '',
    '',
    Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length).toFixed(2),
  );
}

async function measureEdits(run) {
  console.log('\nEngine.run of an edited kernel with its page, in ms (target for CUDA: under 3,000)');
  row('kernel', 'first', 'median of 5');
  for (const [folder, program, comment] of [
    ['programs/lessons', 'squares.asm', ';'],
    ['programs/demo', 'row_products.cu', '//'],
    ['programs/cuda', 'reduction.cu', '//'],
    ['programs/opencl', 'edges.cl', '//'],
  ]) {
    const files = filesUnder(folder);
    const path = `${folder}/${program}`;
    const times = [];
    for (let edit = 0; edit <= 5; edit++) {
      const start = performance.now();
      const { status, err } = await run(['run', path, '--html=run.html'], {
        ...files,
        [path]: `${files[path]}${comment} ${edit}\n`,
      });
      if (status !== 0) throw new Error(err);
      times.push(performance.now() - start);
    }
    row(path, times[0].toFixed(0), median(times.slice(1)).toFixed(0));
  }
}

await withSite(measureFirstPicture);
await withEngine(measureSimulation);
await withEngine(measureEdits);
await closeBrowser();
