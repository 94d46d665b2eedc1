// The board's formula: its size, what propagation settles, and the clauses of a cell or a rule.

import { counted, html, part } from '../../../formats/browser/dom.js';
import { cellName } from './sheet.js';
import { announce, onChange, settings, state } from './store.js';
import { Task } from './task.js';

const [subjectMenu, excerptBox] = [part('#subject', HTMLSelectElement), part('#excerpts', HTMLElement)];
const encoding = new Task('#encode-status', part('#formula', HTMLElement));
const excerpting = new Task('#clauses-status', excerptBox);
/** @type {{ selection?: number[], sheet?: Sheet }} */
let offeredFor = {};

/**
 * @param {Sheet} sheet
 * @returns {Formula}
 */
export function formulaOf({ puzzle }) {
  const { encoding, amo, reduce, pair, sum } = settings;
  return { puzzle, options: { encoding, amo, reduce, pair, sum } };
}

/** @param {Family[]} families */
function familyRows(families) {
  const sum = (/** @type {'variables' | 'clauses'} */ key) => families.reduce((total, it) => total + it[key], 0);
  const total = { name: 'total', variables: sum('variables'), clauses: sum('clauses') };
  const cell = (/** @type {string | number} */ value) => html('td', {}, value.toLocaleString('en'));
  return [...families, total].map((it) => html('tr', {}, cell(it.name), cell(it.variables), cell(it.clauses)));
}

/**
 * @param {Excerpt} excerpt
 * @param {number} position
 */
function excerptList({ family, count, clauses }, position) {
  const items = clauses.map(([words, numbers]) => html('li', {}, html('span', {}, words), html('code', {}, numbers)));
  if (count > clauses.length)
    items.push(html('li', { class: 'note' }, `and ${count - clauses.length} more, in the CNF`));
  const summary = html('summary', {}, `${family}: ${counted(count, 'clause')}`);
  return html('details', position === 0 ? { open: '' } : {}, summary, html('ul', {}, ...items));
}

/** @param {Sheet} sheet */
function offerSubjects(sheet) {
  const { selection } = state;
  if (selection === offeredFor.selection && sheet === offeredFor.sheet) return;
  offeredFor = { selection, sheet };
  const cell = cellName(selection.at(-1) ?? 0, sheet.picture.side);
  const rules = sheet.rules.map(({ name }, position) => new Option(name, String(position)));
  subjectMenu.replaceChildren(new Option(`${cell}; or choose a cell on the board`, cell), ...rules);
  state.pointed = [];
}

subjectMenu.onchange = () => {
  state.pointed = state.sheet?.rules[subjectMenu.selectedIndex - 1]?.cells ?? [];
  announce();
};

onChange((sheet) => {
  offerSubjects(sheet);
  if (settings.view !== 'clauses') {
    encoding.pause();
    return excerpting.pause();
  }
  const formula = formulaOf(sheet);
  encoding.keep('encode', formula, ({ families, propagation, digits }) => {
    part('#families', HTMLElement).replaceChildren(...familyRows(families));
    part('#propagation', HTMLElement).textContent = propagation;
    state.deduced = { puzzle: sheet.puzzle, digits };
    announce();
  });
  const subject = subjectMenu.selectedIndex > 0 ? { rule: +subjectMenu.value } : { cell: subjectMenu.value };
  excerpting.keep('clauses', { formula, subject }, (excerpts) => {
    const none = html('p', { class: 'note' }, 'It has none under these settings.');
    excerptBox.replaceChildren(...(excerpts.length > 0 ? excerpts.map(excerptList) : [none]));
  });
});
