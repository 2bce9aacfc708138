// The timeline and its cursor, against what `halfwarp timeline` says of the same run.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import {
  cellsOf, closeBrowser, cursorOf, cyclesShown, goToCycle, halfwarp, pointOf, scratchFile, stateNames, withPage,
} from './browser.js';

after(closeBrowser);

const TOY = 'programs/transpose4.asm';
const warpsOf = (flags) => halfwarp(`timeline ${flags}`).timelines[0].warps;
const spanAt = ({ spans }, cycle) => spans.find(({ from, to }) => from <= cycle && cycle < to);

for (const [flags, first] of [[TOY, 0], ['programs/transpose_tiled.asm --gpu fermi', 900]]) {
  test(`stepping shows each warp's state and each scheduler's pick: ${flags}`, () =>
    withPage(`run ${flags}`, async (page) => {
      const warps = warpsOf(flags);
      const names = await stateNames(page);
      await goToCycle(page, first);
      let issues = 0;
      for (let cycle = first; cycle < first + 52; cycle++) {
        const states = warps.filter((warp) => spanAt(warp, cycle))
          .map((warp) => [`w${warp.slot}`, spanAt(warp, cycle).state]);
        const shown = (await cellsOf(page, '#warps tr')).map(([warp, label]) => [warp, names[label]]);
        assert.deepEqual(shown, states, `cycle ${cycle}`);
        const picks = (await page.locator('#picks b').allTextContents()).sort();
        assert.deepEqual(picks, states.filter(([, state]) => state === 'issued').map(([w]) => `picks ${w}`).sort());
        issues += picks.length;
        await page.keyboard.press('ArrowRight');
      }
      assert.ok(issues > 0);
    }));
}

test("each cycle is painted in its state's colour, close up and from afar", async () => {
  const colours = { global: '0,114,178', barrier: '204,121,167', memory_queue: '230,159,0' };
  const wide = 'programs/transpose_tiled.asm --cycles 0:4000';
  for (const [flags, margin] of [[TOY, 0], [wide, 20]]) {
    await withPage(`run ${flags}`, async (page) => {
      const probes = warpsOf(flags).flatMap(({ spans }, row) => spans
        .filter(({ state, from, to }) => state in colours && to - from > 2 * margin)
        .map(({ state, from }) => ({ row, cycle: from + margin + 0.3, colour: colours[state] })));
      const [, last] = await cyclesShown(page);
      const painted = await page.$eval('.band canvas', (canvas, [points, cycles]) => {
        const pitch = canvas.height / document.querySelectorAll('[data-slot]').length;
        const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
        pen.drawImage(canvas, 0, 0);
        return points.map(({ row, cycle }) =>
          pen.getImageData((cycle / cycles) * canvas.width, row * pitch + 1, 1, 1).data.slice(0, 3).join());
      }, [probes, last + 1]);
      assert.ok(probes.length > 4);
      assert.deepEqual(painted, probes.map(({ colour }) => colour));
    });
  }
});

test('hovering names the instruction, the lanes, the register waited for and its writer', () =>
  withPage(`run ${TOY}`, async (page) => {
    const { spans } = warpsOf(TOY)[1];
    const wait = spans.find(({ state }) => state === 'global');
    const load = spans.find(({ instruction }) => instruction?.startsWith('ld.global'));
    await page.mouse.move(...(await pointOf(page, 1, wait.from + 1)));
    const tip = await page.textContent('#tip');
    const facts = [`w1 waits for global memory · ${wait.to - wait.from} cycles from ${wait.from}`,
      `tile[j], v line ${wait.line}`,
      '0–3 (4 of 4)', `v from ${load.instruction} line ${load.line}, issued in cycle ${load.from}`];
    for (const fact of facts) assert.ok(tip.includes(fact), `${tip} lacks ${fact}`);
    await page.mouse.move(0, 0);
    assert.ok(await page.isHidden('#tip'));
  }));

test('hovering shows the lanes that a guard leaves', () => {
  const source = '.kernel k()\n.reg i: u32\n.reg p: pred\n  setp.lt.u32 p, %tid.x, 3\n  @p add.u32 i, i, 1\n  exit\n';
  const flags = `${scratchFile('guard.asm', source)} --gpu toy --block 4`;
  return withPage(`run ${flags}`, async (page) => {
    const add = warpsOf(flags)[0].spans.find(({ instruction }) => instruction?.includes('add'));
    await page.mouse.move(...(await pointOf(page, 0, add.from)));
    assert.match(await page.textContent('#tip'), /lanes0–2 \(3 of 4\)/);
  });
});

test('keys, the wheel and dragging zoom and pan', () =>
  withPage('run programs/transpose_tiled.asm --cycles 0:8000', async (page) => {
    assert.deepEqual(await cyclesShown(page), [0, 7999]);
    await goToCycle(page, 0);
    await page.keyboard.press('+');
    assert.deepEqual(await cyclesShown(page), [0, 3999]);
    await page.keyboard.press('d');
    assert.deepEqual(await cyclesShown(page), [800, 4799]);

    await page.mouse.move(...(await pointOf(page, 0, 2800)));
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -400);
    await page.keyboard.up('Control');
    await page.waitForFunction(() => !document.getElementById('range').textContent.includes(' 800 '));
    const [first, last] = await cyclesShown(page);
    assert.ok(last - first < 2000 && Math.abs((first + last) / 2 - 2800) < 10, `${first} to ${last}`);

    await page.mouse.down();
    await page.mouse.move(...(await pointOf(page, 0, 2600)));
    await page.mouse.up();
    assert.ok(Math.abs((await cyclesShown(page))[0] - first - 200) < 10);
    await page.keyboard.press('0');
    assert.deepEqual(await cyclesShown(page), [0, 7999]);
  }));

test('the cursor jumps to issues and conflicts, and plays to the end', () =>
  withPage(`run ${TOY}`, async (page, json) => {
    const issues = warpsOf(TOY).flatMap(({ spans }) => spans.filter(({ instruction }) => instruction));
    const reads = issues.filter(({ instruction }) => instruction.startsWith('ld.shared')).map(({ from }) => from);
    await page.press('#plot', 'Home');
    for (const cycle of reads.sort((a, b) => a - b)) {
      await page.keyboard.press('c');
      assert.equal(await cursorOf(page), cycle);
    }
    await page.keyboard.press('Shift+ArrowLeft');
    assert.equal(await cursorOf(page), Math.max(...issues.map(({ from }) => from).filter((at) => at < reads.at(-1))));
    await page.selectOption('#speed', '30');
    await page.click('#play');
    await page.waitForFunction(() => document.getElementById('play').textContent === 'Play');
    assert.equal(await cursorOf(page), json.cycles - 1);
  }));

test('a recording that was cut says so', () =>
  withPage(`run ${TOY} --max-events 40`, async (page, json) => {
    const [, last] = await cyclesShown(page);
    assert.ok(last < json.cycles - 1);
    assert.match(await page.textContent('.cut'), new RegExp(`cut at .*--max-events; --cycles ${last + 1}:`));
  }));
