// The keys, the wheel and the zoom go on working whatever was clicked last.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { closeBrowser, cursorOf, cyclesShown, goToCycle, withPage } from './browser.js';

after(closeBrowser);

const TWO_RUNS = 'compare programs/transpose4.asm --scheduler lrr,gto';

test('keys step and play after a click on any control, and do not work that control', () =>
  withPage(TWO_RUNS, async (page) => {
    const clicks = {
      'a radio button': () => page.getByRole('radio').last().click(),
      'a tick box': () => page.getByRole('checkbox').first().click(),
      'the menu': async () => {
        await page.click('#speed');
        await page.keyboard.press('Enter');
      },
      '"go to"': () => page.click('#cycle-field'),
      'a number in "go to"': () => goToCycle(page, 20),
      'the full-window button': () => page.click('#timeline [data-does=enlarge]'),
    };
    const controls = () => page.evaluate(() => [document.querySelectorAll('.large').length,
      ...[...document.querySelectorAll('#runs input, #speed')].map((node) => node.checked ?? node.value)]);
    for (const [name, click] of Object.entries(clicks)) {
      for (const key of ['ArrowRight', 'ArrowDown', ' ']) {
        await page.press('#plot', 'Escape');
        await page.press('#plot', 'Home');
        for (let i = 0; i < 3; i++) await page.press('#plot', 'ArrowUp');
        await click();
        const [before, cycle] = [await controls(), await cursorOf(page)];
        const warp = await page.textContent('.slots .chosen');
        await page.keyboard.press(key);
        if (key === 'ArrowRight') assert.equal(await cursorOf(page), cycle + 1, name);
        if (key === 'ArrowDown') assert.notEqual(await page.textContent('.slots .chosen'), warp, name);
        if (key === ' ') {
          assert.equal(await page.textContent('#play'), 'Pause', name);
          await page.keyboard.press(' ');
        }
        assert.deepEqual(await controls(), before, name);
      }
    }
  }));

test('a control that was reached with Tab keeps its own keys', () =>
  withPage(TWO_RUNS, async (page) => {
    const tabTo = async (selector) => {
      for (let i = 0; i < 40 && (await page.locator(`${selector}:focus`).count()) === 0; i++)
        await page.keyboard.press('Tab');
    };
    await tabTo('[type=radio]');
    await page.keyboard.press('ArrowDown');
    assert.match(await page.textContent('#runs .chosen'), /^gto/);
    await tabTo('#speed');
    await page.keyboard.press('ArrowDown');
    assert.equal(await page.inputValue('#speed'), '30');
    await tabTo('[data-does=enlarge]');
    await page.keyboard.press(' ');
    assert.equal(await page.locator('.large').count(), 1);
  }));

test('the wheel scrolls tall rows after a click, in the page and in the full window', () =>
  withPage('run programs/transpose_tiled.asm --cycles 0:2000', async (page) => {
    await page.mouse.click(400, 250);
    for (const key of 'rr') await page.keyboard.press(key);
    await page.mouse.wheel(0, 200);
    await page.waitForFunction(() => scrollY > 0);
    await page.keyboard.press('f');
    await page.mouse.wheel(0, 200);
    await page.waitForFunction(() => document.getElementById('timeline').scrollTop > 0);
    assert.deepEqual(await cyclesShown(page), [0, 1999]);
  }));

test('+ zooms on the cursor, or on the middle if the cursor is out of sight', () =>
  withPage('run programs/transpose_tiled.asm --cycles 0:8000', async (page) => {
    const middle = async () => (await cyclesShown(page)).reduce((first, last) => (first + last) / 2);
    await goToCycle(page, 1000);
    for (const key of '+++') await page.keyboard.press(key);
    assert.ok(Math.abs((await middle()) - 1000) <= 1);
    for (const key of 'ddddd+') await page.keyboard.press(key);
    assert.ok(Math.abs((await middle()) - 2000) <= 1);
  }));

test('unticking and ticking a run keep the zoom', () =>
  withPage(TWO_RUNS, async (page) => {
    await goToCycle(page, 20);
    await page.keyboard.press('+');
    const zoomed = await cyclesShown(page);
    for (const bands of [1, 2]) {
      await page.getByRole('checkbox').last().click();
      assert.equal(await page.locator('.band').count(), bands);
      assert.deepEqual(await cyclesShown(page), zoomed);
    }
  }));

for (const [command, isServed] of [['run', false], ['run', true], ['sweep', false]]) {
  test(`the theme of ${command}'s page outlasts a reload${isServed ? ', from a server' : ''}`, () =>
    withPage(`${command} programs/transpose4.asm`, async (page) => {
      await page.getByRole('button', { name: 'Light or dark' }).click();
      await page.reload();
      assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
    }, { isServed }));
}
