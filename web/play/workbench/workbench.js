// Starts the editor, the results and all that lies round them.
import { byId, element, fill } from '../../dom.js';
import { onClick } from '../controls.js';
import { keep, onChange, work } from '../work/current.js';
import { startChoices } from './choices.js';
import { startDivider } from './divider.js';
import { startEditor } from './editor.js';
import { showFileList } from './file_list.js';
import { showGallery } from './gallery.js';
import { startLaunchForm } from './launch_form.js';
import { startOpening } from './opening.js';
import { startResults } from './results.js';
import { startRunner } from './runner.js';
import { showSaving } from './saving.js';
import { startSettings } from './settings.js';
import { showSharing } from './sharing.js';
/** @import { Examples } from '../work/examples.js' */

/** @param {import('../work/current.js').Change} change */
function showTitleAndNote(change) {
  const { title, note, program } = work.project;
  fill(byId('project-title'), title || program);
  const place = byId('note');
  if (change !== 'opened' && place.dataset.text === note) return;
  place.dataset.text = note;
  place.hidden = note.trim() === '';
  fill(place, element('p', { tabindex: 0 }, note),
    element('button.quiet', { click: () => (place.hidden = true), 'aria-label': 'Hide this note' }, '×'));
}

/** @param {Examples} examples */
export function startWorkbench(examples) {
  onChange(showTitleAndNote);
  startSettings(examples);
  startEditor();
  startLaunchForm();
  startResults();
  startRunner();
  startOpening();
  startDivider();
  // If the engine cannot start, the first run says so.
  startChoices(examples).catch(() => {});
  onClick('open-gallery', () => showGallery(examples));
  onClick('open-saving', showSaving);
  onClick('open-sharing', showSharing);
  onClick('open-file-list', showFileList);
  onClick('show-editor', () => (byId('show-editor').ariaPressed = `${byId('workbench').classList.toggle('editing')}`));
  onClick('to-playground', () => {
    keep();
    location.hash = '';
  });
  addEventListener('beforeunload', (event) => work.isUnsaved && event.preventDefault());
}
