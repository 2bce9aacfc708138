// The projects that this browser keeps. Each has a key of its own, so that tabs which work on different projects
// never write over each other.
import { FORMAT, readState } from './project.js';
/** @import { State } from './project.js' */

/** @typedef {{id: string, saved: number, state: State}} Shelved */

const PREFIX = 'halfwarp.work.';
const RESUME = 'halfwarp.resume';

/** What this tab last read or wrote under each key. @type {Map<string, string>} */
const lastSeen = new Map();

/** A browser may forbid storage altogether; `shelve` tells the user so. @param {() => string | null} read */
function orNothing(read) {
  try {
    return read();
  } catch {
    return null;
  }
}

/** What cannot be read is left as it is, since a later version may have written it. @param {string} id */
function read(id) {
  try {
    const text = localStorage.getItem(PREFIX + id) ?? '';
    const stored = JSON.parse(text);
    return stored.format <= FORMAT ? { id, saved: Number(stored.saved), state: readState(stored), text } : null;
  } catch {
    return null;
  }
}

/** The latest comes first. @returns {Shelved[]} */
export function shelved() {
  const keys = orNothing(() => Object.keys(localStorage).join('\n'))?.split('\n') ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).flatMap((key) => read(key.slice(PREFIX.length)) ?? [])
    .sort((first, second) => second.saved - first.saved);
}

/** @param {string} id */
export function takeDown(id) {
  const found = read(id);
  if (found) lastSeen.set(id, found.text);
  return found?.state;
}

/**
 * Returns the id that the state now has. That is a new one if another tab has changed the same project meanwhile.
 * Throws if the storage is full or forbidden.
 * @param {string} id "" for a new project @param {State} state
 */
export function shelve(id, { project, pinned }) {
  if (localStorage.getItem(PREFIX + id) !== lastSeen.get(id)) id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const text = JSON.stringify({ format: FORMAT, saved: Date.now(), project, pinned });
  localStorage.setItem(PREFIX + id, text);
  lastSeen.set(id, text);
  return id;
}

/** @param {string} id */
export const discard = (id) => localStorage.removeItem(PREFIX + id);

/** A reload goes on with this tab's project, and a new tab with the latest of any tab. */
export const whereToResume = () => orNothing(() => sessionStorage.getItem(RESUME) ?? localStorage.getItem(RESUME));

/** @param {string} place a project's id, or an example's path */
export function resumeAt(place) {
  orNothing(() => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(RESUME, place);
    return place;
  });
}
