// Getting a puzzle: built in, pasted, dropped or generated.

import { part } from '../../../formats/browser/dom.js';
import { TextSource } from './files.js';
import { gridKeysIn, numberIn, onSubmit, typedIn } from './forms.js';
import { ask } from './library.js';
import { putOnBoard } from './sheet.js';
import { change, followAddress } from './store.js';
import { Task } from './task.js';

const [openForm, generateForm] = [part('#open', HTMLFormElement), part('#generate', HTMLFormElement)];
const [builtIn, whichPuzzle] = [part('#built-in', HTMLSelectElement), part('#which input', HTMLInputElement)];
const [opening, generating] = [new Task('#open-status'), new Task('#generate-status')];
const puzzleText = new TextSource(openForm);
/** What was opened last, for going through its other puzzles. @type {(position: number) => void} */
let reopen = () => {};

/**
 * @param {() => Promise<Given>} text
 * @param {GridKeys} grid
 */
async function openText(text, grid, position = 0) {
  reopen = (other) => openText(text, grid, other);
  const read = await opening.run(async (signal) => ask('read', { text: await text(), grid, position }, signal));
  part('#which', HTMLElement).hidden = !read || read.count < 2;
  if (read) {
    whichPuzzle.max = String(read.count);
    whichPuzzle.value = String(Math.min(position + 1, read.count));
    part('#which span', HTMLElement).textContent = String(read.count);
    putOnBoard(read.sheet);
  }
  // Whatever there is to say must be seen, though the text came by way of another view.
  if (!read || read.count > 1) change({ view: 'puzzle' });
}

/** @param {string} text It stays in the field, whatever becomes of it. */
export function openTyped(text) {
  puzzleText.type(text);
  openForm.requestSubmit();
}

onSubmit(openForm, () => {
  if (!puzzleText.picker.value && followAddress(puzzleText.area.value)) opening.reset();
  else openText(() => puzzleText.read(), gridKeysIn(openForm));
});
whichPuzzle.onchange = () => reopen(Math.max(0, Math.floor(whichPuzzle.valueAsNumber || 1) - 1));
whichPuzzle.onkeydown = (event) => {
  if (event.key !== 'Enter') return;
  event.preventDefault();
  whichPuzzle.dispatchEvent(new Event('change'));
};
builtIn.onchange = () => {
  const name = builtIn.value;
  if (name) openText(async () => `@${name}`, {});
};
builtIn.onblur = () => {
  builtIn.value = '';
};

onSubmit(generateForm, async ({ submitter }) => {
  const seed = submitter?.matches('[name=blank]') ? undefined : Math.floor(Math.random() * 2 ** 32);
  const [grade, fill] = [typedIn(generateForm, 'grade'), numberIn(generateForm, 'fill')];
  const sheet = await generating.ask('generate', { grid: gridKeysIn(generateForm), seed, grade, fill });
  if (sheet) putOnBoard(sheet);
});

const isInField = (/** @type {Event} */ { target }) => target instanceof Element && target.matches('input, textarea');

document.onpaste = (event) => {
  const text = event.clipboardData?.getData('text');
  if (text && !isInField(event)) openTyped(text);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  puzzleText.drop(event);
  const text = event.dataTransfer?.getData('text');
  if (!text || event.defaultPrevented || isInField(event)) return;
  event.preventDefault();
  openTyped(text);
};
