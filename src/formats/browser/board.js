// The board: the library's drawing of a puzzle, with writing in its cells that stays legible at any size.
//
// The drawing has units of its own, and is scaled to fit. So each time the board is resized, its cells are rewritten.

import { html, part, svg } from './dom.js';

/** No text is smaller than this on the screen. */
const SMALLEST_PIXELS = 10;
/** The size of a label or a cage's sum, in the drawing's units. */
const LABEL_SIZE = 14;
/** If it grew by more than this factor, a cage's sum would hide its cell. */
const MOST_GROWTH = 1.9;
/** The width of a digit, as a share of its size. */
const DIGIT_WIDTH = 0.6;

export class Board {
  #drawing = svg('g', { 'aria-hidden': 'true' });
  #shades = svg('g');
  #key = html('p', { class: 'key note' });
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Writing[]} */
  #cells = [];
  /** Other modules may add elements to it, in the drawing's units. */
  canvas = svg('svg', { preserveAspectRatio: 'xMidYMin meet' }, this.#drawing, this.#shades);
  #window = html('div', { class: 'window' }, this.canvas);
  element = html('div', { class: 'board' }, this.#window, this.#key);

  constructor() {
    new ResizeObserver(() => this.write(this.#cells)).observe(this.#window);
  }

  /**
   * Shows a puzzle, with nothing written in it.
   * @param {Picture} picture
   */
  draw(picture) {
    const drawn = new DOMParser().parseFromString(picture.svg, 'image/svg+xml').documentElement;
    this.#picture = picture;
    this.canvas.setAttribute('viewBox', drawn.getAttribute('viewBox') ?? '');
    this.canvas.style.setProperty('--full-width', `${0.8 * Number(drawn.getAttribute('width'))}px`);
    this.#drawing.replaceChildren(...drawn.children);
    const swatch = (/** @type {string} */ colour) => html('i', { style: `background: ${colour}` });
    this.#key.replaceChildren(...picture.key.map(([text, colours]) => html('span', {}, ...colours.map(swatch), text)));
    this.write([]);
  }

  /** @param {boolean} isEnlarged An enlarged board scrolls. */
  enlarge(isEnlarged) {
    this.element.classList.toggle('enlarged', isEnlarged);
    this.write(this.#cells);
  }

  /**
   * Replaces all the writing and shading.
   * @param {Writing[]} cells In reading order. A cell may be left out.
   */
  write(cells) {
    this.#cells = cells;
    const picture = this.#picture;
    if (!picture) return;
    const { side, lettering, givens } = picture;
    const pixelsPerUnit = this.canvas.getScreenCTM()?.a || 1;
    const smallest = SMALLEST_PIXELS / pixelsPerUnit;
    const growth = Math.min(MOST_GROWTH, Math.max(1, smallest / LABEL_SIZE));
    this.canvas.style.setProperty('--growth', String(growth));
    this.canvas.style.setProperty('--smallest', `${Math.min(smallest, lettering.cell / 2)}px`);

    const written = part('.live', SVGGElement, this.canvas);
    written.replaceChildren();
    this.#shades.replaceChildren();
    cells.forEach((writing, cell) => {
      const x = (cell % side) * lettering.cell;
      const y = Math.floor(cell / side) * lettering.cell;
      const square = { x, y, width: lettering.cell, height: lettering.cell };
      if (writing.shade) this.#shades.append(svg('rect', { ...square, class: writing.shade }));
      if (givens[cell]) return;
      for (const { text, at, size, style } of lettersOf(writing, picture, { smallest, growth })) {
        const [right, down] = at;
        written.append(svg('text', { x: x + right, y: y + down, 'font-size': size, class: style }, text));
      }
    });
    this.#reveal(this.#shades.firstElementChild);
  }

  /**
   * Scrolls an enlarged board, if a shaded cell is out of sight.
   * @param {Element | null} mark
   */
  #reveal(mark) {
    if (!mark || !this.element.matches('.enlarged')) return;
    const inner = mark.getBoundingClientRect();
    const outer = this.#window.getBoundingClientRect();
    if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom)
      this.#window.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
  }
}

/** @typedef {{ text: string, at: number[], size: number, style: string }} Letters */

/**
 * How text must grow on a small screen.
 * @typedef {object} Legibility
 * @property {number} smallest The smallest size that can be read, in the drawing's units.
 * @property {number} growth The factor by which a cage's sum is enlarged.
 */

/**
 * The pieces of text in one cell, placed from its top left corner. Each candidate has its own place, unless that would
 * be too small to read. They then close up into lines.
 * @param {Writing} writing
 * @param {Picture} picture
 * @param {Legibility} legibility
 * @returns {Letters[]}
 */
function lettersOf({ digit, candidates = [], remarks, isGuess }, { lettering, side }, { smallest, growth }) {
  const { cell, digit_at, digit_size, candidate_at, candidate_size } = lettering;
  if (digit) return [{ text: String(digit), at: digit_at, size: digit_size, style: isGuess ? 'digit guess' : 'digit' }];

  const room = { cell, top: lettering.top * growth };
  if (remarks) return inLines(remarks, ' ', room, Math.max(smallest, cell / 3), 'remark');
  if (candidate_size < smallest) {
    const gap = side > 9 ? ' ' : '';
    return inLines(candidates.map(String), gap, room, smallest, 'candidate');
  }
  return candidates.map((candidate) => ({
    text: String(candidate),
    at: candidate_at[candidate - 1],
    size: candidate_size,
    style: 'candidate',
  }));
}

/**
 * Sets words in centred lines. If they do not fit the cell, they become an ellipsis.
 * @param {string[]} words
 * @param {string} gap What stands between two words.
 * @param {{ cell: number, top: number }} room The side of a cell, and how much of its top is kept for a cage's sum.
 * @param {number} size
 * @param {string} style
 * @returns {Letters[]}
 */
function inLines(words, gap, { cell, top }, size, style) {
  const lineHeight = 0.9 * size;
  const fits = (/** @type {string[]} */ lines) =>
    lines.length * lineHeight <= cell - top + 2 && lines.every((line) => widthOfLine(line, size) <= cell);
  // The narrower width is tried first, as it keeps clear of a cage's outline.
  const attempts = [0.8 * cell, cell - 4].map((width) => wrapWords(words, gap, size, width));
  const lines = attempts.find(fits) ?? ['…'];

  const middle = (top + cell - 3) / 2;
  const firstBaseline = middle - ((lines.length - 1) * lineHeight) / 2 + 0.35 * size;
  return lines.map((text, row) => ({ text, at: [cell / 2, firstBaseline + row * lineHeight], size, style }));
}

/**
 * Fills each line with as many words as fit into `width`.
 * @param {string[]} words
 * @param {string} gap
 * @param {number} size
 * @param {number} width
 */
function wrapWords(words, gap, size, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of words) {
    const last = lines.at(-1);
    const fitsLast = last !== undefined && widthOfLine(last + gap + word, size) <= width;
    if (fitsLast) lines[lines.length - 1] += gap + word;
    else lines.push(word);
  }
  return lines;
}

/**
 * An estimate, in which a space is half as wide as a digit.
 * @param {string} line
 * @param {number} size
 */
function widthOfLine(line, size) {
  const spaces = line.split(' ').length - 1;
  return (line.length - spaces / 2) * DIGIT_WIDTH * size;
}
