// Which of the three parts are in sight: a document to read, and beside it the workbench, an explorer or a source file.
import { byId } from '../dom.js';

/** @param {'workbench' | 'explorer' | 'source' | null} part */
export function showPart(part) {
  for (const id of ['workbench', 'explorer', 'source']) byId(id).hidden = id !== part;
}

/** @param {'playground' | 'lessons' | 'explorers' | 'manual'} section @param {string} title */
export function showSection(section, title) {
  document.body.dataset.section = section;
  document.title = `${title} · halfwarp`;
  byId('reading').hidden = section === 'playground' || section === 'explorers';
  for (const link of byId('masthead').querySelectorAll('nav a'))
    link.ariaCurrent = link.getAttribute('data-section') === section ? 'page' : null;
}
