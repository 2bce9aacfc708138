// The site as a host serves it: what it stores for use offline, and what a new deployment replaces.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test, { after } from 'node:test';
import { bundleServiceWorker } from '../../web/play/site/bundle.js';
import { filesUnder } from '../../web/play/site/files.js';
import { startEngine } from './engine.js';
import { closeBrowser, ROOT, SITE, withSite } from './site.js';

const scratch = mkdtempSync(join(tmpdir(), 'halfwarp-deployment-'));
after(() => rmSync(scratch, { recursive: true }));
after(closeBrowser);

const OLD_APP = readdirSync(SITE).find((name) => name.startsWith('app-'));
const isCompiler = (path) => /^parts\/(clang|system|headers)-/.test(path);
const CUT_OFF = /ERR_EMPTY_RESPONSE|ERR_CONNECTION_RESET/;

/** A copy of the site whose scripts lie in another folder, as they would after any change. */
async function newDeployment(app) {
  const site = join(scratch, app);
  cpSync(SITE, site, { recursive: true });
  renameSync(join(site, OLD_APP), join(site, app));
  writeFileSync(join(site, 'index.html'), readFileSync(join(site, 'index.html'), 'utf8').replaceAll(OLD_APP, app));
  const stored = filesUnder(site).filter((path) => !isCompiler(path) && path !== 'service_worker.js');
  await bundleServiceWorker(join(ROOT, 'web/play'), site, stored);
  return site;
}

const untilStored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);
const appOf = (page) => page.$eval('script[src]', (script) => script.getAttribute('src').split('/')[0]);

/** Has the browser look for a new service worker, and returns the state in which that ends up. */
const update = (page) =>
  page.evaluate(async () => {
    const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
    while (installing?.state === 'installing') await new Promise((resolve) => (installing.onstatechange = resolve));
    return (installing ?? waiting).state;
  });

async function assertCompiles(page, site, value) {
  const run = await startEngine(page, site);
  const { out, err } = await run(['run', 'k.cu', '--block=1', '--arg=zeros:i32:1', '--print=out'], {
    'k.cu': `__global__ void k(int* out) { *out = ${value}; }`,
  });
  assert.match(out, new RegExp(`\\] ${value}\\n`), err);
}

test('a new deployment waits for old tabs, comes in with a reload, and keeps the compiler', () =>
  withSite(
    async (page, host) => {
      await untilStored(page);
      await assertCompiles(page, SITE, 71);
      const other = await page.context().newPage();
      await other.goto(host.url);

      host.folder = await newDeployment('app-new');
      host.requests.length = 0;
      assert.equal(await update(page), 'installed');
      await page.reload();
      assert.equal(await appOf(page), OLD_APP);
      await assertCompiles(page, SITE, 72);

      await other.close();
      await page.reload({ waitUntil: 'commit' });
      await page.waitForSelector('script[src^="app-new"]', { state: 'attached' });
      assert.deepEqual(host.requests.filter(isCompiler), []);

      host.isDown = true;
      await page.reload();
      await assertCompiles(page, host.folder, 73);
      assert.equal((await page.evaluate(() => caches.keys())).length, 2);
    },
    { allowedErrors: CUT_OFF },
  ));

test('a deployment that has half arrived is not stored', () =>
  withSite(
    async (page, host) => {
      await untilStored(page);
      const site = await newDeployment('app-half');
      cpSync(join(SITE, 'index.html'), join(site, 'index.html'));
      host.folder = site;
      assert.equal(await update(page), 'redundant');
      await page.reload();
      assert.equal(await appOf(page), OLD_APP);
      assert.equal((await (await startEngine(page))(['gpus'])).status, 0);
    },
    { allowedErrors: /integrity/ },
  ));

test('no file is too large for common hosts, and the notices name what is bundled', () => {
  for (const path of filesUnder(SITE)) assert.ok(statSync(join(SITE, path)).size < 25e6, path);
  const notices = readFileSync(join(SITE, 'notices.txt'), 'utf8');
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'web/play/package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), 'emscripten', 'libcxx', 'musl', 'boost', 'yaml-cpp', 'fmt', 'hwy'])
    assert.match(notices, new RegExp(`=\\n.*${name}.*\\n=`));
  assert.match(notices, /Boost Software License/);
});
