// One pass in Firefox, over what differs most between browsers: workers, WebAssembly, streams, storage and the editor.
// Playwright cannot drive a Firefox that is not its own, so this uses Puppeteer.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { numbersIn } from '../page/browser.js';
import { editorText, fragmentOf, nativeCycles, sourceOf, stateWith } from './app.js';
import { requireTool, serveSite } from './site.js';

const TOY = 'run programs/transpose4.asm';

const ENDLESS = `.kernel count(out: u32*)
.reg i: u64
.reg more: pred
again:
  add.u64 i, i, 1
  setp.lt.u64 more, i, 1000000000000
  @more bra again
`;

const host = await serveSite();
const firefox = await requireTool('puppeteer-core').launch({
  browser: 'firefox',
  executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
  defaultViewport: { width: 1366, height: 768 },
});
after(async () => {
  await firefox.close();
  host.close();
});

const page = await firefox.newPage();
page.setDefaultTimeout(180_000);
const errors = [];
page.on('pageerror', (error) => errors.push(error.message));

const until = (condition, ...values) => page.waitForFunction(condition, { polling: 50 }, ...values);
const untilText = (selector, text) =>
  until((where, wanted) => document.querySelector(where)?.textContent.includes(wanted), selector, text);

async function framedText(selector) {
  await until(() => document.querySelector('#results').ariaBusy === 'false' && !document.querySelector('.loading'));
  return page.$eval('#warps .shown', (frame, css) => frame.contentDocument.querySelector(css).textContent, selector);
}

const cyclesShown = async () => numbersIn(await framedText('#figures li'))[0];

async function open(title, state) {
  await page.evaluate((hash) => (location.hash = hash), fragmentOf({ project: { ...state.project, title } }));
  await untilText('#project-title', title);
}

const inFirefox = (name, use) => test(`Firefox: ${name}`, async () => {
  await use();
  assert.deepEqual(errors.splice(0), []);
});

inFirefox('edit, compare and reload', async () => {
  await page.goto(host.url);
  assert.equal(await cyclesShown(), nativeCycles(TOY));
  await page.click('#pin');
  await page.click('.cm-line:nth-child(5)');
  for (const key of ['End', 'Backspace', '1']) await page.keyboard.press(key);
  assert.equal(await cyclesShown(), nativeCycles(`${TOY} -D PAD=1`));
  await page.reload();
  assert.match(await framedText('#runs tbody'), /pinned.*now/);
  assert.match(await editorText(page), /PAD = 1/);
});

inFirefox('share', async () => {
  await page.click('#open-sharing');
  await until(() => /** @type {any} */ (document.querySelector('#link')).value !== '');
  const { hash } = new URL(await page.$eval('#link', ({ value }) => value));
  await page.keyboard.press('Escape');
  await open('another', stateWith('a.asm', sourceOf('programs/lessons/squares.asm')));
  await page.evaluate((link) => (location.hash = link), hash);
  await untilText('#project-title', 'transpose4');
  assert.equal(await cyclesShown(), nativeCycles(`${TOY} -D PAD=1`));
  await page.evaluate((link) => (location.hash = link), hash.slice(0, -5));
  await untilText('#notice', 'damaged');
});

inFirefox('stop', async () => {
  await open('endless', stateWith('count.asm', ENDLESS));
  await untilText('#status', 'cycles');
  await page.click('#run');
  await untilText('#messages', 'stopped');
});

inFirefox('CUDA compiles, and then works offline', async () => {
  const kernel = (name) => `__global__ void ${name}(float* out) { out[threadIdx.x] = threadIdx.x * 0.5f; }`;
  await open('online', stateWith('k.cu', kernel('online')));
  assert.match(await framedText('#title'), /^online on gt200/);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  host.isDown = true;
  await page.reload();
  await framedText('#title');
  await open('offline', stateWith('k.cu', kernel('offline')));
  assert.match(await framedText('#title'), /^offline on gt200/);
  assert.match(await page.$eval('#report', ({ textContent }) => textContent), /0\s+0\.5\s+1\s+1\.5/);
});
