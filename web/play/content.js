// What the site's build made of the repository's examples and documents. Each is fetched once, when first needed.
import { Refusal } from './work/project.js';
/** @import { Examples } from './work/examples.js' */

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @param {string} name */
function content(name) {
  if (!fetched.has(name)) {
    const address = new URL(`content/${name}.json`, import.meta.url);
    fetched.set(name, fetch(address).then((reply) => reply.json()).catch(() => {
      fetched.delete(name);
      throw new Refusal('A part of the playground could not be fetched. Check your connection, and reload the page.');
    }));
  }
  return /** @type {Promise<any>} */ (fetched.get(name));
}

/** @returns {Promise<Examples>} */
export const loadExamples = () => content('examples');

/** The documents, and the files that they link to, by path. @returns {Promise<Record<string, string>>} */
export const loadDocuments = () => content('documents');
