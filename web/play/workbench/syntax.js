// Colours for each language. The classes are styled in styles/editor.css.
import { cppLanguage } from '@codemirror/lang-cpp';
import { yamlLanguage } from '@codemirror/lang-yaml';
import { StreamLanguage } from '@codemirror/language';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { element } from '../../dom.js';
import { extensionOf } from '../work/languages.js';

export const HIGHLIGHTER = tagHighlighter([
  { tag: tags.comment, class: 'comment' },
  { tag: [tags.keyword, tags.definition(tags.propertyName)], class: 'keyword' },
  { tag: tags.typeName, class: 'type' },
  { tag: [tags.number, tags.string, tags.bool], class: 'literal' },
  { tag: [tags.processingInstruction, tags.labelName, tags.special(tags.variableName)], class: 'directive' },
]);

/** Assembly, PTX and IR all have an opcode first on a line. @param {RegExp} comment @param {string} commentMark */
const instructionLanguage = (comment, commentMark) => StreamLanguage.define({
  startState: () => ({ awaitsOpcode: true }),
  languageData: { commentTokens: { line: commentMark } },
  token(stream, state) {
    if (stream.sol()) state.awaitsOpcode = true;
    if (stream.eatSpace()) return null;
    if (stream.match(comment)) return 'comment';
    if (state.awaitsOpcode && stream.match(/^([\w$.]+:|@!?[%\w]+)/)) return 'labelName';
    const isFirst = state.awaitsOpcode;
    state.awaitsOpcode = false;
    if (stream.match(/^\.\w+/)) return isFirst ? 'processingInstruction' : 'typeName';
    if (stream.match(/^%[a-z]+(id|clock|size)\b(\.[xyz])?/)) return 'variableName.special';
    if (stream.match(/^\d[\w.]*/)) return 'number';
    if (stream.match(/^[%\w$]+/)) return isFirst ? 'keyword' : null;
    stream.next();
    return null;
  },
});

const ASSEMBLY = instructionLanguage(/^(;|#|\/\/).*/, ';');
const PTX = instructionLanguage(/^\/\/.*/, '//');
const LLVM_IR = instructionLanguage(/^;.*/, ';');

/** @param {string} name a file's */
export function syntaxOf(name) {
  const extension = extensionOf(name);
  if (/^\.(cuh?|cl|h|hpp|cpp)$/.test(extension)) return cppLanguage;
  return { '.asm': ASSEMBLY, '.ptx': PTX, '.ll': LLVM_IR, '.yaml': yamlLanguage, '.yml': yamlLanguage }[extension];
}

/** Code that is only to be read. @param {string} name of its file @param {string} text */
export function colouredCode(name, text) {
  const code = element('pre.code', { tabindex: 0 });
  const syntax = syntaxOf(name);
  if (!syntax) code.append(text);
  else {
    highlightCode(text, syntax.parser.parse(text), HIGHLIGHTER,
      (piece, classes) => code.append(classes ? element('span', { class: classes }, piece) : piece),
      () => code.append('\n'));
  }
  return code;
}
