// Picks, active sets, lanes and stacks, against what `halfwarp timeline` says of the same run; and the energy.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import {
  cellsOf, closeBrowser, cursorOf, goToCycle, halfwarp, nextFrame, numbersIn, pointOf, scratchFile, withPage,
} from './browser.js';

after(closeBrowser);

const TOY = 'programs/transpose4.asm';
const TWO_LEVEL = `${TOY} --scheduler two-level --set sm.active_warps=2`;
const picksAt = ({ picks }, cycle) => picks.filter(({ from, to }) => from <= cycle && cycle < to);
const reasonsIn = (page, selector) => page.locator(`${selector} .reason`).allTextContents();

/** The texts that a selector finds in each of so many cycles, stepping from the cursor. */
const stepThrough = (page, cycles, selector) => page.evaluate(([count, wanted]) =>
  Array.from({ length: count }, () => {
    const found = [...document.querySelectorAll(wanted)].map((node) => node.textContent);
    document.querySelector('[data-does=forward]').click();
    return found;
  }), [cycles, selector]);

for (const flags of [TOY, `${TOY} --scheduler gto`, TWO_LEVEL, 'programs/divergence.asm --gpu gt200',
  'programs/divergence.asm --gpu fermi']) {
  test(`each scheduler's reason is its policy's own, in every cycle: ${flags}`, () =>
    withPage(`run ${flags}`, async (page) => {
      const [timeline] = halfwarp(`timeline ${flags} --cycles 0:48`).timelines;
      await goToCycle(page, 0);
      const shown = await stepThrough(page, 48, '#picks .reason');
      assert.deepEqual(shown, shown.map((_, cycle) => picksAt(timeline, cycle).map(({ reason }) => reason)));
      assert.ok(new Set(shown.flat()).size > 2);
    }));
}

test('stacked runs each show their own reasons, in the full window too', () =>
  withPage(`compare ${TOY} --scheduler lrr,gto`, async (page) => {
    const { timelines } = halfwarp(`timeline ${TOY} --scheduler lrr,gto`);
    const wanted = (cycle) => timelines.map((timeline) => picksAt(timeline, cycle)[0].reason);
    await goToCycle(page, 1);
    assert.notEqual(...wanted(1));
    assert.deepEqual(await reasonsIn(page, '.band'), wanted(1));
    for (const [panel, cycle] of [['#timeline', 2], ['#cycle', 3]]) {
      await page.click(`${panel} [data-does=enlarge]`);
      await page.keyboard.press('ArrowRight');
      assert.deepEqual(await reasonsIn(page, '.large'), wanted(cycle));
      const { y, height } = await page.locator('.large .reason').last().boundingBox();
      assert.ok(y + height < 768);
      await page.keyboard.press('Escape');
    }
  }));

test("the two-level scheduler's active set is listed at the cursor, and outlined on the timeline", async () => {
  await withPage(`run ${TWO_LEVEL}`, async (page, { cycles }) => {
    const [timeline] = halfwarp(`timeline ${TWO_LEVEL}`).timelines;
    const wanted = Array.from({ length: cycles - 4 }, (_, cycle) => picksAt(timeline, cycle)[0].active);
    await goToCycle(page, 0);
    assert.deepEqual((await stepThrough(page, wanted.length, '#picks .in')).map((set) => set.map(Number)), wanted);
    await nextFrame(page);
    const outlined = await page.$eval('.band canvas', (canvas, [count, all]) => {
      const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const isInk = (cycle, slot) => {
        const at = 4 * (((slot * height) / 4 + 1) * width + Math.floor(((cycle + 0.5) * width) / all));
        return data.slice(at, at + 3).join() === '20,23,28';
      };
      return Array.from({ length: count }, (_, cycle) => [0, 1, 2, 3].filter((slot) => isInk(cycle, slot)));
    }, [wanted.length, cycles]);
    assert.deepEqual(outlined, wanted);
    assert.match(await page.textContent('#legend'), /in the active set/);
  });
  await withPage(`run ${TOY}`, async (page) => assert.doesNotMatch(await page.innerText('#panels'), /active set/));
});

test("each column has its issue's lanes, and the stack beside it is that issue's", () => {
  const kernel = scratchFile('nested.asm', `.kernel nested()
.reg v: u32
.reg p: pred
  setp.eq.u32 p, %tid.x, 3
  @p bra last
  setp.eq.u32 p, %tid.x, 0
  @p bra first
  add.u32 v, v, 1
  bra inner
first:
  add.u32 v, v, 2
inner:
  @p add.u32 v, v, 3
  bra done
last:
  add.u32 v, v, 4
done:
  exit
`);
  const flags = `${kernel} --gpu toy --block 4`;
  return withPage(`run ${flags}`, async (page) => {
    const { issues } = halfwarp(`timeline ${flags} --lanes`).timelines[0].warps[0];
    assert.ok(issues.some(({ stack }) => stack.length > 3));
    const drawn = (kind) => page.$$eval(`#lanes .issue .${kind}`, (paths) => paths.map((path) => {
      const labels = [...path.ownerSVGElement.querySelectorAll(':scope > text')].slice(2);
      const x = path.parentNode.querySelector('rect').x.baseVal.value + 5;
      return labels.filter((label) => path.isPointInFill(new DOMPoint(x, label.y.baseVal[0].value)))
        .map((label) => Number(label.textContent));
    }));
    assert.deepEqual(await drawn('running'), issues.map(({ lanes }) => lanes));
    assert.deepEqual(await drawn('guarded'), issues.map(({ path, lanes }) => path.filter((i) => !lanes.includes(i))));

    await page.locator('#lanes .issue').first().click();
    for (const { cycle, stack } of issues) {
      assert.equal(await cursorOf(page), cycle);
      const rows = (await cellsOf(page, '#stack tbody tr')).map(([pc, rejoinsAt, mask]) => ({
        pc: numbersIn(pc)[0],
        rejoins_at: numbersIn(rejoinsAt)[0] ?? null,
        lanes: [0, 1, 2, 3].filter((lane) => mask[lane] === '1'),
        ...(rejoinsAt.includes('or later') && { may_go_round: true }),
      }));
      assert.deepEqual(rows, stack);
      await page.keyboard.press('ArrowRight');
    }
  });
});

test('a wait reads as waiting, in the legend, the tip and every box that has a label', () =>
  withPage('run programs/divergence.asm --gpu gt200 -D THREADS=32 --cycles 0:100', async (page) => {
    const { spans } = halfwarp('timeline programs/divergence.asm --gpu gt200 -D THREADS=32').timelines[0].warps[0];
    await page.mouse.move(...(await pointOf(page, 0, spans.find(({ state }) => state === 'arithmetic').from)));
    for (const part of ['#legend', '#tip', '#states'])
      assert.match(await page.textContent(part), /waits for arithmetic/);
    await page.evaluate(() => {
      window.labels = [];
      CanvasRenderingContext2D.prototype.fillText = (text) => window.labels.push(text);
    });
    await page.keyboard.press('+');
    await nextFrame(page);
    const labels = (await page.evaluate(() => window.labels)).filter((text) => text.includes('arithmetic'));
    assert.ok(labels.length > 0);
    assert.deepEqual(labels.filter((text) => !text.startsWith('wait')), []);
  }));

test('the energy is that of the JSON, is called an estimate, and is absent where there are no figures', async () => {
  await withPage('run programs/vector_add.asm --gpu fermi', async (page, { launches: [{ energy }] }) => {
    assert.match(await page.textContent('#energy h2'), /estimate/);
    const prefixes = { m: 1e-3, µ: 1e-6, n: 1e-9, p: 1e-12 };
    const joulesIn = (text) => numbersIn(text)[0] * (prefixes[/(.)J/.exec(text)[1]] ?? 1);
    const isNear = (shown, wanted) => Math.abs(joulesIn(shown) - wanted) <= 0.005 * wanted;
    assert.ok(isNear(await page.textContent('#energy .verdict b'), energy.joules));
    const rows = Object.fromEntries(await cellsOf(page, '#energy tr'));
    assert.equal(Object.keys(rows).length, Object.keys(energy).length - 3);
    assert.ok(isNear(rows.DRAM, energy.dram) && isNear(rows.arithmetic, energy.arithmetic));
  });
  await withPage(`run ${TOY}`, async (page, { launches: [{ energy }] }) => {
    assert.equal(energy, undefined);
    assert.ok(await page.isHidden('#energy'));
  });
});
