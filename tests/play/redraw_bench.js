// How long the playground takes from a key to the frame that shows its result.
import { openFragment, settled, withApp } from './app.js';
import { closeBrowser } from './site.js';

/** Types a digit into the first line, which is a comment, so that no two sources are alike. */
async function redrawMilliseconds(page) {
  await page.locator('.cm-line').first().click();
  await page.evaluate(() => {
    globalThis.redrawn = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
      const before = document.querySelector('#warps .shown');
      const look = () => (before.matches('.shown') ? requestAnimationFrame(look)
        // A task that is set in a frame's callback runs once that frame is drawn.
        : setTimeout(() => resolve(performance.now() - timeStamp)));
      look();
    }, { once: true }));
  });
  await page.keyboard.press('1');
  return page.evaluate(() => globalThis.redrawn);
}

await withApp(async (page) => {
  await page.evaluate(() => navigator.serviceWorker.ready);
  console.log('\n| from a key to the new picture | edits | median, ms | slowest, ms |\n|---|--:|--:|--:|');
  for (const [example, edits] of Object.entries({ transpose4: 21, 'demo/row_products': 7, 'opencl/transpose': 7 })) {
    await openFragment(page, `#example/${example}`);
    const times = [];
    // The first edit may load the compiler, and is not counted.
    for (let edit = 0; edit <= edits; edit++) {
      times.push(await redrawMilliseconds(page));
      await settled(page);
    }
    const sorted = times.slice(1).sort((first, second) => first - second).map(Math.round);
    console.log(`| \`${example}\` | ${edits} | ${sorted[(edits - 1) / 2]} | ${sorted.at(-1)} |`);
  }
});
await closeBrowser();
