// A message across the top of the window, which stays until it is dismissed.
import { byId, element, fill } from '../dom.js';
import { Refusal } from './work/project.js';

/** @param {string} text @param {'bad' | 'plain'} tone */
export function notify(text, tone = 'bad') {
  const place = byId('notice');
  fill(place, element(`p.${tone}`, {}, element('span', {}, text),
    element('button', { click: () => fill(place) }, 'Dismiss')));
}

export const clearNotice = () => fill(byId('notice'));

/** Shows a Refusal. Anything else is a fault of ours, and is thrown on. @param {unknown} error */
export function notifyOf(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message);
}
