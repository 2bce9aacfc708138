// Measures how long the timeline takes to draw with 100,000 events: `node tests/page/frame_time.js`.
import { closeBrowser, cyclesShown, numbersIn, withPage } from './browser.js';

const FRAMES = 60;

/** Milliseconds for each frame while panning. Reading a pixel makes the browser finish its drawing. */
async function panAndTime(frames) {
  const request = window.requestAnimationFrame;
  const times = [];
  await new Promise((done) => { request(done); }); // a frame that is already due would never be timed
  for (let i = 0; i < frames; i++) {
    await new Promise((done) => {
      window.requestAnimationFrame = (draw) => request((now) => {
        const start = performance.now();
        draw(now);
        document.querySelector('.band canvas').getContext('2d').getImageData(0, 0, 1, 1);
        done(times.push(performance.now() - start));
      });
      document.getElementById('plot').dispatchEvent(new WheelEvent('wheel', { deltaX: i % 2 ? -5 : 5 }));
    });
  }
  window.requestAnimationFrame = request;
  return times.sort((a, b) => a - b);
}

await withPage('run programs/matmul_tiled.asm -D N=256 --max-events 100000', async (page) => {
  console.log(`${numbersIn(await page.textContent('.cut'))[3]} events`);
  await page.press('#plot', 'Home');
  await page.$eval('#plot', (plot) => plot.dispatchEvent(new WheelEvent('wheel', { deltaY: -5, ctrlKey: true })));
  for (let level = 0; level < 6; level++) {
    const [first, last] = await cyclesShown(page);
    const times = await page.evaluate(panAndTime, FRAMES);
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * FRAMES)].toFixed(1));
    console.log(`${last - first + 1} cycles in sight: median ${median} ms, 95th percentile ${slow} ms`);
    for (const key of ['+', '+']) await page.keyboard.press(key);
  }
});
await closeBrowser();
