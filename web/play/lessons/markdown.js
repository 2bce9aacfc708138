// Turns one of the repository's Markdown documents into elements. Of its HTML, only <details> means anything here.
import { marked } from 'marked';
import { element } from '../../dom.js';
/** @import { MarkedToken, Token, Tokens } from 'marked' */
/** @import { Child } from '../../dom.js' */

/**
 * What depends on where the document is shown.
 * @typedef {object} Surroundings
 * @property {(token: Tokens.Code) => Child[]} code
 * @property {(href: string, children: Child[]) => Child} link
 * @property {(href: string, description: string) => Child} image
 */

/** As GitHub names a heading. @param {string} heading */
export const anchorOf = (heading) => heading.toLowerCase().replace(/[^\w\- ]/g, '').replaceAll(' ', '-');

/** @param {Tokens.Table} table @param {(tokens?: Token[]) => Child[]} inner */
function tableNode({ header, rows }, inner) {
  const row = (/** @type {string} */ tag, /** @type {Tokens.TableCell[]} */ cells) => element('tr', {},
    cells.map(({ tokens, align }) => element(align === 'right' ? `${tag}.number` : tag, {}, inner(tokens))));
  return element('div.table', {}, element('table', {}, element('thead', {}, row('th', header)),
    element('tbody', {}, rows.map((cells) => row('td', cells)))));
}

/** @param {MarkedToken} token @param {Surroundings} around @returns {Child | Child[]} */
function nodeOf(token, around) {
  const inner = (/** @type {Token[]} */ tokens = []) => nodesOf(tokens, around);
  switch (token.type) {
    case 'heading': return element(`h${token.depth}`, { 'data-anchor': anchorOf(token.text) }, inner(token.tokens));
    case 'paragraph': return element('p', {}, inner(token.tokens));
    case 'blockquote': case 'strong': case 'em': case 'del': return element(token.type, {}, inner(token.tokens));
    case 'list':
      return element(token.ordered ? 'ol' : 'ul', {},
        token.items.map(({ tokens }) => element('li', {}, inner(tokens))));
    case 'table': return tableNode(token, inner);
    case 'code': return around.code(token);
    case 'codespan': return element('code', {}, token.text);
    case 'link': return around.link(token.href, inner(token.tokens));
    case 'image': return around.image(token.href, token.text);
    case 'text': return token.tokens ? inner(token.tokens) : token.text;
    case 'escape': return token.text;
    case 'br': case 'hr': return element(token.type);
    case 'html': return !token.block && token.text;
    default: return null;
  }
}

/** @param {Token[]} tokens @param {Surroundings} around @returns {Child[]} */
function nodesOf(tokens, around) {
  const isHtml = (/** @type {string} */ start) => (/** @type {Token} */ { type, raw }) =>
    type === 'html' && raw.startsWith(start);
  const [from, to] = [tokens.findIndex(isHtml('<details>')), tokens.findIndex(isHtml('</details>'))];
  if (from < 0 || to < from) return tokens.flatMap((token) => nodeOf(/** @type {MarkedToken} */ (token), around));
  return [
    ...nodesOf(tokens.slice(0, from), around),
    element('details', {}, element('summary', {}, /<summary>(.*)<\/summary>/.exec(tokens[from].raw)?.[1]),
      nodesOf(tokens.slice(from + 1, to), around)),
    ...nodesOf(tokens.slice(to + 1), around),
  ];
}

/** @param {string} markdown @param {Surroundings} around */
export const documentNodes = (markdown, around) => nodesOf(marked.lexer(markdown), around);
