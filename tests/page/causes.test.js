// A finding or a wait leads to its cause, and the pictures say what they show.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { cellsOf, closeBrowser, halfwarp, pointOf, scratchFile, withPage } from './browser.js';

after(closeBrowser);

const TOY = 'programs/transpose4.asm';

test('partition camping leads to a picture of the partitions, and not to one access', () =>
  withPage('explain programs/transpose_tiled.asm -D N=512 --max-events 2000', async (page, { launches }) => {
    const { partitions } = launches[0].findings.find(({ cause }) => cause === 'partition_camping');
    await page.click('.cards li:has-text("Bank conflicts") .link');
    assert.match(await page.textContent('#access .verdict'), /16-way conflict/);
    await page.click('.cards li:has-text("Partition camping") .link');
    assert.doesNotMatch(await page.textContent('#access-body'), /transaction/);
    const drawn = await page.$$eval('.camping tr', (rows) =>
      rows.map((row) => [...row.querySelectorAll('td')].map((cell) => Number(cell.style.getPropertyValue('--use')))));
    const shares = partitions.map((lanes) => lanes.map((each) => each / lanes.reduce((a, b) => a + b)));
    assert.deepEqual(drawn, shares[0].map((_, partition) => shares.map((stretch) => stretch[partition])));
    assert.ok(shares.filter((stretch) => Math.max(...stretch) > 2 / stretch.length).length > shares.length / 2);
  }));

test('every box of a bank conflict leads to the access that has it', () =>
  withPage(`run ${TOY}`, async (page) => {
    const waits = halfwarp(`timeline ${TOY}`).timelines[0].warps.flatMap(({ slot, spans }) =>
      spans.filter(({ state }) => state === 'bank_conflict').map((span) => ({ slot, ...span })));
    assert.ok(new Set(waits.map(({ line }) => line)).size > 1); // some wait at the store, which has no conflict
    for (const { slot, from } of waits) {
      await page.mouse.click(...(await pointOf(page, slot, from)));
      assert.match(await page.textContent('#access-body'), new RegExp(`^w${slot} waits.*ld\\.shared.*4-way conflict`));
      assert.match(await page.textContent('#source .chosen'), /ld\.shared/);
    }
  }));

test('the card for the commonest wait leads to the conflict, and not to the store behind it', () => {
  const kernel = scratchFile('behind.asm', `.kernel behind()
.shared tile: u32[1024]
.reg i, v: u32
  shl.u32 i, %tid.x, 5
  ld.shared.u32 v, tile[i]
  st.shared.u32 tile[%tid.x], v
`);
  return withPage(`run ${kernel} --gpu fermi --block 32`, async (page) => {
    await page.click('#source [data-key]:has-text("st.shared")');
    await page.click('.cards li:has(.swatch.bank_conflict) .link');
    assert.match(await page.textContent('#access-body'), /^ld\.shared.*32-way conflict/);
  });
});

test('a bank picture gives the element that each lane asks for', async () => {
  await withPage(`run ${TOY}`, async (page) => {
    assert.deepEqual(await page.locator('.targets li').allTextContents(),
      ['0 tile[0]', '1 tile[4]', '2 tile[8]', '3 tile[12]']);
    assert.deepEqual(await page.$$eval('[data-index]', (cells) => cells.map((cell) => cell.dataset.index)),
      ['[0]', '[4]', '[8]', '[12]']);
  });
  const kernel = scratchFile('rows.cu', `__global__ void rows() {
  __shared__ volatile float tile[32][2];
  tile[threadIdx.x][1] = 0;
}`);
  await withPage(`run ${kernel} --gpu fermi --block 32`, async (page) => {
    assert.match(await page.textContent('#access .verdict'), /: 2-way conflict/);
    assert.match(await page.locator('.targets li').nth(17).textContent(), /^17 .*tile\[17\]\[1\]$/);
  });
});

test('a tie in occupancy marks each limit', () =>
  withPage('run programs/vector_add.asm --gpu gt200 --block 128', async (page) => {
    assert.deepEqual((await cellsOf(page, '#occupancy .chosen')).map(([name]) => name), ['blocks', 'warps']);
    assert.match(await page.textContent('#occupancy .verdict'), /limited by blocks and warps/);
  }));

test('the legend names empty slots, when there are some', async () => {
  await withPage(`run ${TOY}`, async (page) => assert.doesNotMatch(await page.textContent('#legend'), /empty/));
  await withPage(`run ${TOY} --grid 2`, async (page) => assert.match(await page.textContent('#legend'), /empty slot/));
});
