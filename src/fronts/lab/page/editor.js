// The board as a grid to choose cells in and type on, by pointer, keys or the pad.

import { Board } from '../../../formats/browser/board.js';
import { html, part, svg } from '../../../formats/browser/dom.js';
import { cellName, edit } from './sheet.js';
import { announce, onChange, settings, state } from './store.js';
import { Task } from './task.js';
import { verdictWriting } from './verdict.js';

/** Two keys this close together may be one number. */
const NUMBER_MILLISECONDS = 1000;

const deskBoard = new Board();
const cellGrid = svg('g', { role: 'grid', 'aria-label': 'The board', 'aria-multiselectable': 'true' });
const editing = new Task('#edit-status');
/** @type {SVGRectElement[]} */
let squares = [];
/** @type {Picture | undefined} */
let drawn;
let lastKey = { digit: 0, time: 0 };

deskBoard.canvas.append(cellGrid);
deskBoard.canvas.setAttribute('role', 'none');
part('#board', HTMLElement).append(deskBoard.element);

const boardSide = () => drawn?.side ?? 0;

/**
 * To go back onto the cell before takes the last one off.
 * @param {number} cell
 * @param {boolean} isAdded
 */
function choose(cell, isAdded) {
  const { selection } = state;
  if (!isAdded) state.selection = [cell];
  else if (selection.at(-2) === cell) state.selection = selection.slice(0, -1);
  else if (!selection.includes(cell)) state.selection = [...selection, cell];
  lastKey.digit = 0;
  squares[cell].focus();
  announce();
}

/** @param {number} digit */
function give(digit) {
  const cells = state.selection.map((cell) => cellName(cell, boardSide()));
  if (digit > boardSide()) editing.line.textContent = `The digits here go up to ${boardSide()}.`;
  else if (cells.length > 0) edit({ give: { cells, digit: digit || null } }, editing);
  else editing.line.textContent = 'Choose a cell first.';
}

/** @param {Picture} picture */
function layOutCells({ side, lettering: { cell: size } }) {
  const numbers = [...Array(side).keys()];
  const square = (/** @type {number} */ row, /** @type {number} */ column) =>
    svg('rect', { role: 'gridcell', x: column * size, y: row * size, width: size, height: size });
  const rows = numbers.map((row) => numbers.map((column) => square(row, column)));
  squares = rows.flat();
  cellGrid.replaceChildren(...rows.map((row) => svg('g', { role: 'row' }, ...row)));
  const keys = [...numbers.map((index) => index + 1), 0].map((digit) => {
    const key = html('button', digit ? {} : { 'aria-label': 'Clear' }, digit ? String(digit) : '⌫');
    key.onclick = () => give(digit);
    return key;
  });
  part('#pad', HTMLElement).replaceChildren(...keys);
}

/** @param {EventTarget | null} target */
const cellOf = (target) => (target instanceof SVGRectElement ? squares.indexOf(target) : -1);

cellGrid.onpointerdown = (event) => {
  if (event.button !== 0 || cellOf(event.target) < 0) return;
  // A finger's moves would otherwise all go to the cell that it landed on.
  squares[cellOf(event.target)].releasePointerCapture(event.pointerId);
  choose(cellOf(event.target), event.shiftKey || event.ctrlKey || event.metaKey);
};

cellGrid.onpointermove = (event) => {
  const cell = cellOf(event.target);
  if (event.buttons !== 1 || cell < 0 || cell === state.selection.at(-1)) return;
  // A diagonal stroke clips the corners of cells that it does not mean.
  const { x, y, width } = squares[cell].getBoundingClientRect();
  if (Math.hypot(event.clientX - x - width / 2, event.clientY - y - width / 2) < 0.48 * width) choose(cell, true);
};

cellGrid.addEventListener('focusin', ({ target }) => {
  if (state.selection.length === 0 && cellOf(target) >= 0) choose(cellOf(target), false);
});

cellGrid.onkeydown = (event) => {
  const [cell, side, { key }] = [cellOf(event.target), boardSide(), event];
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (step) {
    const within = (/** @type {number} */ line) => Math.max(0, Math.min(side - 1, line));
    choose(within(Math.floor(cell / side) + step[0]) * side + within((cell % side) + step[1]), event.shiftKey);
  } else if (/^\d$/.test(key)) {
    const longer = event.timeStamp - lastKey.time < NUMBER_MILLISECONDS ? 10 * lastKey.digit + +key : +key;
    lastKey = { digit: longer <= side ? longer : +key, time: event.timeStamp };
    give(lastKey.digit);
  } else if (['Delete', 'Backspace', '.', ' '].includes(key)) {
    lastKey.digit = 0;
    give(0);
  } else if (key === 'Escape') choose(cell, false);
  else if (/^[a-z]$/i.test(key) && side > 9) editing.line.textContent = 'Type it as a number, such as 12.';
  else return;
  event.preventDefault();
};

// After a click on these, typing should go on in the chosen cell. A key's click has no count.
document.addEventListener('click', ({ detail, target }) => {
  if (detail > 0 && target instanceof Element && target.matches('#pad button, #undo, #redo'))
    squares[state.selection.at(-1) ?? -1]?.focus({ preventScroll: true });
});

onChange(({ picture, puzzle }) => {
  const { selection, pointed, deduced } = state;
  if (picture.side !== drawn?.side) layOutCells(picture);
  if (picture !== drawn) deskBoard.draw(picture);
  drawn = picture;
  const isDeduced = settings.view === 'clauses' && deduced?.puzzle === puzzle;
  /** @type {Writing[]} */
  const writing = isDeduced ? deduced.digits.map((digit) => ({ digit })) : [];
  verdictWriting().forEach((written, cell) => {
    writing[cell] = isDeduced ? { ...written, digit: writing[cell]?.digit } : written;
  });
  deskBoard.write(writing);
  squares.forEach((square, cell) => {
    const { digit, shade, remarks } = writing[cell] ?? {};
    const contents = picture.givens[cell] ? `given ${picture.givens[cell]}` : digit || remarks?.join(' or ') || 'blank';
    square.ariaLabel = `${cellName(cell, picture.side)}, ${contents}${shade === 'fault' ? ', in conflict' : ''}`;
    square.ariaSelected = String(selection.includes(cell));
    square.tabIndex = cell === (selection.at(-1) ?? 0) ? 0 : -1;
    square.classList.toggle('pointed', pointed.includes(cell));
  });
});
