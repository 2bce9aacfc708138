// What the tests of the playground's own pages do again and again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { halfwarp, numbersIn } from '../page/browser.js';
import { ROOT, withSite } from './site.js';

export const sourceOf = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The cycles that the native program counts. */
export const nativeCycles = (command) => halfwarp(command).cycles;

/** Waits until the run has ended and its page is in sight. */
export const settled = (page) => page.waitForFunction(() =>
  document.querySelector('#results').ariaBusy === 'false' && !document.querySelector('#warps.loading'),
null, { timeout: 120_000 });

/** Opens the playground with nothing playing, and waits for its first run. */
export const withApp = (use, options) => withSite(async (page, host) => {
  await settled(page);
  await use(page, host);
}, { reducedMotion: 'reduce', ...options });

export const framed = (page) => page.frameLocator('#warps .shown');

export async function cyclesShown(page) {
  await settled(page);
  return numbersIn(await framed(page).locator('#figures li').first().textContent())[0];
}

/** A short file's, since the editor draws only the lines that are near the window. */
export const editorText = (page) =>
  page.$$eval('.cm-line', (lines) => lines.map((line) => line.textContent).join('\n'));

/** Selects the first such text in the editor, and types over it. */
export async function retype(page, before, after) {
  const lines = (await editorText(page)).split('\n');
  const line = lines.findIndex((text) => text.includes(before));
  await page.locator('.cm-line').nth(line).click();
  for (let i = 0; i < 3; i++) await page.keyboard.press('End'); // a long line is wrapped
  const behind = lines[line].length - lines[line].indexOf(before) - before.length;
  for (let i = 0; i < behind; i++) await page.keyboard.press('ArrowLeft');
  for (let i = 0; i < before.length; i++) await page.keyboard.press('Shift+ArrowLeft');
  await page.keyboard.insertText(after);
  await settled(page);
}

/** Pastes over all that is in the editor. */
export async function paste(page, text) {
  await page.click('.cm-content');
  await page.keyboard.press('Control+a');
  await page.$eval('.cm-content', (content, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const chooseTab = (page, name) => page.getByRole('tab', { name }).click();

/** A link's fragment, made as docs/playground.md says and not by the playground. */
export const fragmentOf = (state) => `#v1.${deflateSync(JSON.stringify(state)).toString('base64url')}`;

/** A state with one kernel, and these other keys. */
export const stateWith = (name, text, more = {}) => ({ project: { files: [{ name, text }], program: name, ...more } });

export async function openFragment(page, fragment) {
  await page.evaluate((hash) => new Promise((resolve) => {
    addEventListener('hashchange', () => setTimeout(resolve, 100), { once: true });
    location.hash = hash;
  }), fragment);
  await settled(page);
}

export async function sharedLink(page) {
  await press(page, 'Share');
  await page.waitForFunction(() => /** @type {any} */ (document.querySelector('#link')).value !== '');
  const link = await page.inputValue('#link');
  await press(page, 'Close');
  return link;
}

/** The name and the bytes of the file that a click saves. */
export async function savedBy(page, click) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** @param files their contents, by name */
export async function openFiles(page, files) {
  await page.setInputFiles('#file-chooser', Object.entries(files).map(([name, contents]) =>
    ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) })));
  await page.waitForTimeout(200);
  await settled(page);
}

export const hasFetchedCompiler = (host) => host.requests.some((path) => /clang/.test(path));
