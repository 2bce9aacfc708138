// The three explorers. Each control is a flag of the command that draws the picture, or a constant of its index.

/**
 * @typedef {object} Control
 * @property {string} key - a flag's name, or in capitals a constant's
 * @property {string} label
 * @property {string} usual
 * @property {string} [example] - shown while it is empty
 * @property {{least: number, most: number | ((settings: any) => number), step: number}} [slider]
 * @property {string[][]} [choices] - each a value and its label
 * @typedef {object} Kind
 * @property {string} command
 * @property {string} title
 * @property {string} question
 * @property {string} lesson
 * @property {Control[]} controls
 * @property {[label: string, values: Record<string, string>][]} tries
 */

/** @param {string} stride @returns {Control[]} */
const accessControls = (stride) => [
  { key: 'index', label: 'Index, for each lane tid', usual: 'tid * STRIDE + OFFSET' },
  { key: 'STRIDE', label: 'STRIDE', usual: stride, slider: { least: 0, most: 33, step: 1 } },
  { key: 'OFFSET', label: 'OFFSET', usual: '0', slider: { least: 0, most: 32, step: 1 } },
  { key: 'width', label: 'Element', usual: '4', choices: [['1', '1 byte, as char'], ['2', '2 bytes, as half'],
    ['4', '4 bytes, as float'], ['8', '8 bytes, as double'], ['16', '16 bytes, as float4']] },
  { key: 'store', label: 'Access', usual: '', choices: [['', 'load'], ['yes', 'store']] },
  { key: 'block', label: 'Block, for tid.x and tid.y', usual: '', example: 'such as 16, 16' },
];

/** @type {Kind[]} */
export const KINDS = [
  {
    command: 'banks',
    title: 'Banks',
    question: 'One warp reads shared memory. How many passes does it take?',
    lesson: '5-bank-conflicts',
    controls: accessControls('2'),
    tries: [
      ['A row', { STRIDE: '1' }],
      ['A column', { STRIDE: '32' }],
      ['A padded column', { STRIDE: '33' }],
      ['A swizzled column', { index: 'tid * 32 + (OFFSET ^ tid)' }],
      ['One word for all', { STRIDE: '0' }],
      ['A word for each pair', { index: 'tid / 2' }],
    ],
  },
  {
    command: 'coalesce',
    title: 'Coalescing',
    question: 'One warp reads global memory. How many bytes move?',
    lesson: '6-coalescing',
    controls: accessControls('1'),
    tries: [
      ['In order', {}],
      ['Off by one', { OFFSET: '1' }],
      ['One field of three', { STRIDE: '3' }],
      ['Backwards', { index: '31 - tid' }],
      ['A column', { STRIDE: '32' }],
    ],
  },
  {
    command: 'occupancy',
    title: 'Occupancy',
    question: 'How many blocks can one SM hold, and which resource runs out first?',
    lesson: '2-latency-hiding',
    controls: [
      { key: 'block', label: 'Threads in a block', usual: '256',
        slider: { least: 32, most: ({ limits }) => limits.threads_per_block, step: 16 } },
      { key: 'regs', label: 'Registers a thread', usual: '20',
        slider: { least: 1, most: ({ limits }) => limits.registers_per_thread, step: 1 } },
      { key: 'shared', label: 'Bytes of shared memory a block', usual: '2048',
        slider: { least: 0, most: ({ shared }) => shared.size, step: 256 } },
    ],
    tries: [
      ['A light kernel', { regs: '10', shared: '0' }],
      ['Tiny blocks', { block: '32' }],
      ['Many registers', { regs: '60' }],
      ['A large tile', { shared: '12288' }],
    ],
  },
];

/** @param {string} key */
export const isConstant = (key) => key === key.toUpperCase();

/** @param {string} key @param {Record<string, string>} values */
export const isInUse = (key, values) => !isConstant(key) || values.index.split(/\W+/).includes(key);

/** @param {Kind} kind @param {Record<string, string>} values */
export function wordsFor({ command, controls }, values) {
  const flags = controls.filter(({ key }) => values[key].trim() !== '' && isInUse(key, values)).map(({ key }) => {
    if (key === 'store') return '--store';
    return isConstant(key) ? `--define=${key}=${values[key]}` : `--${key}=${values[key]}`;
  });
  return [command, `--gpu=${values.gpu}`, ...flags];
}
