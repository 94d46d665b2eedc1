// The library's drawing of a puzzle, with writing in its cells that stays legible at any size.

import { html, part, svg } from './dom.js';

const SMALLEST_PIXELS = 10;
/** Of a label or a cage's sum, in the drawing's units. */
const LABEL_SIZE = 14;
/** Beyond this a cage's sum would hide its cell. */
const MOST_GROWTH = 1.9;
/** Of a digit, as a share of its size. */
const DIGIT_WIDTH = 0.6;

export class Board {
  #drawing = svg('g', { 'aria-hidden': 'true' });
  #shades = svg('g');
  #key = html('p', { class: 'key note' });
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Writing[]} */
  #cells = [];
  /** Others may add to it, in the drawing's units. */
  canvas = svg('svg', { preserveAspectRatio: 'xMidYMin meet' }, this.#drawing, this.#shades);
  #window = html('div', { class: 'window' }, this.canvas);
  element = html('div', { class: 'board' }, this.#window, this.#key);

  constructor() {
    new ResizeObserver(() => this.write(this.#cells)).observe(this.#window);
  }

  /** @param {Picture} picture */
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

  /** @param {boolean} isEnlarged It then scrolls. */
  enlarge(isEnlarged) {
    this.element.classList.toggle('enlarged', isEnlarged);
    this.write(this.#cells);
  }

  /** @param {Writing[]} cells */
  write(cells) {
    this.#cells = cells;
    if (!this.#picture) return;
    const { side, lettering, givens } = this.#picture;
    const smallest = SMALLEST_PIXELS / (this.canvas.getScreenCTM()?.a || 1);
    const growth = Math.min(MOST_GROWTH, Math.max(1, smallest / LABEL_SIZE));
    this.canvas.style.setProperty('--growth', String(growth));
    this.canvas.style.setProperty('--smallest', `${Math.min(smallest, lettering.cell / 2)}px`);
    const [written, shaded] = [part('.live', SVGGElement, this.canvas), this.#shades];
    written.replaceChildren();
    shaded.replaceChildren();
    cells.forEach((writing, cell) => {
      const [x, y] = [(cell % side) * lettering.cell, Math.floor(cell / side) * lettering.cell];
      const square = { x, y, width: lettering.cell, height: lettering.cell };
      if (writing.shade) shaded.append(svg('rect', { ...square, class: writing.shade }));
      if (givens[cell]) return;
      for (const [text, [right, down], size, style] of lettersOf(writing, lettering, side, smallest, growth))
        written.append(svg('text', { x: x + right, y: y + down, 'font-size': size, class: style }, text));
    });
    this.#reveal(shaded.firstElementChild);
  }

  /** @param {Element | null} mark */
  #reveal(mark) {
    if (!mark || !this.element.matches('.enlarged')) return;
    const [inner, outer] = [mark.getBoundingClientRect(), this.#window.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom)
      this.#window.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
  }
}

/** @typedef {[text: string, at: number[], size: number, style: string]} Letters */

/**
 * Each candidate has its own place, unless that would be too small to read. They then close up into lines.
 * @param {Writing} writing
 * @param {Picture['lettering']} lettering
 * @param {number} side
 * @param {number} smallest
 * @param {number} growth
 * @returns {Letters[]}
 */
function lettersOf({ digit, candidates = [], remarks, isGuess }, lettering, side, smallest, growth) {
  const { cell, digit_at, digit_size, candidate_at, candidate_size } = lettering;
  const top = lettering.top * growth;
  if (digit) return [[String(digit), digit_at, digit_size, isGuess ? 'digit guess' : 'digit']];
  if (remarks) return inLines(remarks, ' ', cell, top, Math.max(smallest, cell / 3), 'remark');
  if (candidate_size >= smallest)
    return candidates.map((it) => [String(it), candidate_at[it - 1], candidate_size, 'candidate']);
  return inLines(candidates.map(String), side > 9 ? ' ' : '', cell, top, smallest, 'candidate');
}

/**
 * What does not fit becomes an ellipsis.
 * @param {string[]} words
 * @param {string} gap
 * @param {number} cell
 * @param {number} top
 * @param {number} size
 * @param {string} style
 * @returns {Letters[]}
 */
function inLines(words, gap, cell, top, size, style) {
  const width = (/** @type {string} */ line) => (line.length - (line.split(' ').length - 1) / 2) * DIGIT_WIDTH * size;
  const wrapped = (/** @type {number} */ room) => {
    /** @type {string[]} */
    const lines = [];
    for (const word of words) {
      const longer = lines.length > 0 && lines.at(-1) + gap + word;
      if (longer && width(longer) <= room) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  };
  const leading = 0.9 * size;
  const fits = (/** @type {string[]} */ lines) =>
    lines.length * leading <= cell - top + 2 && lines.every((line) => width(line) <= cell);
  // The narrower keeps clear of a cage's outline.
  const lines = [0.8 * cell, cell - 4].map(wrapped).find(fits) ?? ['…'];
  const first = (top + cell - 3) / 2 - ((lines.length - 1) * leading) / 2 + 0.35 * size;
  return lines.map((line, row) => [line, [cell / 2, first + row * leading], size, style]);
}
