// The editor and the controls round it. Every figure is held against the native program's.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { halfwarp, numbersIn, scratchFile } from '../page/browser.js';
import {
  chooseTab, cyclesShown, editorText, framed, hasFetchedCompiler, nativeCycles, openFragment, paste, press,
  retype, settled, sourceOf, withApp,
} from './app.js';
import { closeBrowser } from './site.js';

after(closeBrowser);

const TOY = 'run programs/transpose4.asm';

test('the first visit shows a kernel that is running, and what to try', () => withApp(async (page, host) => {
  assert.equal(await cyclesShown(page), nativeCycles(TOY));
  assert.equal(await framed(page).locator('#play').textContent(), 'Pause');
  const [, line] = /On line (\d+), change PAD = 0/.exec(await page.textContent('#note'));
  assert.match((await editorText(page)).split('\n')[Number(line) - 1], /PAD = 0/);
  assert.ok(!hasFetchedCompiler(host));
}, { reducedMotion: 'no-preference' }));

test('an edit runs again, and the gutter follows', () => withApp(async (page) => {
  const { lines } = halfwarp(TOY).launches[0];
  const shares = (await page.locator('.cost .share').allTextContents()).map((text) => numbersIn(text)[0]);
  const cyclesOf = ({ warp_cycles: states }) => Object.values(states).reduce((all, cycles) => all + cycles);
  const all = lines.reduce((sum, line) => sum + cyclesOf(line), 0);
  assert.deepEqual(shares, lines.map((line) => Math.round((100 * cyclesOf(line)) / all)));
  assert.deepEqual(await page.locator('.cost b:not(:empty)').allTextContents(), ['4.0×']);
  await retype(page, 'PAD = 0', 'PAD = 1');
  assert.equal(await cyclesShown(page), nativeCycles(`${TOY} -D PAD=1`));
  assert.equal(await page.locator('.cost b:not(:empty)').count(), 0);
}));

test('the page stays where it was scrolled to', () => withApp(async (page) => {
  const scrolled = () => framed(page).locator('html').evaluate(() => scrollY);
  await framed(page).locator('#chip .tpcs').scrollIntoViewIfNeeded();
  const before = await scrolled();
  await retype(page, 'A 4 x 4', 'A small');
  assert.ok(before > 500);
  assert.equal(await scrolled(), before);
}));

test('a click in the gutter selects the line in the page, and the other way round', () => withApp(async (page) => {
  await page.locator('.cost').nth(1).click();
  assert.match(await framed(page).locator('#source [aria-current=true]').textContent(), /ld\.global/);
  await framed(page).locator('#source [data-key]', { hasText: 'st.shared' }).click();
  assert.match(await page.textContent('.selected-line'), /st\.shared/);
}));

test('an error is shown at its line, and the old picture says that it is old', () => withApp(async (page) => {
  await retype(page, 'ld.shared.f32', 'ld.shred.f32');
  assert.match(await page.textContent('#messages'), /transpose4\.asm:16:/);
  assert.match(await page.textContent('.cm-line:has(.cm-lintRange-error)'), /ld\.shred/);
  assert.equal(await page.locator('#warps.stale').count(), 1);
  assert.equal(await page.locator('.cost').count(), 0);
  await retype(page, 'shred', 'shared');
  assert.equal(await page.locator('#warps.stale, .cm-lintRange-error, #messages *').count(), 0);

  await retype(page, '%tid.x, N+PAD, %tid.y', '%tid.y, N+PAD, %tid.x');
  assert.match(await page.textContent('.cm-line:has(.cm-lintRange-error)'), /st\.global/, 'it wrote a wrong result');
  assert.equal(await page.textContent('#file-tabs button:has(.bad)'), 'transpose4.asm ●');

  await chooseTab(page, 'transpose4.yaml');
  await retype(page, 'zeros', 'zeroes');
  assert.match(await page.textContent('.cm-line:has(.cm-lintRange-error)'), /zeroes/);
}));

test('the GPU, the scheduler, a setting, a constant and the GPU\'s file each change the run', () =>
  withApp(async (page) => {
    await page.selectOption('#scheduler', 'gto');
    assert.equal(await cyclesShown(page), nativeCycles(`${TOY} --scheduler gto`));
    await page.selectOption('#gpu', 'gt200');
    await page.fill('[name=constants]', 'N = 8, PAD=1');
    const command = `${TOY} --scheduler gto --gpu gt200 -D N=8 -D PAD=1`;
    assert.equal(await cyclesShown(page), nativeCycles(command));

    await chooseTab(page, 'GPU settings');
    await page.fill('#settings-search', 'shared latency');
    await page.fill('[name="shared.latency"]', '300');
    assert.equal(await cyclesShown(page), nativeCycles(`${command} --set shared.latency=300`));
    await page.getByRole('button', { name: /^back to/ }).click();
    assert.equal(await cyclesShown(page), nativeCycles(command));

    await page.selectOption('#gpu', 'toy');
    await settled(page);
    await press(page, 'Edit the GPU file');
    await retype(page, 'warp_size: 4', 'warp_size: 8');
    const gpu = scratchFile('wide.yaml', sourceOf('config/toy.yaml').replace('warp_size: 4', 'warp_size: 8'));
    assert.equal(await cyclesShown(page), nativeCycles(command.replace('gt200', gpu)));
  }));

test('a further flag reaches the run, and a warning is told once', () => withApp(async (page) => {
  await page.fill('[name=flags]', '--cycles 10:30');
  await page.fill('[name=constants]', 'PADD=1');
  await settled(page);
  assert.equal(await framed(page).locator('#range').textContent(), 'SM 0, cycles 10 to 29');
  assert.match(await page.textContent('#messages summary'), /^warning: nothing uses the constant 'PADD'[^:]*$/);
}));

test('a setting that stops every run can still be removed after a reload', () => withApp(async (page) => {
  await chooseTab(page, 'GPU settings');
  await page.fill('[name="shared.banks"]', 'many');
  await page.reload();
  await settled(page);
  assert.match(await page.textContent('#messages'), /shared\.banks/);
  await chooseTab(page, 'GPU settings');
  await press(page, 'remove');
  assert.equal(await cyclesShown(page), nativeCycles(TOY));
}));

test('a pinned run stands beside the next, and can be swapped back', () => withApp(async (page) => {
  await press(page, 'Pin');
  await retype(page, 'PAD = 0', 'PAD = 1');
  await page.selectOption('#scheduler', 'gto');
  await settled(page);
  const rows = framed(page).locator('#runs tbody tr');
  assert.deepEqual(await rows.locator('th').allTextContents(), ['pinned (lrr)', 'now (gto)']);
  const cycles = [nativeCycles(TOY), nativeCycles(`${TOY} -D PAD=1 --scheduler gto`)];
  assert.deepEqual((await rows.locator('th + td').allTextContents()).map(Number), cycles);
  assert.equal(await cyclesShown(page), cycles[1]);
  await press(page, 'Swap with pinned');
  assert.equal(await cyclesShown(page), cycles[0]);
  assert.match(await editorText(page), /PAD = 0/);
  await press(page, 'Unpin');
  await settled(page);
  assert.equal(await rows.count(), 0);
}));

test('explain and check are a click each', () => withApp(async (page) => {
  await press(page, 'Explain');
  await settled(page);
  assert.match(await framed(page).locator('#findings .ranked').first().textContent(), /conflict.*faster without/is);
  await press(page, 'Explain');
  await press(page, 'Check');
  await retype(page, '  bar', '');
  assert.match(await framed(page).locator('#errors').textContent(), /race on tile/);
  assert.match(await page.locator('.cm-line:has(.cm-lintRange-error)').last().textContent(), /ld\.shared/);
}));

test('a long run shows its progress, and Stop costs only that run', () => withApp(async (page) => {
  await page.locator('.cm-line', { hasText: 'exit' }).click();
  await page.keyboard.press('Home');
  await page.keyboard.insertText('.reg n: u64, p: pred\nup: add.u64 n, n, 1\nsetp.lt.u64 p, n, 1 << 40\n@p bra up\n');
  await page.locator('#status', { hasText: /cycles/ }).waitFor();
  await press(page, 'Stop');
  assert.match(await page.textContent('#messages'), /stopped/);
  await page.click('.cm-content');
  await page.keyboard.press('Control+z');
  assert.equal(await cyclesShown(page), nativeCycles(TOY));
}));

test('every example runs, and none needs the compiler', () => withApp(async (page, host) => {
  await page.click('#open-gallery');
  const count = await page.locator('.card').count();
  await press(page, 'Close');
  assert.ok(count > 30);
  for (let i = 0; i < count; i++) {
    await page.click('#open-gallery');
    await page.locator('.card').nth(i).click();
    assert.ok(await cyclesShown(page) > 0);
    const [title, verdict] = [await page.textContent('#project-title'),
      await framed(page).locator('#figures li').last().textContent()];
    // An exercise's starter is not yet right, and a new kernel has no expected result.
    if (!/exercise/.test(title)) assert.equal(verdict, /^kernel\./.test(title) ? 'unchecked' : 'correct', title);
  }
  await openFragment(page, '#example/demo/row_products');
  await press(page, 'Explain');
  await framed(page).locator('#findings .ranked', { hasText: 'Bank conflicts' }).waitFor();
  assert.ok(!hasFetchedCompiler(host));
}));

test('an exercise is marked as it is typed, whatever GPU is chosen', () => withApp(async (page) => {
  await openFragment(page, '#example/assignments/latency/assignment');
  assert.deepEqual(await page.locator('#file-tabs button').allTextContents(),
    ['starter.asm', 'assignment.yaml', 'GPU settings']);
  const folder = 'programs/assignments/latency';
  const { score } = halfwarp(`run ${folder}/starter.asm --launch ${folder}/assignment.yaml`);
  await page.selectOption('#gpu', 'toy');
  await settled(page);
  await chooseTab(page, `Marks: ${score} of 10`);
  assert.match(await page.textContent('#marks'), /Hint: Load the next rows/);
  await paste(page, sourceOf(`${folder}/solution.asm`));
  await chooseTab(page, 'Marks: 10 of 10');
}));

test('the keyboard reaches every part, and the editor does not trap it', () => withApp(async (page) => {
  const reached = new Set();
  for (let i = 0; i < 40 && !reached.has('warps'); i++) {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    reached.add(await page.evaluate(() => document.activeElement.closest('[id]')?.id));
  }
  for (const id of ['open-gallery', 'open-sharing', 'file-tabs', 'editor', 'launch-fields', 'divider', 'gpu', 'explain',
    'pin', 'run', 'result-tabs', 'warps']) assert.ok(reached.has(id), id);
  assert.equal(await editorText(page), sourceOf('programs/transpose4.asm'));
  await page.focus('#file-tabs [aria-selected=true]');
  await page.keyboard.press('ArrowRight');
  assert.match(await editorText(page), /^program:/);
}));

test('the page in the frame follows the theme, and a tablet needs no scrolling sideways', () =>
  withApp(async (page) => {
    await press(page, 'Light or dark');
    await framed(page).locator('html[data-theme=dark]').waitFor();
    for (const fragment of ['#lessons/5-bank-conflicts', '#explore/banks', '#example/cuda/transpose']) {
      await openFragment(page, fragment);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), fragment);
    }
  }, { viewport: { width: 768, height: 1024 }, hasTouch: true }));
