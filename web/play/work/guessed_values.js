// A guess at each argument of a kernel, from its type and its name.
/** @import { Field, Kernel, Parameter } from './guesses.js' */
/** @import { SourceHints } from './source_hints.js' */

const RESULT_NAMES = /^(d_|dev_|g_)?(out|o_?data|dst|dest|res|sums?$|total|hist|bins|counts$|counter|lock|mutex|c$)/i;
const SIZE_NAMES = /^(n|m|k|len|length|count|size|num.*|.*_?(size|count)|width|height|rows|cols)$/i;

/** Any other integer is taken for the size. @type {[RegExp, string][]} */
const INTEGER_GUESSES = [[/offset|start|first|seed|shift/i, '0'], [/^(stride|step|inc[xy]?)$/i, '1'],
  [/channels/i, '3'], [/iter|steps|rounds|repeat|reps|radius/i, '4'], [/mask|filter|kernel|taps|window/i, '5']];

/** @type {Record<string, string>} */
const ELEMENT_TYPES = {
  float: 'f32', double: 'f64', int: 'i32', 'unsigned int': 'u32', uint: 'u32', short: 'i16', 'unsigned short': 'u16',
  ushort: 'u16', char: 'i8', 'signed char': 'i8', 'unsigned char': 'u8', uchar: 'u8', bool: 'u8', long: 'i64',
  'long long': 'i64', 'unsigned long': 'u64', ulong: 'u64', 'unsigned long long': 'u64', size_t: 'u64', half: 'f16',
  __half: 'f16', __nv_bfloat16: 'bf16',
};

const BUFFER_HINT = 'FILL:TYPE:COUNT, where FILL is zeros, ones, iota or random; a list such as [1, 2, 3]; or a file';

/** "f32" and 4 for "float4 const*", or nothing for a type of the user's own. @param {string} written */
function elementOf(written) {
  const [, scalar, length] = /^(.*?)([234]?)$/s.exec(written.replace(/ const| volatile|\*/g, '').trim()) ?? [];
  return Object.hasOwn(ELEMENT_TYPES, scalar) ? { type: ELEMENT_TYPES[scalar], each: Number(length || 1) } : undefined;
}

/** What cannot be told is taken for floats. @param {Pick<Parameter, 'name' | 'type' | 'source_type'>} pointer
 * @param {string} count */
function bufferFor({ name, type: known, source_type: written }, count) {
  const { type, each } = written === undefined ? { type: known === 'b64' ? 'f32' : known, each: 1 }
    : elementOf(written) ?? { type: 'f32', each: 4 };
  const fill = !written?.includes(' const') && RESULT_NAMES.test(name) ? 'zeros' : 'random';
  return { type, value: `${fill}:${type}:${each > 1 ? `${each}*(${count})` : count}` };
}

/** @param {Pick<Parameter, 'name' | 'type' | 'source_type'>} number */
function numberFor({ name, type, source_type: written = '' }) {
  if (/^b?f/.test(type)) return /eps/i.test(name) ? '1e-5' : '2';
  if (/bool|char/.test(written)) return '1';
  return INTEGER_GUESSES.find(([names]) => names.test(name))?.[1] ?? 'size';
}

/** @param {Parameter} structure @param {string} count @param {SourceHints} hints */
function structureFor({ name, bytes = 4, source_type: written = '' }, count, hints) {
  const vector = elementOf(written === 'dim3' ? 'uint3' : written);
  const fields = vector ? Array(vector.each).fill(`${vector.type}:${numberFor({ name, type: vector.type })}`)
    : hints.membersOf(written).map(({ name: member, type: declared }) => {
      const { type = 'i32' } = elementOf(declared) ?? {};
      const own = { name: member === 'stride' ? 'size' : member, type, source_type: declared };
      return declared.endsWith('*') ? `${name}_${member}=${bufferFor(own, count).value}` : `${type}:${numberFor(own)}`;
    });
  return `{${(fields.length > 0 ? fields : Array(Math.ceil(Math.min(bytes, 256) / 4)).fill('i32:0')).join(', ')}}`;
}

/** @param {Parameter} parameter @param {{count: string, sharedBytes: string}} room @param {SourceHints} hints
 * @returns {Field} */
export function parameterField(parameter, { count, sharedBytes }, hints) {
  const { name, kind, source_type: written } = parameter;
  const field = { key: `arg ${name}`, label: name };
  if (kind === 'pointer' || (kind === 'pointer_or_number' && (written?.includes('*') ?? !SIZE_NAMES.test(name))))
    return { ...field, ...bufferFor(parameter, count), isOutput: !written?.includes(' const'), hint: BUFFER_HINT };
  if (kind === 'texture') {
    const value = `random:f32:${parameter.dimensions === 2 ? '128x128' : 'size'}`;
    return { ...field, value, type: 'f32', hint: BUFFER_HINT };
  }
  if (kind === 'structure') {
    return { ...field, value: structureFor(parameter, count, hints),
      hint: 'its fields in order, such as {f32:1.5, i32:4, data=zeros:f32:64}' };
  }
  if (kind === 'shared') return { ...field, value: sharedBytes, hint: 'bytes of local memory' };
  if (kind === 'sampler') return { ...field, value: 'CLK_ADDRESS_CLAMP_TO_EDGE', hint: 'OpenCL\'s constants' };
  return { ...field, value: numberFor(parameter), hint: 'a number, or an expression such as size / 2' };
}

/** The host would fill a __constant__ variable that the source gives no value. @param {Kernel} kernel
 * @param {SourceHints} hints @returns {Field[]} */
export const variableFields = ({ variables }, hints) => variables
  .filter(({ space, initialised }) => space === 'const' && !initialised).map(({ name, bytes }) => {
    const { type = 'f32' } = elementOf(hints.variableType(name)) ?? {};
    const count = Math.floor((8 * bytes) / Number(type.replace(/\D/g, '')));
    const value = count === 1 ? numberFor({ name, type }) : `random:${type}:${count}`;
    return { key: `symbol ${name}`, label: name, value, hint: `a number, or ${BUFFER_HINT}` };
  });
