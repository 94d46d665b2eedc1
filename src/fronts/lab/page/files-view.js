// Formulas and models that go to, or come from, other programs.

import { part } from '../../../formats/browser/dom.js';
import { formulaOf } from './clauses-view.js';
import { download, TextSource } from './files.js';
import { gridKeysIn, onSubmit, typedIn } from './forms.js';
import { ask } from './library.js';
import { announce, onChange, state } from './store.js';
import { Task } from './task.js';

const [downloadForm, decodeForm, auditForm] = ['#download', '#decode', '#audit'].map((id) => part(id, HTMLFormElement));
const [decodeOutput, auditOutput] = [decodeForm, auditForm].map((form) => part('output', HTMLElement, form));
const [modelText, cnfText] = [new TextSource(decodeForm), new TextSource(auditForm)];
const downloading = new Task('#download-status');
const [decoding, auditing] = [new Task('#decode-status', decodeOutput), new Task('#audit-status', auditOutput)];
let answeredFor = '';

/**
 * @param {HTMLElement} output
 * @param {string} text
 */
function showIn(output, text) {
  output.textContent = text;
  output.scrollIntoView({ block: 'nearest' });
}

onSubmit(downloadForm, async () => {
  const annotate = typedIn(downloadForm, 'annotate') !== undefined;
  const text = state.sheet && (await downloading.ask('dimacs', { formula: formulaOf(state.sheet), annotate }));
  if (text) download('puzzle.cnf', text);
});

onSubmit(decodeForm, async () => {
  if (!state.sheet) return;
  const formula = formulaOf(state.sheet);
  const found = await decoding.run(async (signal) => ask('decode', { formula, model: await modelText.read() }, signal));
  if (!found) return;
  showIn(decodeOutput, found.text);
  if (found.digits.length > 0) state.deduced = { puzzle: formula.puzzle, digits: found.digits };
  announce();
});

onSubmit(auditForm, async () => {
  const puzzle = typedIn(auditForm, 'against') === 'board' ? state.sheet?.puzzle : undefined;
  const grid = gridKeysIn(auditForm);
  const mark = await auditing.run(async (signal) => ask('audit', { cnf: await cnfText.read(), puzzle, grid }, signal));
  if (mark) showIn(auditOutput, mark);
});

// What was said of one formula must not stand beside another.
onChange((sheet) => {
  const formula = JSON.stringify(formulaOf(sheet));
  if (formula === answeredFor) return;
  answeredFor = formula;
  for (const task of [decoding, auditing]) {
    task.reset();
    task.result?.replaceChildren();
  }
});
