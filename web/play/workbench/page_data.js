// The data inside a page that `--html` wrote. web/types.js describes it.
/** @import { Data } from '../../types.js' */
/** @import { Outcome } from './outcome.js' */

const OPENING = '<script id="data" type="application/json">';
const SCRIPT = '<script type="module">';

/** The data has no '<', so the next one ends it. @param {string} html */
function placeOfData(html) {
  const from = html.indexOf(OPENING) + OPENING.length;
  return [from, html.indexOf('<', from)];
}

/** @param {string} html @returns {Data} */
export const dataIn = (html) => JSON.parse(html.slice(...placeOfData(html)));

/** @param {string} html */
export function partsOfPage(html) {
  const [from, to] = placeOfData(html);
  const [start, end] = [html.indexOf(SCRIPT, to), html.lastIndexOf('</script>')];
  return {
    shell: html.slice(0, from) + html.slice(to, start) + html.slice(end + '</script>'.length),
    data: html.slice(from, to),
    script: html.slice(start + SCRIPT.length, end),
  };
}

/** @param {Outcome | null} outcome */
export const chipOf = (outcome) => outcome?.data?.runs[0].views[0]?.chip;

/** @param {Outcome} outcome */
function traitsOf(outcome) {
  const { project, form, chosenCase = '' } = outcome;
  const chip = chipOf(outcome);
  const settings = Object.entries(project.settings).map(([key, value]) => `${key}=${value}`);
  const sizes = ['size', 'block'].map((key) => form?.fields.find((field) => field.key === key))
    .map((field) => (field ? `${field.label} ${field.value}` : ''));
  return [form?.kernel ?? project.program, form ? '' : project.form.kernel ?? '', chip?.name ?? '',
    chip?.scheduler ?? '', project.constants.trim(), settings.join(' '), project.flags.trim(), chosenCase, ...sizes];
}

/**
 * One page with both runs, as `compare --html` would write it. Each is named by what sets it apart.
 * @param {Outcome} pinned @param {Outcome} now
 */
export function pageOfBoth(pinned, now) {
  const html = now.answer.html ?? '';
  const data = [pinned, now].flatMap((outcome) => outcome.data ?? []);
  const traits = [pinned, now].map(traitsOf);
  const runs = ['pinned', 'now'].map((which, i) => {
    const own = traits[i].filter((trait, k) => trait !== '' && trait !== traits[1 - i][k]);
    const label = own.length > 0 ? `${which} (${own.join(', ')})` : which;
    const [run] = data[i].runs;
    const views = run.views.map((view) => ({ ...view, name: run.views.length > 1 ? `${label}: ${view.name}` : label }));
    return { ...run, label, views };
  });
  const [from, to] = placeOfData(html);
  return html.slice(0, from) + JSON.stringify({ ...data[1], runs }).replaceAll('<', '\\u003c') + html.slice(to);
}
