// The form as a launch file, so that it means exactly what a launch file means, and can become one.
import { FORM_FILE } from './commands.js';
/** @import { Field } from './guesses.js' */

/** The user never sees that file, so a place in it would only puzzle. @param {string} message */
export const withoutFormFile = (message) => message.replace(new RegExp(`\\${FORM_FILE}(:\\d+)*`, 'g'), 'the launch');

/** @param {string} text */
const asScalar = (text) => (/^[\w(][\w .,:*/+()|-]*$/.test(text) && !/: |:$/.test(text) ? text : JSON.stringify(text));

/** A list or a file of numbers has no type of its own, so it gets its parameter's. @param {Field} field */
function valueOf({ key, value, type }) {
  const text = value.trim();
  if (type && text.startsWith('[')) return `{values: ${text}, type: ${type}}`;
  if (type && /^[^:]*\.(csv|tsv|txt)$/i.test(text)) return asScalar(`${type}:${text}`);
  return /^[[{]/.test(text) && (type || key.startsWith('symbol ')) ? text : asScalar(text);
}

/**
 * Returns the file's text, and for each of its lines the key of the field that it came from.
 * @param {string} program @param {string} kernel @param {Field[]} fields
 */
export function formFileOf(program, kernel, fields) {
  /** @type {[string, string][]} */
  const lines = [];
  const add = (/** @type {string} */ text, key = '') => lines.push([text, key]);
  const parameters = fields.filter(({ key }) => key.startsWith('arg '));
  const buffers = parameters.filter(({ type }) => type);
  const symbols = fields.filter(({ key }) => key.startsWith('symbol '));
  // A buffer has its parameter's name, unless the constant has taken that.
  const nameOf = (/** @type {Field} */ { label }) => (label === 'size' ? 'size_buffer' : label);
  const [size, ...sizes] = fields.filter(({ key }) => !key.includes(' '));

  add(`program: ${asScalar(program)}`);
  add('constants:');
  add(`  size: ${valueOf(size)}`, size.key);
  if (buffers.length > 0) add('buffers:');
  for (const field of buffers) add(`  ${nameOf(field)}: ${valueOf(field)}`, field.key);
  if (symbols.length > 0) add('symbols:');
  for (const field of symbols) add(`  ${asScalar(field.label)}: ${valueOf(field)}`, field.key);
  add('launches:');
  add(`  - kernel: ${asScalar(kernel)}`, 'kernel');
  for (const field of sizes) add(`    ${field.key}: ${valueOf(field)}`, field.key);
  if (parameters.length > 0) add('    args:');
  for (const field of parameters)
    add(`      ${field.label}: ${field.type ? nameOf(field) : valueOf(field)}`, field.key);
  const outputs = buffers.filter(({ isOutput }) => isOutput);
  if (outputs.length > 0) add(`print: [${outputs.map(nameOf).join(', ')}]`);
  return { text: lines.map(([text]) => `${text}\n`).join(''), keys: lines.map(([, key]) => key) };
}
