// The puzzle on the board, and its history. The library makes every change.

import { part } from '../../../formats/browser/dom.js';
import { change, onChange, state } from './store.js';

/** @import { Task } from './task.js' */
/** @import { Settings } from './store.js' */

/** @type {[Sheet[], Sheet[]]} */
const [past, future] = [[], []];
let lastEdit = Promise.resolve(true);

/**
 * @param {Sheet} sheet
 * @param {Settings} others
 */
function display(sheet, others = {}, isNewPlace = false) {
  if (sheet.picture.side !== state.sheet?.picture.side) state.selection = [];
  state.sheet = sheet;
  state.pointed = [];
  change({ ...others, puzzle: sheet.puzzle }, { isNewPlace });
}

/**
 * @param {Sheet} sheet
 * @param {Settings} others Settings that change with it.
 */
export function putOnBoard(sheet, others = {}, isNewPlace = false) {
  if (state.sheet && state.sheet.puzzle !== sheet.puzzle) {
    past.push(state.sheet);
    future.length = 0;
  }
  display(sheet, others, isNewPlace);
}

/**
 * Edits wait their turn, so that quick typing loses none. It says whether this one was made.
 * @param {Change} change
 * @param {Task} task
 */
export function edit(change, task) {
  lastEdit = lastEdit.then(async () => {
    const before = state.sheet;
    const sheet = before && (await task.ask('edit', { puzzle: before.puzzle, change }));
    if (!sheet || state.sheet !== before) return false;
    putOnBoard(sheet);
    return true;
  });
  return lastEdit;
}

/**
 * @param {Sheet[]} from
 * @param {Sheet[]} to
 */
function travel(from, to) {
  lastEdit = lastEdit.then(() => {
    const sheet = from.pop();
    if (!sheet || !state.sheet) return false;
    to.push(state.sheet);
    display(sheet);
    return true;
  });
}

/**
 * @param {number} cell
 * @param {number} side
 */
export function cellName(cell, side) {
  return `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;
}

const [undoButton, redoButton] = [part('#undo', HTMLButtonElement), part('#redo', HTMLButtonElement)];
undoButton.onclick = () => travel(past, future);
redoButton.onclick = () => travel(future, past);

document.addEventListener('keydown', (event) => {
  const key = event.key?.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.matches('textarea, [type=text], [type=number]');
  if (!(event.ctrlKey || event.metaKey) || isTyping || !['z', 'y'].includes(key)) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) travel(future, past);
  else travel(past, future);
});

onChange(({ title }) => {
  [undoButton.disabled, redoButton.disabled] = [past.length === 0, future.length === 0];
  part('#title', HTMLElement).textContent = title;
});
