// Where a document's links lead, in the repository and in the playground.

/** Null for a link to another site. @param {string} document its path @param {string} href */
export function targetOf(document, href) {
  const { protocol, pathname, hash } = new URL(href, `file:///${document}`);
  return protocol === 'file:' ? { path: decodeURIComponent(pathname.slice(1)), anchor: hash.slice(1) } : null;
}

/** Undefined for what is not a lesson or a page of the manual. @param {string} path @param {string} anchor */
export function fragmentFor(path, anchor) {
  const [, lessons, name] = /^(?:docs\/(lessons\/)?|(?=README))([\w-]+)\.md$/.exec(path) ?? [];
  return name && `#${lessons ? 'lessons' : 'manual'}/${name}${anchor && `/${anchor}`}`;
}

/** @param {string} fragment */
export function documentAt(fragment) {
  const [section, name, anchor = ''] = fragment.split('/');
  const isLesson = section === 'lessons';
  const file = `${name || 'README'}.md`;
  return { isLesson, anchor, path: isLesson ? `docs/lessons/${file}` : file === 'README.md' ? file : `docs/${file}` };
}
