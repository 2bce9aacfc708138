// Small kernels that go wrong in known ways, each as the words that launch it.
import { scratchFile } from './browser.js';

const RACY = scratchFile('racy.asm', `.kernel racy(out: u32*)
.shared tile: u32[8]
.reg i, v: u32
  st.shared.u32 tile[%tid.x], 1
  xor.u32 i, %tid.x, 4
  ld.shared.u32 v, tile[i]
  st.global.u32 out[%tid.x], 1
  exit
`);

/** Its result is right, but lines 4 and 6 race. */
export const RACE = `${RACY} --gpu toy --block 8 --arg zeros:u32:8 --expect out=ones:u32:8`;

// Each thread adds 1 to its own word, so a second run from the wrong memory would store somewhere else.
const OVERRUNNING = scratchFile('overrun.asm', `.kernel overrun(count, out: u32*)
.const TRIPS = 1
.reg i, v, trip: u32
.reg more: pred
  mad.u32 i, %ctaid.x, %ntid.x, %tid.x
again:
  ld.global.u32 v, count[i]
  add.u32 v, v, 1
  st.global.u32 count[i], v
  add.u32 trip, trip, 1
  setp.lt.u32 more, trip, TRIPS
  @more bra again
  add.u32 i, i, v
  sub.u32 i, i, TRIPS
  st.global.u32 out[i], v
  exit
`);

/** Lanes 16 to 31 of warp 3 of block 5 store past the end, at line 15. */
export const OVERRUN = `${OVERRUNNING} --gpu fermi --grid 6 --block 128 --arg zeros:u32:768 --arg zeros:u32:752`;
