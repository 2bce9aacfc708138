// Links, reloads, files and working offline: nothing that the user made may be lost.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test, { after } from 'node:test';
import { deflateSync } from 'node:zlib';
import { halfwarp, scratchFile } from '../page/browser.js';
import {
  chooseTab, cyclesShown, editorText, fragmentOf, framed, nativeCycles, openFiles, openFragment, press, retype, savedBy,
  settled, sharedLink, sourceOf, stateWith, withApp,
} from './app.js';
import { closeBrowser } from './site.js';

after(closeBrowser);

const TOY = 'run programs/transpose4.asm';
const SQUARES = sourceOf('programs/lessons/squares.asm');

async function ownWork(page) {
  await page.click('#open-gallery');
  const titles = await page.locator('h3:text("Your work") + ul .card b').allTextContents();
  await press(page, 'Close');
  return titles;
}

test('a link carries the files, the choices, the pin and a note to another browser', () => withApp(async (page) => {
  await press(page, 'Pin');
  await retype(page, 'PAD = 0', 'PAD = 1');
  await page.selectOption('#scheduler', 'gto');
  await press(page, 'Share');
  await page.fill('dialog textarea', 'Why is w3 last? ¿Por qué? 😀');
  await press(page, 'Close');
  const { hash } = new URL(await sharedLink(page));
  await withApp(async (other) => {
    assert.equal(await cyclesShown(other), nativeCycles(`${TOY} -D PAD=1 --scheduler gto`));
    assert.equal(await framed(other).locator('#runs tbody tr').count(), 2);
    assert.equal(await other.textContent('#note p'), 'Why is w3 last? ¿Por qué? 😀');
    assert.equal(await editorText(other), await editorText(page));
  }, { address: `${hash}).` });
}));

test('a link of format 1 opens whole', () => withApp(async (page) => {
  assert.equal(await page.textContent('#project-title'), 'Squares, an exercise');
  assert.deepEqual(await page.locator('#file-tabs button').allTextContents(),
    ['mine.asm', 'task.yaml', 'in.npy', 'narrow.yaml', 'GPU settings (1)']);
  assert.equal(await page.textContent('#result-tabs button:last-child'), 'Marks: 3 of 3');
  assert.equal(await page.textContent('#report .command'), '$ halfwarp explain mine.asm --launch task.yaml'
    + ' --case second --gpu narrow.yaml --set memory.latency=20 --define N=4 --scheduler gto --sm 0 --check');
  assert.match(await framed(page).locator('#runs tbody th').first().textContent(), /^pinned \(.*toy/);
  await press(page, 'Swap with pinned');
  await settled(page);
  assert.equal(await page.inputValue('[name=block]'), '8');
}, { address: sourceOf('tests/play/format1_link.txt').replaceAll('\n', '') }));

test('work survives a reload, a link and an example', () => withApp(async (page) => {
  await retype(page, 'PAD = 0', 'PAD = 1');
  await page.reload();
  assert.equal(await cyclesShown(page), nativeCycles(`${TOY} -D PAD=1`));

  await openFragment(page, fragmentOf(stateWith('squares.asm', SQUARES, { title: 'From a link' })));
  await retype(page, 'smallest', 'very smallest');
  await page.reload();
  await settled(page);
  assert.match(await editorText(page), /very smallest/);

  await openFragment(page, '#example/transpose4');
  assert.deepEqual(await ownWork(page), ['From a link', 'transpose4']);
  await page.click('#open-gallery');
  await page.locator('h3:text("Your work") + ul .card').last().click();
  assert.match(await editorText(page), /PAD = 1/);
}));

test('edits outlast swapping with the pin and unpinning, and leaving a field that is in use', () =>
  withApp(async (page) => {
    await press(page, 'Pin');
    await retype(page, 'PAD = 0', 'PAD = 1');
    await press(page, 'Swap with pinned');
    await press(page, 'Unpin');
    await page.focus('[name=constants]');
    await openFragment(page, fragmentOf(stateWith('squares.asm', SQUARES)));
    await page.focus('[name=block]');
    await openFragment(page, '#example/vector_add');
    assert.equal(await cyclesShown(page), nativeCycles('run programs/vector_add.asm'));
    await page.click('#open-gallery');
    await page.locator('h3:text("Your work") + ul .card').last().click();
    assert.match(await editorText(page), /PAD = 1/);
  }));

test('an exercise\'s files open with the starter as the program, and a saved answer goes back into it', () =>
  withApp(async (page) => {
    const fileOf = (name) => [name, sourceOf(`programs/assignments/latency/${name}`)];
    await openFiles(page, Object.fromEntries(['assignment.yaml', 'solution.asm', 'starter.asm'].map(fileOf)));
    await chooseTab(page, 'Marks: 1 of 10');
    await chooseTab(page, 'solution.asm');
    assert.ok(await page.isVisible('#not-running'));
    await openFiles(page, { 'starter.asm.txt': fileOf('solution.asm')[1] });
    await chooseTab(page, 'Marks: 10 of 10');
  }));

test('two tabs that change one project each keep theirs', () => withApp(async (page, host) => {
  await retype(page, 'PAD = 0', 'PAD = 1');
  const other = await page.context().newPage();
  await other.goto(host.url);
  await settled(other);
  await retype(other, 'PAD = 1', 'PAD = 2');
  await retype(page, 'PAD = 1', 'PAD = 3');
  for (const [tab, text] of [[other, /PAD = 2/], [page, /PAD = 3/]]) {
    await tab.reload();
    await settled(tab);
    assert.match(await editorText(tab), text);
  }
}));

test('storage that is full is told, and the project still runs', () => withApp(async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await retype(page, 'PAD = 0', 'PAD = 1');
  assert.match(await page.textContent('#notice'), /would not survive a reload/);
  assert.equal(await cyclesShown(page), nativeCycles(`${TOY} -D PAD=1`));
}));

test('a link that cannot be opened says why, and leaves the work alone', () => withApp(async (page) => {
  await retype(page, 'PAD = 0', 'PAD = 1');
  const good = fragmentOf(stateWith('squares.asm', SQUARES));
  const changed = good.slice(0, -8) + (good.at(-8) === 'A' ? 'B' : 'A') + good.slice(-7);
  for (const [fragment, cause] of [
    [good.slice(0, -20), /damaged, or was cut short/],
    [changed, /damaged/],
    ['#v1.%%', /damaged/],
    [good.replace('v1', 'v2'), /format 2/],
    [`#v1.${'A'.repeat(500_000)}`, /longer than 500,000 characters/],
    [`#v1.${deflateSync(Buffer.alloc(200_000_000, ' ')).toString('base64url')}`, /unpacks to more than 2,000,000/],
    [fragmentOf([]), /holds no project/],
    [fragmentOf(stateWith('../a.asm', SQUARES)), /cannot be the name of a file/],
    [fragmentOf(stateWith('--help', SQUARES)), /cannot be the name of a file/],
    [fragmentOf(stateWith('a.asm', SQUARES, { settings: { a: [] } })), /"settings" is of the wrong kind/],
    [fragmentOf(stateWith('a.asm', SQUARES, { launch: 'b.yaml' })), /launch file is missing/],
    ['#example/none', /leads to nothing/],
  ]) {
    await openFragment(page, fragment);
    await page.locator('#notice', { hasText: cause }).waitFor();
    assert.match(await editorText(page), /PAD = 1/);
  }
  assert.deepEqual(await ownWork(page), ['transpose4']);
}));

test('text from a link stays text', () => withApp(async (page) => {
  const markup = '</script><img src=x onerror="top.wasRun=true"><b id="made">';
  const { project } = stateWith('a.asm', SQUARES.replace('exit', `exit ; ${markup}`), { title: markup, note: markup });
  for (const now of [{}, { gpu: markup }, { constants: `N=${markup}` }, { settings: { [markup]: markup } },
    { form: { block: markup } }, { scheduler: '--help' }]) {
    await openFragment(page, fragmentOf({ project: { ...project, ...now }, pinned: project }));
    assert.equal(await page.textContent('#note p'), markup);
    await chooseTab(page, 'GPU settings');
    await ownWork(page);
    for (const frame of page.frames()) assert.equal(await frame.locator('#made, img[src=x]').count(), 0);
  }
  assert.equal(await page.evaluate(() => globalThis.wasRun), undefined);
}));

test('files open as Windows saves them, and come back from a zip file', () => withApp(async (page) => {
  const [kernel, launch] = ['asm', 'yaml'].map((ending) => sourceOf(`programs/vector_add.${ending}`));
  const cycles = nativeCycles('run programs/vector_add.asm');
  await openFiles(page, {
    'vector_add.yaml': `\uFEFF${launch.replaceAll('\n', '\r\n')}`,
    'vector_add.asm': Buffer.from(`\uFEFF${kernel.replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  assert.equal(await cyclesShown(page), cycles);
  await press(page, 'Save');
  const { name, bytes } = await savedBy(page, () => press(page, 'All, as a zip file'));
  await press(page, 'Close');
  await openFragment(page, '#example/transpose4');
  await openFiles(page, { [name]: bytes });
  assert.equal(await cyclesShown(page), cycles);

  await openFiles(page, { 'big.npy': Buffer.alloc(1_000_001) });
  assert.match(await page.textContent('#notice'), /at most 1,000,000 bytes/);
  await openFiles(page, { 'broken.zip': 'not one' });
  assert.match(await page.textContent('#notice'), /broken\.zip is not a zip file/);
}));

test('a data file joins the project, and a file that it would replace is kept', () => withApp(async (page) => {
  const path = scratchFile('in.npy', '');
  halfwarp(`${TOY} --save out=${path}`);
  await openFiles(page, { 'in.npy': readFileSync(path) });
  await openFiles(page, { 'transpose4.yaml': sourceOf('programs/transpose4.yaml').replace('iota:f32:NxN', 'in.npy') });
  assert.match(await page.textContent('#report'), /in: f32.*\n\s+(\[?0\]?:?\s+)?0\s+4\s+8\s+12/);
  assert.deepEqual(await ownWork(page), ['transpose4', 'transpose4']);
}));

test('a saved picture is the one that the command line draws', () => withApp(async (page) => {
  await press(page, 'Save');
  const path = scratchFile('native.svg', '');
  for (const [label, command] of [['The warps, over the cycles in sight', 'timeline programs/transpose4.asm'],
    ['The selected warp\'s lanes', 'timeline programs/transpose4.asm --lanes'], ['The chip', 'gpus toy']]) {
    halfwarp(`${command} --svg ${path}`);
    const { bytes } = await savedBy(page, () => press(page, label));
    assert.equal(`${bytes}`, readFileSync(path, 'utf8'), label);
  }
}));

test('after one visit, the examples, the lessons and editing work offline', () => withApp(async (page, host) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  host.isDown = true;
  await page.reload();
  await settled(page);
  await retype(page, 'PAD = 0', 'PAD = 1');
  assert.equal(await cyclesShown(page), nativeCycles(`${TOY} -D PAD=1`));
  await openFragment(page, '#lessons/9-locks');
  await page.locator('.prose h1', { hasText: 'A lock' }).waitFor();
  await openFragment(page, '#example/demo/row_products');
  assert.ok(await cyclesShown(page) > 0);
  await retype(page, 'WIDTH 16', 'WIDTH 17');
  assert.match(await page.textContent('#messages'), /compiler/);
}, { allowedErrors: /ERR_|Failed to/ }));
