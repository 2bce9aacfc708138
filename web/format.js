// Numbers and sets as text.

const WITH_COMMAS = new Intl.NumberFormat('en-US');

/** @param {number} value */
export const commas = (value) => WITH_COMMAS.format(value);

const ROUNDED = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** "175M" where there is no room for more. @param {number} value */
export const brief = (value) => (value < 100_000 ? commas(value) : ROUNDED.format(value));

/** @param {number} share */
export const percent = (share) => (share > 0 && share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`);

/** @param {number} part @param {number} whole */
export const ratio = (part, whole) => (whole === 0 ? 0 : part / whole);

/** @param {number} actual @param {number} ideal */
export const excess = (actual, ideal) => (ideal === 0 ? '–' : `${(actual / ideal).toFixed(1)}×`);

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${commas(count)} ${noun}${count === 1 ? '' : noun.endsWith('s') ? 'es' : 's'}`;

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** 0 to count - 1. @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** @param {number} mask */
export const lanesIn = (mask) => upTo(32).filter((lane) => (mask >>> lane) & 1);

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf('/') + 1);

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1e-6) return `${(seconds * 1e9).toFixed(0)} ns`;
  return seconds < 1e-3 ? `${(seconds * 1e6).toFixed(2)} µs` : `${(seconds * 1e3).toFixed(2)} ms`;
}

const THREE_DIGITS = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

/** @param {number} value */
export const threeDigits = (value) => (value >= 100 ? commas(Math.round(value)) : THREE_DIGITS.format(value));

/** "1.5 µJ". @param {number} value @param {string} unit */
export function withPrefix(value, unit) {
  const thousandths = value === 0 ? 0 : clamp(-Math.floor(Math.log10(value) / 3), 0, 4);
  return `${threeDigits(value * 1000 ** thousandths)} ${['', 'm', 'µ', 'n', 'p'][thousandths]}${unit}`;
}

/** "622 GFLOP/s". @param {number} perSecond */
export function flopRate(perSecond) {
  const thousands = clamp(Math.floor(Math.log10(perSecond) / 3), 0, 4);
  return `${threeDigits(perSecond / 1000 ** thousands)} ${['', 'k', 'M', 'G', 'T'][thousands]}FLOP/s`;
}

/** "0–3, 8". @param {number[]} sorted */
export function ranges(sorted) {
  const starts = sorted.filter((value, i) => sorted[i - 1] !== value - 1);
  const ends = sorted.filter((value, i) => sorted[i + 1] !== value + 1);
  return starts.map((start, i) => (start === ends[i] ? `${start}` : `${start}–${ends[i]}`)).join(', ') || 'none';
}
