// The page's numbers against the JSON of the same run.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { cellsOf, closeBrowser, halfwarp, numbersIn, pointOf, scratchFile, stateNames, withPage } from './browser.js';

after(closeBrowser);

const sum = (values) => values.reduce((total, value) => total + value, 0);
const ofKinds = (space, key) => sum(['loads', 'stores', 'atomics'].map((kind) => space[kind][key]));
const firstNumber = (text) => numbersIn(text)[0] ?? 0;
const clickLine = (page, text) => page.locator('#source [data-key]', { hasText: text }).first().click();

for (const flags of ['transpose_tiled.asm', 'cuda/reduction.cu --kernel strided --gpu hopper']) {
  test(`the figures, lines, occupancy and chip are those of the JSON: ${flags}`, () =>
    withPage(`run programs/${flags}`, async (page, { gpu, launches: [launch] }) => {
      assert.equal(firstNumber(await page.textContent('#figures')), launch.cycles);
      const shown = (await page.$$eval('#source [data-key]', (rows) =>
        rows.map(({ cells }) => [cells[0].textContent, cells[2].title, cells[4].title, cells[5].title])))
        .map((texts) => texts.map(firstNumber));
      const lines = launch.lines.map(({ line, warp_cycles: states, shared, global }) =>
        [line, sum(Object.values(states)), ofKinds(shared, 'passes'), ofKinds(global, 'transactions')]);
      assert.deepEqual(shown.filter(([, cycles]) => cycles > 0).sort(), lines.sort());

      const names = await stateNames(page);
      const states = (await cellsOf(page, '#states-body tr'))
        .map(([name, n]) => [names[name], firstNumber(n)]);
      assert.deepEqual(states.sort(), Object.entries(launch.warp_cycles).filter(([, cycles]) => cycles > 0).sort());

      const { limiter, resources, blocks_per_sm: blocks } = launch.occupancy;
      const [[name, ...limit]] = await cellsOf(page, '#occupancy .chosen');
      assert.ok(name.startsWith(limiter));
      assert.deepEqual(limit.map(firstNumber), [resources[limiter].per_block, resources[limiter].capacity, blocks, 0]);

      const { totals } = halfwarp(`gpus ${gpu}`);
      assert.equal(await page.locator('.tpc').count(), totals.clusters);
      const sms = await page.$$eval('.sm', (all) => all.map((sm) => sm.title));
      assert.equal(sms.length, totals.sms);
      assert.equal(sum(sms.map((title) => numbersIn(title)[2])), launch.warp_instructions);
      const busy = `SP: ${Math.round(100 * launch.unit_use.sp)}% busy`;
      assert.equal(await page.locator(`.boxes [title="${busy}"]`).count(), totals.sps / totals.sms);
    }));
}

test('a clicked line shows its instructions, and its lanes against the banks or the segments', () =>
  withPage('run programs/transpose_tiled.asm', async (page) => {
    await clickLine(page, 'ld.shared');
    assert.match(await page.textContent('#isa .chosen'), /ld\.shared/);
    const addresses = async () => (await page.locator('.addresses li').allTextContents()).map((li) => numbersIn(li)[1]);
    const banks = halfwarp(`banks --addresses=${await addresses()}`);
    assert.ok(banks.passes > banks.ideal_passes);
    assert.deepEqual(numbersIn(await page.textContent('#access .verdict')),
      [banks.passes, banks.ideal_passes, banks.passes / banks.ideal_passes, banks.conflict_cycles]);
    const drawn = (await cellsOf(page, '.grid tbody tr'))
      .map(([, ...cells]) => cells.flatMap((lane, bank) => (lane === '' ? [] : [[Number(lane), bank]])));
    assert.deepEqual(drawn, banks.served.map((pass) => pass.map(({ lane, bank }) => [lane, bank])));

    await clickLine(page, 'st.global');
    const global = halfwarp(`coalesce --store --addresses=${await addresses()}`);
    assert.deepEqual(numbersIn(await page.textContent('#access .verdict')).slice(0, 3),
      [global.transactions.length, global.bytes_moved, global.bytes_used]);
    assert.deepEqual(await page.$$eval('.grid tbody th', (all) => all.map((th) => `${th.textContent} ${th.title}`)),
      global.transactions.map(({ address, bytes }) => `${bytes} B at address ${address}`));
  }));

test('a clicked issue shows its own access, and the keyboard alone reaches a line', () =>
  withPage('run programs/transpose4.asm', async (page) => {
    const { spans } = halfwarp('timeline programs/transpose4.asm').timelines[0].warps[2];
    const read = spans.find(({ instruction }) => instruction?.startsWith('ld.shared'));
    await page.mouse.click(...(await pointOf(page, 2, read.from)));
    assert.deepEqual(await page.locator('.addresses li').allTextContents(), ['0: 8', '1: 24', '2: 40', '3: 56']);
    assert.equal(firstNumber(await page.textContent('#source .chosen th')), read.line);

    for (let i = 0; i < 30 && (await page.locator('#source :focus').count()) === 0; i++)
      await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    assert.match(await page.textContent('#access-body'), /^st\.global/);
  }));

test("explain's findings are on the page, in order, and lead to their lines", () =>
  withPage('explain programs/shared_stride8.yaml', async (page, { launches: [{ findings }] }) => {
    const worth = findings.filter((finding) => finding.worth_fixing);
    assert.deepEqual(await page.locator('.ranked b').allTextContents(),
      worth.map(({ title }, i) => `${i + 1}. ${title}`));
    assert.deepEqual(numbersIn(await page.textContent('.gain')),
      [Number(worth[0].speed_up.toFixed(2)), worth[0].cycles_without]);
    await clickLine(page, 'exit');
    await page.click('.ranked .link');
    assert.equal(firstNumber(await page.textContent('#source .chosen th')), worth[0].where.line);
    assert.equal(firstNumber(await page.textContent('#access .verdict')), worth[0].access.passes);
  }));

test('the roofline has the figures of the JSON, and a point for each run that leads to it', () =>
  withPage('compare programs/matmul_tiled.asm --vary N=32,64', async (page, { runs }) => {
    const intensity = async () => numbersIn(await page.textContent('#roofline .verdict')).at(-1);
    const wanted = runs.map(({ launches: [{ flops }] }) => Number(flops.per_byte.toPrecision(3)));
    assert.equal(await intensity(), wanted[0]);
    await page.click('#roofline circle:not(.chosen)');
    assert.equal(await intensity(), wanted[1]);
    assert.match(await page.textContent('#occupancy'),
      new RegExp(`${Math.round(100 * runs[1].launches[0].occupancy.achieved)}% achieved`));
  }));

test('compared runs are side by side, and one that does not fit keeps its row', () =>
  withPage('compare programs/transpose4.asm --gpu gt200,fermi --scheduler lrr,gto --regs 99', async (page, all) => {
    const rows = await cellsOf(page, '#runs tbody tr');
    assert.deepEqual(rows.map(([name]) => name), ['gt200, lrr', 'gt200, gto', 'fermi, lrr', 'fermi, gto']);
    assert.deepEqual(rows.map(([, cell]) => firstNumber(cell) || cell),
      all.runs.map((run) => run.cycles ?? 'refused'));
    assert.equal(await page.locator('.band').count(), 2);
    await page.getByRole('radio', { name: 'gt200, gto' }).check();
    assert.equal(firstNumber(await page.textContent('#figures')), all.runs[1].cycles);
    await page.getByRole('checkbox').first().uncheck();
    assert.match(await page.textContent('#bands'), /^gt200, gto/);
  }));

test("a run's speed leaves out the launch overhead", () =>
  withPage('compare programs/divergence.asm --gpu fermi --vary GROUP=1,32', async (page, { runs: [slow, fast] }) =>
    assert.equal((await cellsOf(page, '#runs tbody tr'))[1][3], `${(slow.cycles / fast.cycles).toFixed(2)}×`)));

test('camping shows as one busy partition at a time, and diagonal blocks spread out', async () => {
  const shares = [];
  for (const kernel of ['tiled', 'diagonal']) {
    await withPage(`run programs/transpose_${kernel}.asm -D N=512`, async (page) => {
      const { runs: [{ views: [{ recording }] }] } = JSON.parse(await page.textContent('#data'));
      const { lanes } = recording.partitions;
      assert.equal(sum(lanes.flat()), 2 * 512 * 512);
      shares.push(sum(lanes.map((counts) => Math.max(...counts))) / sum(lanes.flat()));
    });
  }
  assert.ok(shares[0] > 1.2 * shares[1], `${shares}`);
});

test('a fault, a hang and a wrong result get a page with the error on top', async () => {
  const runs = { fault: '--block 4,5', timeout: '--max-cycles 20', mismatch: '--expect out=zeros:f32:4x4' };
  for (const [status, flags] of Object.entries(runs)) {
    await withPage(`explain programs/transpose4.asm ${flags}`, async (page, json) => {
      assert.equal(json.status, status);
      assert.equal(await page.textContent('#errors pre'), json.error);
      assert.equal(await page.textContent('#findings'), '');
      assert.ok((await page.locator('#warps tr').count()) >= 4);
    });
  }
});

test('a functional run has its counts and no timeline; a page of refusals has only them', async () => {
  await withPage('run programs/transpose4.asm --functional', async (page) => {
    assert.ok(await page.isHidden('#timeline'));
    assert.match(await page.textContent('#access .verdict'), /^4 passes, 1 if ideal: 4-way conflict/);
  });
  await withPage('compare programs/transpose4.asm --block 999', async (page, json) => {
    assert.equal(await page.textContent('#errors pre'), json.error);
    assert.ok(await page.isHidden('#panels'));
  });
});

test('source text and names stay text', () => {
  const comment = '</script><!-- <script><b id="made">&amp; {{data}} "\\ é';
  const file = scratchFile('<i id=made>.asm', `.kernel k()\n  exit ; ${comment}\n`);
  return withPage(['compare', file, 'programs/transpose4.asm', '--block', '4'], async (page) => {
    assert.equal(await page.textContent('#source [data-key] .text'), `  exit ; ${comment}`);
    assert.equal(await page.textContent('#runs label'), '<i id=made>');
    assert.equal(await page.locator('#made').count(), 0);
  });
});

test('the theme follows the system and the T key, and nothing overflows a small projector', () =>
  withPage('explain programs/cuda/transpose.yaml --gpu hopper', async (page) => {
    const brightness = async () => numbersIn(await page.$eval('body', (b) => getComputedStyle(b).backgroundColor))[0];
    assert.ok((await brightness()) < 50);
    await page.keyboard.press('t');
    assert.ok((await brightness()) > 200);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }, { colorScheme: 'dark', viewport: { width: 1024, height: 768 } }));
