// Fetches the site's large parts. They are gzipped, since not every host compresses, and named after their contents.
import parts from 'built:parts';

/** @typedef {{file: string, bytes: number}} Part */
/**
 * @typedef {object} Parts
 * @property {Part} engine
 * @property {Part[]} compiler clang itself, and then the archives of its headers
 * @property {string} compilerVersion
 * @property {Record<string, Part>} compiled the examples, by the names that the engine gives them
 */
/** @typedef {(bytes: number) => void} OnBytes */

// Scripts lie in one folder below the top of the site.
export const SITE = new URL('..', import.meta.url);

/** @param {Response} reply @param {OnBytes} onBytes */
async function counted(reply, onBytes) {
  const counter = new TransformStream({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(reply.body?.pipeThrough(counter)).blob();
}

/** @param {Part} part @param {OnBytes} onBytes */
async function download(part, onBytes) {
  const reply = await fetch(new URL(part.file, SITE));
  const packed = await counted(reply, onBytes);
  if (!reply.ok || packed.size !== part.bytes) throw new Error(`${part.file} is missing or damaged`);
  return packed;
}

/** @param {Blob} packed */
export const unpacked = (packed) => new Response(packed.stream().pipeThrough(new DecompressionStream('gzip')), {
  headers: { 'content-type': 'application/wasm' }, // which compileStreaming demands, and nothing else reads
});

/** @param {Part} part @param {OnBytes} onBytes */
export const fetchPart = async (part, onBytes = () => {}) => unpacked(await download(part, onBytes));

/**
 * The compiler's parts, still packed. They are stored apart from the rest of the site, so that they outlast a new
 * deployment. A browser may refuse to store anything, and they are then fetched on each visit.
 * @param {OnBytes} onBytes
 */
export async function fetchCompiler(onBytes) {
  const store = await globalThis.caches?.open(`halfwarp compiler ${SITE}`).catch(() => undefined);
  const addresses = parts.compiler.map(({ file }) => new URL(file, SITE).href);
  const all = await Promise.all(parts.compiler.map(async (part, index) => {
    const stored = await store?.match(addresses[index]);
    if (stored) return counted(stored, onBytes);
    const packed = await download(part, onBytes);
    await store?.put(addresses[index], new Response(packed)).catch(() => {});
    return packed;
  }));
  for (const request of (await store?.keys()) ?? []) {
    if (!addresses.includes(request.url)) await store?.delete(request);
  }
  return all;
}
