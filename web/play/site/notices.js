// Gathers the licences of all that the site bundles.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @param {string[]} path */
const textAt = (...path) => readFileSync(join(...path), 'utf8').trim();

/** @param {string} title @param {string} text */
const section = (title, text) => `${'='.repeat(80)}\n${title}\n${'='.repeat(80)}\n\n${text}\n`;

/** @param {string} folder */
function ofPackage(folder) {
  const { name, version } = JSON.parse(textAt(folder, 'package.json'));
  const licences = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  if (licences.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  return section(`${name} ${version}`, licences.map((file) => textAt(folder, file)).join('\n\n'));
}

/** Its package has no licence file. Its parts have the same licences as their namesakes in Emscripten.
 * @param {string} folder */
function ofCompiler(folder) {
  const { name, version, author, license } = JSON.parse(textAt(folder, 'package.json'));
  return section(`Clang and LLVM, from ${name} ${version}`, [
    `The package is by ${author}.`,
    `Its package.json names the ${license} licence, and its README the Apache License 2.0.`,
    'Clang, LLVM and their headers are under the Apache License 2.0 with LLVM Exceptions: see libcxx below.',
    'Its C library is wasi-libc, which is offered under the same licence and derives from musl: see musl below.',
  ].join('\n'));
}

/** @param {string} sources @param {string} engineFolder @param {string[]} inputs the paths of the bundled scripts */
export function notices(sources, engineFolder, inputs) {
  const packages = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const folder = join(engineFolder, 'libraries/notices');
  const libraries = readdirSync(folder).map((name) => section(name, textAt(folder, name)));
  // Debian's notices refer to licences that it keeps in one place.
  const common = new Set(libraries.join().match(/\/usr\/share\/common-licenses\/[\w.-]*\w/g));
  return [
    'The halfwarp playground bundles the following software.\n',
    ofCompiler(join(sources, 'node_modules/@yowasp/clang')),
    ...libraries,
    ...[...common].map((path) => section(path, textAt(path))),
    ...[...packages].sort().map((path) => ofPackage(join(sources, path))),
  ].join('\n');
}
