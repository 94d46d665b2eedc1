// Drawing rules on the chosen cells, and taking them off.

import { html, part } from '../../../formats/browser/dom.js';
import { numberIn, onSubmit } from './forms.js';
import { cellName, edit } from './sheet.js';
import { announce, onChange, state } from './store.js';
import { Task } from './task.js';

const drawForm = part('#draw', HTMLFormElement);
const ruleKind = part('[name=kind]', HTMLSelectElement, drawForm);
const [ruleCells, ruleSum] = ['cells', 'sum'].map((name) => part(`[name=${name}]`, HTMLInputElement, drawForm));
const [drawing, ruleList] = [new Task('#draw-status'), part('#rules', HTMLElement)];
/** @type {{ selection?: number[], sheet?: Sheet }} */
let listedFor = {};

const isVariant = () => ruleKind.selectedOptions[0].matches('optgroup *');

ruleKind.onchange = () => {
  [ruleCells.disabled, ruleSum.disabled] = [isVariant(), ruleKind.value !== 'cage'];
  for (const field of [ruleCells, ruleSum]) field.closest('label')?.toggleAttribute('hidden', field.disabled);
};

/** In the keys of a variant file. */
function ruleKeys() {
  const [kind, cells] = [ruleKind.value, ruleCells.value];
  if (isVariant()) return { rules: [kind] };
  return kind === 'cage' ? { cages: [{ sum: numberIn(drawForm, 'sum'), cells }] } : { constraints: [{ kind, cells }] };
}

onSubmit(drawForm, async () => {
  if (!(await edit({ add: ruleKeys() }, drawing))) return;
  state.selection = state.selection.slice(-1);
  announce();
});

/**
 * @param {Sheet['rules'][number]} rule
 * @param {number} position
 */
function ruleItem({ name, cells }, position) {
  const remove = html('button', { 'aria-label': `Remove ${name}` }, 'Remove');
  const item = html('li', {}, name, remove);
  const pointAt = (/** @type {number[]} */ pointed) => () => {
    state.pointed = pointed;
    announce();
  };
  remove.onclick = async () => {
    // A second click would take the rule that moves up into this position.
    ruleList.inert = true;
    await edit({ remove: position }, drawing);
    ruleList.inert = false;
    (ruleList.querySelectorAll('button')[position] ?? ruleKind).focus();
  };
  [item.onpointerenter, item.onpointerleave] = [pointAt(cells), pointAt([])];
  return item;
}

onChange((sheet) => {
  const { selection } = state;
  if (selection !== listedFor.selection)
    ruleCells.value = selection.map((cell) => cellName(cell, sheet.picture.side)).join(' ');
  if (sheet !== listedFor.sheet) ruleList.replaceChildren(...sheet.rules.map(ruleItem));
  listedFor = { selection, sheet };
});
