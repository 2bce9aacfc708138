// The metrics in words, and in groups, for the menu. A metric that is not known here still gets a name from its key.
import { SWEEP } from './results.js';

/** Each group's title, and the keys that belong to it. The first to match has them. @type {[string, RegExp][]} */
const GROUPS = [
  ['Time and work', /^[^.]*$/],
  ['Occupancy', /^occupancy\./],
  ['What warps did with their cycles', /^warp_cycles\./],
  ['Caches', /^caches\./],
  ['Shared memory', /^shared\./],
  ['Global memory', /^global\./],
  ['DRAM and bandwidth', /^(dram|bandwidth)\./],
  ['Local, constant and texture memory', /^(local|constant|texture)\./],
  ['Execution units', /^unit_/],
  ['Floating point', /^flops\./],
  ['Energy (an estimate)', /^energy\./],
  ['Others', /./],
];

/** @type {Record<string, string | undefined>} */
const NAMES = {
  seconds: 'time, with launch overhead',
  ipc: 'instructions a cycle (IPC)',
  sms_used: 'SMs used',
  'occupancy.fraction': 'theoretical occupancy',
  'occupancy.achieved': 'achieved occupancy',
  'occupancy.blocks_per_sm': 'blocks that an SM holds',
  'occupancy.warps_per_sm': 'warps that an SM holds',
  'occupancy.registers_per_thread': 'registers a thread',
  'occupancy.shared_bytes': 'shared bytes a block',
  'shared.conflict_cycles': 'cycles lost to bank conflicts',
  'bandwidth.useful': 'useful bandwidth',
  'bandwidth.dram': 'DRAM bandwidth',
  'unit_use.memory': "share of DRAM's peak bandwidth",
  'flops.per_second': 'FLOPs a second',
  'flops.per_byte': 'FLOPs a DRAM byte',
};

/** "L1 hit rate" for "caches.l1.hit_rate". @param {string} metric */
export function metricName(metric) {
  const known = NAMES[metric];
  if (known) return known;
  const [section, ...rest] = metric.replaceAll('_', ' ')
    .replace(/\b(l1|l2|dram|sp|sfu|dpu|lsu)\b/g, (short) => short.toUpperCase()).split('.');
  if (section === 'warp cycles') return `warp cycles: ${SWEEP.states[metric.split('.')[1]] ?? rest[0]}`;
  if (section === 'caches') return rest.join(' ');
  if (section === 'unit use') return `${rest[0]}: share of time busy`;
  if (section === 'unit cycles') return `${rest[0]}: cycles busy`;
  if (section === 'flops') return `${rest[0]} FLOPs`;
  if (section === 'energy') return `estimated energy: ${rest.join(' ')}`;
  return rest.length === 2 ? `${section} ${rest[0]}: ${rest[1]}` : [section, ...rest].join(' ');
}

/** Metrics that would plot nothing come last. @returns {[title: string, metrics: string[]][]} */
export function metricGroups() {
  const empty = SWEEP.metrics.filter((_, i) => SWEEP.runs.every((run) => !run.figures[i]));
  const titleOf = (/** @type {string} */ metric) => GROUPS.find(([, keys]) => keys.test(metric))?.[0];
  /** @type {[string, string[]][]} */
  const groups = GROUPS.map(([title]) =>
    [title, SWEEP.metrics.filter((metric) => titleOf(metric) === title && !empty.includes(metric))]);
  groups.push(['Zero at every point', empty]);
  return groups.filter(([, metrics]) => metrics.length > 0);
}
