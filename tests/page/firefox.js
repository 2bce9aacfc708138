// One pass in Firefox, over what differs most between browsers: keys, the wheel, storage, canvas and SVG.
// Playwright cannot drive a Firefox that is not its own, so this uses Puppeteer.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import puppeteer from 'puppeteer-core';
import { nextFrame, numbersIn, writePage } from './browser.js';
import { OVERRUN, RACE } from './kernels.js';

const firefox = await puppeteer.launch({
  browser: 'firefox',
  executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
  defaultViewport: { width: 1366, height: 768 },
});
after(() => firefox.close());

const page = await firefox.newPage();
const errors = [];
page.on('pageerror', (error) => errors.push(error.message));

const textOf = (selector) => page.$eval(selector, (node) => node.textContent);
const cursor = async () => numbersIn(await textOf('#cycle-title'))[0];

function inFirefox(name, command, use) {
  test(`Firefox: ${name}`, async () => {
    await page.goto(writePage(command).url);
    await nextFrame(page);
    await use();
    assert.deepEqual(errors.splice(0), []);
  });
}

inFirefox('a race is an error', `run ${RACE} --check`, async () => {
  assert.match(await textOf('#errors'), /race on tile/);
  assert.match(await textOf('#figures'), /FAILED its checks/);
});

inFirefox('a fault opens on its warp and its lanes', `run ${OVERRUN}`, async () => {
  assert.match(await textOf('#warp'), /warp 3 of block 5, lane 16/);
  assert.equal(await textOf('#access .verdict'), 'Lanes 16–31 fault.');
});

inFirefox('keys work after a click, and the theme is kept', 'compare programs/transpose4.asm --scheduler lrr,gto',
  async () => {
    const clicks = [() => page.click('#runs [type=radio]'), () => page.focus('#speed'),
      () => page.click('#cycle-field'), () => page.click('#timeline [data-does=enlarge]')];
    for (const click of clicks) {
      await click();
      const before = await cursor();
      await page.keyboard.press('ArrowRight');
      assert.equal(await cursor(), before + 1);
    }
    assert.match(await textOf('#runs .chosen'), /^lrr/);
    assert.equal(await page.$eval('#speed', (menu) => menu.value), '4');
    assert.equal((await page.$$('.large .picks .reason')).length, 2);
    const colours = await page.$eval('.band canvas', (canvas) =>
      new Set(new Uint32Array(canvas.getContext('2d').getImageData(0, 2, canvas.width, 1).data.buffer)).size);
    assert.ok(colours > 5);

    for (const key of 'rr') await page.keyboard.press(key);
    await page.mouse.click(600, 400);
    await page.mouse.wheel({ deltaY: 200 });
    await page.waitForFunction(() => document.getElementById('timeline').scrollTop > 0);

    const theme = () => page.$eval('html', (root) => root.dataset.theme);
    const first = await theme();
    await page.keyboard.press('t');
    await page.reload();
    assert.notEqual(await theme(), first);
  });

inFirefox('divergence leads to the lanes and the stack', 'run programs/divergence.asm --gpu toy -D THREADS=4',
  async () => {
    await page.click('.cards li:last-child .link');
    await page.click('#lanes [data-as=ArrowRight]');
    assert.deepEqual(await page.$$eval('#stack .mask', (all) => all.map((mask) => mask.textContent)),
      ['0101', '1010', '1111']);
    assert.ok(await page.$eval('#lanes .chosen .running', (cells) => cells.getBBox().height > 0));
  });

inFirefox('a sweep is drawn, and its menu works', 'sweep programs/transpose4.asm --scheduler lrr,gto --vary PAD=0,1',
  async () => {
    await page.select('#metric', 'warp_instructions');
    const places = await page.$$eval('#plot .mark', (all) => all.map((mark) => mark.getAttribute('transform')));
    assert.equal(new Set(places).size, 4);
  });
