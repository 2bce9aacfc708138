// The dialog that makes a link.
import { element, fill } from '../../dom.js';
import { plural } from '../../format.js';
import { codeField, showDialog, valueOf } from '../controls.js';
import { change, work } from '../work/current.js';
import { fragmentOf } from '../work/link.js';
import { titleField } from './gallery.js';
import { outcomes } from './runner.js';

const LONGEST_FOR_MAIL = 8000;

export function showSharing() {
  const link = codeField({ id: 'link', readonly: true, 'aria-label': 'The link', focus: () => link.select() });
  const status = element('p.dim', { role: 'status' });
  const makeLink = async () => {
    try {
      link.value = new URL(`#${await fragmentOf(work)}`, location.href).href;
      fill(status, `${plural(link.value.length, 'character')}.`, link.value.length > LONGEST_FOR_MAIL
        && ' Some mail and chat programs cut a link as long as this, so put it on a page or in a file.');
    } catch (error) {
      link.value = '';
      fill(status, element('b.bad', {}, /** @type {Error} */ (error).message));
    }
  };
  const copy = async () => {
    await makeLink();
    if (link.value === '') return;
    link.focus();
    try {
      await navigator.clipboard.writeText(link.value);
      fill(status, element('b.good', {}, 'Copied.'));
    } catch {
      fill(status, 'This browser does not let the page copy. The link is selected, so press Ctrl+C.');
    }
  };
  const hasSecrets = outcomes().compiled?.chosenCase !== undefined || work.project.files.some((file) => file.hidden);
  showDialog('', 'Share',
    element('p', {}, 'The link holds the files, your choices and the pinned run. Nothing is sent to a server.'),
    element('div', { change: makeLink }, titleField(),
      element('label.titled', {}, 'A task or a question, to show above the editor',
        element('textarea', { rows: 4, change: (event) => change({ note: valueOf(event) }) }, work.project.note))),
    hasSecrets && element('p.bad', {}, 'Whoever has the link can read all of it, hidden files and hidden cases too. '
      + 'Use it for practice, and mark the real thing with "halfwarp grade".'),
    element('div.toolbar', {}, link, element('button.primary', { click: copy }, 'Copy')),
    status);
  makeLink();
}
