// The plot of a sweep against its JSON.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { cellsOf, closeBrowser, numbersIn, scratchFile, withPage } from './browser.js';

after(closeBrowser);

const BLOCKS = 'sweep programs/vector_add.asm --gpu gt200,fermi --vary block=32..1024*2';

const centresOf = (page, selector) => page.$$eval(selector, (all) => all.map((node) => {
  const { e, f } = node.getScreenCTM();
  return { x: e, y: f };
}));

/** The value that the labels of the vertical axis give to each filled mark. */
async function valuesDrawn(page, scale = (value) => value) {
  const ticks = await page.$$eval('text.up', (all) =>
    all.map((text) => [text.textContent, text.y.baseVal[0].value + text.getScreenCTM().f]));
  const [[low, bottom], [high, top]] = [ticks[0], ticks.at(-1)].map(([text, y]) => [scale(numbersIn(text)[0]), y]);
  return (await centresOf(page, '#plot .mark.ok')).map(({ y }) => low + ((high - low) * (y - bottom)) / (top - bottom));
}

function assertNear(actual, wanted) {
  assert.equal(actual.length, wanted.length);
  wanted.forEach((value, i) => assert.ok(Math.abs(actual[i] / value - 1) < 1e-4, `${actual[i]} is not ${value}`));
}

test('each mark is at its figure, for any metric and scale', () =>
  withPage(BLOCKS, async (page, { runs }) => {
    const figures = (metric) => runs.filter((run) => run.metrics).map((run) => run.metrics[metric]);
    assert.equal(await page.locator('.series').count(), 2);
    assertNear(await valuesDrawn(page), figures('cycles'));
    await page.selectOption('#metric', 'ipc');
    assertNear(await valuesDrawn(page), figures('ipc'));
    await page.check('#log');
    assertNear(await valuesDrawn(page, Math.log), figures('ipc').map(Math.log));
    const xs = (await centresOf(page, '#plot .mark')).slice(0, 6).map(({ x }) => x);
    assertNear(xs.slice(1).map((x, i) => x - xs[i]), Array(5).fill(xs[1] - xs[0]));
  }));

test('the pointer and the arrow keys show a value, or why there is none', () =>
  withPage(BLOCKS, async (page, { runs }) => {
    const [first] = await centresOf(page, '#plot .mark.ok');
    await page.mouse.move(first.x + 3, first.y);
    assert.deepEqual(numbersIn(await page.innerText('#tip')), [200, 32, runs[0].metrics.cycles]);
    await page.press('#plot svg', 'ArrowRight');
    assert.match(await page.innerText('#tip'), /gt200, block=64/);
    const [refused, ...others] = await centresOf(page, '#plot .mark.stopped');
    assert.deepEqual(others, []);
    await page.mouse.move(refused.x, refused.y);
    assert.ok((await page.innerText('#tip')).includes(`refused: ${runs[5].error.split('\n')[0]}`));
  }));

test('any axis can go across, and any other be held at a value', () =>
  withPage(BLOCKS, async (page, { runs }) => {
    await page.selectOption('#across', 'gpu');
    assert.deepEqual(await page.locator('text.across').allTextContents(), ['gt200', 'fermi']);
    assert.equal(await page.locator('.column').count(), 11);
    await page.selectOption('#axis2', '128');
    assertNear(await valuesDrawn(page), [runs[2].metrics.cycles, runs[8].metrics.cycles]);
    const rows = await cellsOf(page, '#rows tbody tr');
    assert.deepEqual(rows.map((row) => row.slice(0, 2).join()), ['gt200,128', 'fermi,128']);
  }));

test('a wrong result is hollow, and what a user wrote stays text', () => {
  const name = '<img src=x><!--<script>';
  const program = scratchFile(`${name}.asm`, '.kernel k(out: u32*)\n.const V = 1\nst.global.u32 out[0], V');
  const flags = '--block 1 --arg zeros:u32:1 --expect out=ones:u32:1 --vary V=1,2,</script>'.split(' ');
  return withPage(['sweep', program, ...flags], async (page) => {
    assert.equal(await page.title(), `Sweep of ${name}`);
    assert.deepEqual(await page.locator('text.across').allTextContents(), ['1', '2', '</script>']);
    for (const look of ['ok', 'wrong', 'stopped']) assert.equal(await page.locator(`#plot .${look}`).count(), 1);
  });
});

test('the plot follows the dark scheme, and a shard with no points opens', async () => {
  await withPage('sweep programs/transpose4.asm', async (page) => {
    const colour = () => page.$eval('#plot .mark', (node) => getComputedStyle(node).fill);
    const dark = await colour();
    assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
    await page.click('#theme');
    assert.notEqual(await colour(), dark);
  }, { colorScheme: 'dark' });
  await withPage('sweep programs/transpose4.asm --shard 2/2', async (page) =>
    assert.match(await page.textContent('#outcomes'), /Shard 2\/2\. 0 of 1 point/));
});

const stylesOf = (page) => page.$$eval('#legend li', (items) => items.map((item) => {
  const mark = item.querySelector('.mark');
  return `${getComputedStyle(mark).fill} ${mark.getAttribute('d')}`;
}));

test('series that coincide can all be seen', () =>
  withPage('sweep programs/transpose4.asm --scheduler lrr,gto,two-level --vary PAD=0..3', async (page) => {
    await page.selectOption('#metric', 'warp_instructions');
    const marks = await page.$$eval('#plot .mark', (all) => all.map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === mark;
    }));
    assert.deepEqual(marks, Array(12).fill(true));
    const [from, to] = await centresOf(page, '#plot .mark');
    const colours = await page.evaluate(([left, y]) => Array.from({ length: 60 }, (_, i) =>
      getComputedStyle(document.elementFromPoint(left + i, y)).stroke), [(from.x + to.x) / 2, from.y]);
    assert.equal(new Set(colours.filter((colour) => colour !== 'none')).size, 3);
  }));

test('a series keeps its colour and its shape under any filter', () =>
  withPage('sweep programs/transpose4.asm --gpu toy,gt200 --scheduler lrr,gto --vary PAD=0..3', async (page) => {
    const all = await stylesOf(page);
    assert.equal(new Set(all).size, 4);
    await page.selectOption('#axis0', 'gt200');
    assert.deepEqual(await stylesOf(page), all.slice(2));
    await page.selectOption('#axis0', 'all');
    await page.selectOption('#axis2', 'gto');
    assert.deepEqual(await stylesOf(page), [all[1], all[3]]);
  }));

test('the menu has every metric once, in words and in groups', () =>
  withPage('sweep programs/transpose4.asm --vary PAD=0,1', async (page, { metrics }) => {
    const options = await page.$$eval('#metric optgroup option', (all) => all.map(({ value, text }) => [value, text]));
    assert.deepEqual(options.map(([key]) => key).sort(), [...metrics].sort());
    assert.equal(new Set(options.map(([, text]) => text)).size, metrics.length);
    assert.deepEqual(options.filter(([, text]) => /[._]/.test(text)), []);
    await page.selectOption('#metric', { label: 'cycles lost to bank conflicts' });
    assert.match(await page.textContent('#meaning'), /shared\.conflict_cycles\. Excess passes times cycles a pass/);
  }));
