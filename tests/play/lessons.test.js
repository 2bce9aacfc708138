// The lessons and the explorers.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import test, { after } from 'node:test';
import { halfwarp, numbersIn, scratchFile } from '../page/browser.js';
import {
  cyclesShown, editorText, framed, hasFetchedCompiler, nativeCycles, openFragment, press, retype, savedBy, sourceOf,
  withApp,
} from './app.js';
import { ROOT, closeBrowser } from './site.js';

after(closeBrowser);

const LESSONS = readdirSync(join(ROOT, 'docs/lessons')).filter((name) => /^\d.*\.md$/.test(name));

async function openLesson(page, name) {
  await page.evaluate((hash) => (location.hash = hash), `#lessons/${name}`);
  const heading = sourceOf(`docs/lessons/${name}.md`).split('\n')[0].slice(2);
  await page.getByRole('heading', { name: heading, exact: true }).waitFor();
}

/** Where the text's table has one run clearly faster than another, the live one must have it faster too. */
function assertSameLesson(output, printed, command) {
  const [live, written] = [output, printed].map((table) => {
    const [head, ...rows] = table.split('\n\n')[0].trimEnd().split('\n');
    const end = head.indexOf(' cycles ') + ' cycles'.length;
    return head.startsWith('gpu ') ? rows.map((row) => numbersIn(row.slice(0, end)).at(-1)) : [];
  });
  for (const [i, slow] of written.entries()) {
    for (const [k, fast] of written.entries()) assert.ok(slow < 1.25 * fast || live[i] > 1.05 * live[k], command);
  }
}

test('every command of every lesson runs, and prints what the lesson says', () => withApp(async (page, host) => {
  for (const file of LESSONS) {
    await openLesson(page, file.replace('.md', ''));
    await page.getByText('Answer', { exact: true }).click();
    const written = [...sourceOf(`docs/lessons/${file}`).matchAll(/^\$ (halfwarp .*)\n([^]*?)^(?=```|\$ )/gm)];
    assert.equal(await page.locator('.live').count(), written.length, file);
    for (const [i, [, command, printed]] of written.entries()) {
      const live = page.locator('.live').nth(i);
      await live.scrollIntoViewIfNeeded();
      const output = await live.locator('.output:not(.waiting)').textContent({ timeout: 120_000 });
      if (!/\.cu\b|\|/.test(command)) assert.equal(output, printed, command);
      // Another clang gives other cycles, and the lesson must then say so.
      else if (output !== printed) assert.equal(await live.locator('details pre').textContent(), printed.trimEnd());
      assertSameLesson(output, printed, command);
      assert.equal(/WRONG|error:/.test(output), /WRONG|error:|never end/.test(printed), command);
    }
  }
  assert.ok(!hasFetchedCompiler(host));
}));

test('a lesson\'s example runs beside it, and the user\'s own project waits', () => withApp(async (page) => {
  await retype(page, 'PAD = 0', 'PAD = 1');
  await openLesson(page, '3-schedulers');
  const command = 'run programs/vector_add.asm --gpu toy -D N=16 -D BLOCK=16 --scheduler';
  assert.equal(await cyclesShown(page), nativeCycles(`${command} gto`));
  assert.deepEqual(await framed(page).locator('#runs tbody th').allTextContents(), ['pinned (lrr)', 'now (gto)']);
  await press(page, 'Edit');
  await page.locator('.cm-line', { hasText: 'vector_add' }).waitFor();
  await page.getByRole('link', { name: 'Playground' }).click();
  await page.locator('#project-title', { hasText: 'transpose4' }).waitFor();
  assert.match(await editorText(page), /PAD = 1/);
}));

test('a command that is edited redraws the lesson\'s picture, and a source file opens beside it', () =>
  withApp(async (page) => {
    await openLesson(page, '5-bank-conflicts');
    const live = page.locator('.live').first();
    await live.locator('textarea').fill('halfwarp banks --gpu 8800gtx --index \'tid * 3\' --svg stride2.svg');
    await live.locator('textarea').press('Enter');
    await live.locator('.output', { hasText: 'no bank conflict' }).waitFor();
    assert.match(decodeURIComponent(await page.locator('.prose img').first().getAttribute('src')), /no bank conflict/);
    await press(page, 'banks.cpp');
    assert.equal(await page.textContent('#source pre'), sourceOf('emulator/gpu/memory/banks.cpp'));
    await page.getByRole('link', { name: 'Coalescing', exact: true }).click();
    await page.getByRole('heading', { name: '6. Coalescing' }).waitFor();
  }));

test('each explorer draws what its command draws, and its address keeps the controls', () => withApp(async (page) => {
  const path = scratchFile('native.svg', '');
  const shows = async (command) => {
    halfwarp(command, '--svg', path);
    const svg = readFileSync(path, 'utf8');
    await page.waitForFunction((src) => document.querySelector('#explorer img')?.getAttribute('src') === src,
      `data:image/svg+xml,${encodeURIComponent(svg)}`);
    return svg;
  };
  await openFragment(page, '#explore/banks');
  await page.locator('[name=STRIDE][type=range]').fill('16');
  await shows(['banks', '--index', 'tid * 16']);
  await page.fill('[name=index]', 'tid *');
  await page.locator('#explorer .failure', { hasText: 'index' }).waitFor();
  await page.fill('[name=index]', 'tid / 2');
  const svg = await shows(['banks', '--index', 'tid / 2']);
  assert.equal(`${(await savedBy(page, () => press(page, 'Save as SVG'))).bytes}`, svg);

  await page.getByRole('link', { name: 'Coalescing' }).click();
  await press(page, 'Off by one');
  await shows(['coalesce', '--index', 'tid + 1']);

  await page.getByRole('link', { name: 'Occupancy' }).click();
  await page.getByRole('button', { name: 'Tiny blocks' }).waitFor();
  await page.selectOption('#explorer [name=gpu]', 'hopper');
  await page.locator('[name=regs][type=range][max="255"]').fill('200');
  await page.waitForURL(/regs=200/);
  await page.reload();
  await shows('occupancy --gpu hopper --block 256 --regs 200 --shared 2048');
}));
