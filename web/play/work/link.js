// A link holds the whole state in its fragment, which a browser never sends to a server: "v1." and then the state as
// JSON, compressed with zlib and written in base64url. Zlib's checksum is what finds a damaged link.
import { commas } from '../../format.js';
import { FORMAT, MOST_BYTES, Refusal, fromBase64, readState, toBase64 } from './project.js';
/** @import { State } from './project.js' */

export const LONGEST_FRAGMENT = 500_000;

/** @param {string} fragment */
export const isLink = (fragment) => /^v\d/.test(fragment);

/** @param {State} state */
export async function fragmentOf({ project, pinned }) {
  const json = new Blob([JSON.stringify({ project, pinned })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const letters = toBase64(new Uint8Array(packed)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const fragment = `v${FORMAT}.${letters}`;
  if (json.size > MOST_BYTES || fragment.length > LONGEST_FRAGMENT)
    throw new Refusal('This project is too large for a link. Save its files, and send those.');
  return fragment;
}

/** Stops at the limit, since a short link can unpack to a thousand times its size. @param {string} letters */
async function unpack(letters) {
  const packed = new Blob([fromBase64(letters.replaceAll('-', '+').replaceAll('_', '/'))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const pieces = [];
  for (let size = 0, next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MOST_BYTES) throw new Refusal(`it unpacks to more than ${commas(MOST_BYTES)} bytes, the limit`);
    pieces.push(next.value);
  }
  return JSON.parse(await new Blob(pieces).text());
}

/** Throws a Refusal that says why the link cannot be opened. @param {string} fragment @returns {Promise<State>} */
export async function stateIn(fragment) {
  try {
    if (fragment.length > LONGEST_FRAGMENT)
      throw new Refusal(`it is longer than ${commas(LONGEST_FRAGMENT)} characters, the limit`);
    // Mail wraps a long link, and leaves the sentence's punctuation on its end.
    const [, version, letters] = /^v(\d+)\.([\w-]+)[.,;:!?)\]>'"]*$/
      .exec(decodeURIComponent(fragment).replace(/\s/g, '')) ?? [];
    if (Number(version) > FORMAT)
      throw new Refusal(`it is in format ${Number(version)}, and this playground reads only up to format ${FORMAT}`);
    return readState(await unpack(letters));
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : 'it is damaged, or was cut short when it was copied';
    throw new Refusal(`This link cannot be opened: ${cause}. Your own work is as you left it.`);
  }
}
