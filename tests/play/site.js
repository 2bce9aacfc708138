// Serves the built site from a sub-path, as a plain static host would, and opens it in headless Chromium.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SITE = resolve(ROOT, process.env.SITE ?? 'build/site');

/** Loads one of the npm packages of tests/page. */
export const requireTool = createRequire(join(ROOT, 'tests/page/package.json'));

const SUB_PATH = '/some/course/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

// A page with nothing of the app on it, for tests of the engine alone.
const BLANK = '<!DOCTYPE html><link rel="icon" href="data:,"><title>blank</title>';

/**
 * `requests` lists the paths that were asked for. A test may change `folder` to deploy another site, and set
 * `isDown` to true, or to a pattern of paths, to cut the connection.
 */
export async function serveSite(folder = SITE) {
  const isDown = /** @type {boolean | RegExp} */ (false);
  const host = { url: '', folder, requests: [], isDown, close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, reply) => {
    const { pathname } = new URL(request.url, host.url);
    const path = pathname.slice(SUB_PATH.length) || 'index.html';
    if (host.isDown === true || (host.isDown && host.isDown.test(path))) return request.socket.destroy();
    host.requests.push(path);
    const body = path === 'blank.html' ? BLANK : await readFile(join(host.folder, path)).catch(() => undefined);
    if (!pathname.startsWith(SUB_PATH) || body === undefined) return reply.writeHead(404).end();
    reply.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  host.url = `http://127.0.0.1:${/** @type {any} */ (server.address()).port}${SUB_PATH}`;
  return host;
}

let browser;
export const closeBrowser = async () => (await browser)?.close();

/**
 * Opens the site in a browser that has never seen it, at `address` within it, and calls `use(page, host)`. It fails if
 * any page throws, logs an error that `allowedErrors` does not match, or asks for anything outside the site.
 * Further options go to Playwright's newContext.
 */
export async function withSite(use, { address = '', allowedErrors = /^$/, folder = SITE, ...options } = {}) {
  browser ??= requireTool('playwright-core').chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  });
  const host = await serveSite(folder);
  const context = await (await browser).newContext({ viewport: { width: 1366, height: 768 }, ...options });
  try {
    const faults = [];
    context.on('console', (message) => {
      if (message.type() === 'error' && !allowedErrors.test(message.text())) faults.push(message.text());
    });
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('request', (request) => {
      const isOwn = request.url().startsWith(host.url) || /^(blob|data|about):/.test(request.url());
      if (!isOwn) faults.push(`asked for ${request.url()}`);
    });
    const page = await context.newPage();
    await page.goto(host.url + address);
    try {
      return await use(page, host);
    } finally {
      assert.deepEqual(faults, []); // which say more than the failure that they have caused
    }
  } finally {
    await context.close();
    host.close();
  }
}
