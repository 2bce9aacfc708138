// Runs halfwarp, and opens the pages that it writes in headless Chromium.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'halfwarp-page-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

export function scratchFile(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Runs a command, which is a list of words or a string to split at its spaces. Returns its JSON and its messages. */
export function runHalfwarp(command, ...more) {
  const words = [...(Array.isArray(command) ? command : command.split(' ')), ...more, '--json', '-'];
  const run = spawnSync(process.env.HALFWARP ?? 'build/halfwarp', words, { cwd: ROOT, maxBuffer: 1 << 28 });
  if (run.error) throw run.error;
  return { json: JSON.parse(`${run.stdout}`), messages: `${run.stderr}` };
}

export const halfwarp = (command, ...more) => runHalfwarp(command, ...more).json;

/** Writes the command's page, and returns its file:// address and the command's JSON. */
export function writePage(command) {
  const file = join(folder, 'page.html');
  rmSync(file, { force: true });
  return { json: halfwarp(command, '--html', file), url: pathToFileURL(file).href };
}

/** A server on this computer, for one page. */
async function serve(url) {
  const server = createServer((_, reply) =>
    reply.writeHead(200, { 'content-type': 'text/html', connection: 'close' }).end(readFileSync(new URL(url))));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${/** @type {any} */ (server.address()).port}/`;
}

let browser;
export const closeBrowser = () => browser?.close();

/**
 * Calls `use(page, json)`, and fails if the page logs an error or asks for anything but itself.
 * The page is opened from its file, unless it `isServed`.
 */
export async function withPage(command, use, { isServed = false, ...options } = {}) {
  const { json, url: file } = writePage(command);
  const url = isServed ? await serve(file) : file;
  browser ??= await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
  try {
    const faults = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('request', (request) => request.url() !== url && faults.push(`asked for ${request.url()}`));
    await page.goto(url);
    await nextFrame(page);
    assert.deepEqual(faults, []);
    await use(page, json);
    await nextFrame(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

export const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));

/** The numbers in a text, such as [1024, 8.5] in "1,024 8.5×". */
export const numbersIn = (text) => (text.replace(/,(?=\d{3})/g, '').match(/\d+(\.\d+)?/g) ?? []).map(Number);

/** The text of each cell of each row. */
export const cellsOf = (page, rows) =>
  page.$$eval(rows, (all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));

export const cursorOf = async (page) => numbersIn(await page.textContent('#cycle-title'))[0];

export async function goToCycle(page, cycle) {
  await page.fill('#cycle-field', `${cycle}`);
  await page.press('#cycle-field', 'Enter');
}

/** The name that the JSON has for each label of a state. */
export const stateNames = (page) => page.$eval('#data', (data) =>
  Object.fromEntries(JSON.parse(data.textContent).states.map(({ name, label }) => [label, name])));

/** The first and last cycle in sight. */
export const cyclesShown = async (page) => numbersIn(await page.textContent('#range')).slice(1);

/** Where a cycle of a warp slot is on the screen. */
export async function pointOf(page, slot, cycle) {
  const [first, last] = await cyclesShown(page);
  const canvas = await page.locator('.band canvas').first().boundingBox();
  const row = await page.locator(`[data-slot="${slot}"]`).first().boundingBox();
  return [canvas.x + (canvas.width * (cycle + 0.5 - first)) / (last + 1 - first), row.y + row.height / 2];
}
