// A run that went wrong says so, and opens where it did.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test, { after } from 'node:test';
import { closeBrowser, cursorOf, cyclesShown, numbersIn, runHalfwarp, scratchFile, withPage } from './browser.js';
import { OVERRUN, RACE } from './kernels.js';

after(closeBrowser);

const chosenLine = async (page) => numbersIn(await page.textContent('#source .chosen th'))[0];
const smShown = async (page) => numbersIn(await page.textContent('#range'))[0];

for (const command of ['run', 'explain']) {
  test(`${command} --check shows a race, and not "correct"`, () =>
    withPage(`${command} ${RACE} --check`, async (page, { status, defects: [race] }) => {
      assert.equal(status, 'check');
      assert.doesNotMatch(await page.textContent('#figures'), /correct/);
      assert.equal(await page.locator('.good').count(), 0);
      assert.ok((await page.textContent('#errors')).includes(race.message));
      assert.equal(await page.textContent('#findings'), '');
      for (const [i, { line, thread }] of race.places.entries()) {
        await page.locator('#errors .link').nth(i).click();
        assert.equal(await chosenLine(page), line);
        assert.match(await page.textContent('#warp'), new RegExp(`warp ${Math.floor(thread[0] / 4)} of block 0`));
      }
    }));
}

test('compare shows a race that the checks of a launch file find', () => {
  const file = scratchFile('checked.yaml', `program: racy.asm
gpu: toy
check: true
buffers: {out: zeros:u32:8}
launches: [{grid: 1, block: 8}]
expect: {out: ones:u32:8}
`);
  return withPage(`compare ${file} --scheduler lrr,gto`, async (page, { status }) => {
    assert.equal(status, 'check');
    assert.equal(await page.locator('#errors .defect').count(), 2);
    assert.equal(await page.locator('.good').count(), 0);
  });
});

test('the same kernel is correct if nobody asks for the checks', () =>
  withPage(`run ${RACE}`, async (page) => {
    assert.equal(await page.textContent('#figures .good'), 'correct');
    assert.equal(await page.textContent('#errors'), '');
  }));

test('a page that is left in place is announced, and one that is written is not', () => {
  const old = scratchFile('old.html', 'an earlier run');
  for (const command of ['run', 'explain', 'compare']) {
    const { messages } = runHalfwarp(`${command} ${scratchFile('broken.asm', 'nonsense')} --html ${old}`);
    assert.ok(messages.includes(`${old} was not written, and still shows an earlier run`), messages);
  }
  assert.doesNotMatch(runHalfwarp(`explain ${RACE} --check --html ${old}`).messages, /not written/);
  assert.match(readFileSync(old, 'utf8'), /race on tile/);
});

async function assertOpensOnOverrun(page, { block, warp, lane }) {
  assert.deepEqual([block, warp, lane], [[5, 0, 0], 3, 16]);
  assert.notEqual(await smShown(page), 0);
  assert.equal(await cursorOf(page), (await cyclesShown(page))[1]);
  assert.match(await page.textContent('#warps .chosen'), /stops the run.*st\.global/);
  assert.match(await page.textContent('#warp'), /warp 3 of block 5, lane 16/);
  assert.match(await page.textContent('#isa [aria-current=true]'), /st\.global/);
  assert.equal(await page.textContent('#access .verdict'), 'Lanes 16–31 fault.');
  assert.match(await page.locator('.targets .bad').first().textContent(), /^16 .*\[752\]$/);
}

for (const [command, isServed] of [['run'], ['run', true], ['explain'], ['run --check'], ['compare']]) {
  test(`${command} opens on the faulting warp, instruction and access${isServed ? ', from a server' : ''}`, () =>
    withPage(`${command} ${OVERRUN}`, async (page, { thread = { block: [5, 0, 0], warp: 3, lane: 16 } }) => {
      await assertOpensOnOverrun(page, thread);
      assert.equal(await chosenLine(page), 15);
      await page.keyboard.press('Shift+ArrowLeft');
      assert.doesNotMatch(await page.textContent('#access-body'), /fault/);
      await page.click('#errors .link');
      await assertOpensOnOverrun(page, thread);
    }, { isServed }));
}

test('a fault that comes after the cap on events is recorded up to its cycle', () =>
  withPage(`run ${OVERRUN} -D TRIPS=60 --max-events 2000`, async (page, { thread }) => {
    await assertOpensOnOverrun(page, thread);
    assert.ok((await cyclesShown(page))[0] > 1000);
  }));

test('a recording that the user has chosen is kept, and blames none of its warps', () =>
  withPage(`run ${OVERRUN} --sm 0`, async (page) => {
    assert.equal(await smShown(page), 0);
    assert.match(await page.textContent('.cut'), /stopped on SM [1-9]/);
    assert.equal(await page.locator('#warps .chosen').count(), 0);
    assert.equal(await page.textContent('#access .verdict'), 'Lanes 16–31 fault.');
  }));

test("exec opens on a fault in a kernel's later launch, and shows what the checks found before it", () => {
  const program = scratchFile('later.cu', `__global__ void race(int* out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
__global__ void fill(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
int main() {
  int* out;
  cudaMalloc(&out, 752 * sizeof(int));
  race<<<1, 64>>>(out);
  fill<<<5, 128>>>(out);
  fill<<<6, 128>>>(out);
}
`);
  return withPage(`exec ${program} --gpu fermi --check`, async (page, { thread }) => {
    await assertOpensOnOverrun(page, thread);
    assert.match(await page.textContent('#runs .chosen'), /^launch 2: fill/);
    assert.match(await page.textContent('#runs tbody tr'), /^launch 0: race.*FAILED its checks/);
    assert.match(await page.textContent('#errors'), /race on .*tile/);
  });
});

test('a hang and a deadlock open on the warp that the message names', async () => {
  for (const [status, stuck] of [['timeout', 'bra stuck'], ['deadlock', 'bar 1, 96']]) {
    const kernel = scratchFile('stuck.asm', `.kernel k()
.reg p: pred
  setp.eq.u32 p, %ctaid.x, 2
  @p bra stuck
  exit
stuck:
  ${stuck}
`);
    await withPage(`run ${kernel} --gpu fermi --grid 4 --block 64 --max-cycles 5000`, async (page, json) => {
      assert.equal(json.status, status);
      assert.equal(await smShown(page), 2);
      assert.match(await page.textContent('#warp'), new RegExp(`warp ${json.thread.warp} of block 2`));
      assert.equal(await chosenLine(page), json.where.line);
    });
  }
});

test('a wrong result opens on the thread that wrote it', () =>
  withPage('run programs/transpose4.asm --expect out=zeros:f32:4x4', async (page, { checks: [check] }) =>
    assert.equal(await chosenLine(page), check.first_wrong.writer.line)));

test('a run that missed a limit has finished, and keeps its findings', async () => {
  const kernel = scratchFile('limited.asm', readFileSync(new URL('../../programs/transpose4.asm', import.meta.url)));
  scratchFile('limited.yaml', `program: limited.asm
gpu: toy
buffers: {in: iota:f32:4x4, out: zeros:f32:4x4}
launches: [{grid: 1, block: [4, 4]}]
limits: {cycles: 10, shared.conflict_cycles: 0}
`);
  for (const command of ['run', 'explain', 'compare']) {
    await withPage(`${command} ${kernel}`, async (page, { status }) => {
      assert.equal(status, 'limit');
      assert.match(await page.textContent('#errors'),
        /finished, but missed a limit.*cycles is 52.*conflict_cycles is 12/);
      assert.match(await page.textContent('#findings'), /Bank conflicts/);
    });
  }
});
