// Light or dark, and the size of the text. The reader's choices outlast a reload.
import { clamp } from './format.js';

/** If the browser forbids storage, a choice lasts as long as the page. @param {() => string | null | void} use */
function withStorage(use) {
  try {
    return use() ?? null;
  } catch {
    return null;
  }
}

/** @param {string} name */
const recall = (name) => withStorage(() => localStorage.getItem(`halfwarp.${name}`));

/** @param {string} name @param {string} value */
const remember = (name, value) => withStorage(() => localStorage.setItem(`halfwarp.${name}`, value));

export function toggleTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
  remember('theme', dataset.theme);
}

/** @param {number} factor */
export function scaleText(factor) {
  const { style } = document.documentElement;
  const scale = `${clamp(Number(style.getPropertyValue('--scale') || 1) * factor, 0.7, 2)}`;
  style.setProperty('--scale', scale);
  remember('scale', scale);
}

/** The system's theme holds until the reader chooses one. @param {() => void} onChange */
export function startTheme(onChange = () => {}) {
  const { dataset, style } = document.documentElement;
  const darkScheme = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => {
    dataset.theme = recall('theme') ?? (darkScheme.matches ? 'dark' : 'light');
    style.setProperty('--scale', `${Number(recall('scale')) || 1}`);
    onChange();
  };
  darkScheme.addEventListener('change', apply);
  // The playground and the page in its frame follow each other.
  addEventListener('storage', ({ key }) => (key === 'halfwarp.theme' || key === 'halfwarp.scale') && apply());
  apply();
}
