/**
 * @typedef {[cell: number, digit: number, candidates: number[]]} Change
 * @typedef {{ kind: string, text: string, clause: string | null, subjects: number[], changes: Change[] }} Frame
 * @typedef {{ digit: number, candidates: number[], isGuess: boolean }} CellState
 * @typedef {{ cell: number, digit_size: number, digit_at: number[], candidate_size: number, candidate_at: number[][] }} Lettering
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 */
function part(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @type {{ side: number, lettering: Lettering, givens: number[], traces: Frame[][] }} */
const { side, lettering, givens, traces } = JSON.parse(part('#data', HTMLScriptElement).text);
const [scrubber, position] = [part('#scrubber', HTMLInputElement), part('#position', HTMLElement)];
const [play, speed] = [part('#play', HTMLElement), part('#speed', HTMLSelectElement)];
const panels = [...document.querySelectorAll('.players section')];
const last = Math.max(...traces.map((frames) => frames.length - 1));
const CELL = lettering.cell;
/** @type {Record<string, string>} */
const COUNTED = { guess: 'guesses', forced: 'forced', 'dead-end': 'dead ends', undo: 'undone', learned: 'learned' };
/** @type {number | undefined} */
let timer;

/**
 * A frame lists only the cells that change, so the grid at a step is replayed from the start.
 * @param {Frame[]} frames
 * @param {number} step
 */
function replay(frames, step) {
  /** @type {[CellState[], Record<string, number>]} */
  const [cells, counts] = [[], {}];
  for (const frame of frames.slice(0, step + 1)) {
    for (const [cell, digit, candidates] of frame.changes)
      cells[cell] = { digit, candidates, isGuess: frame.kind === 'guess' && frame.subjects.includes(cell) };
    counts[frame.kind] = (counts[frame.kind] ?? 0) + 1;
  }
  return { cells, counts };
}

/**
 * Only numbers go into this markup.
 * @param {CellState[]} cells
 * @param {Frame} frame
 */
function draw(cells, frame) {
  /** @param {number} cell */
  const corner = (cell) => [(cell % side) * CELL, Math.floor(cell / side) * CELL];
  const marks = [...new Set(frame.subjects)]
    .map(corner)
    .map(
      ([x, y]) =>
        `<rect x="${x}" y="${y}" width="${CELL}" height="${CELL}" class="${frame.kind === 'dead-end' ? 'dead-end' : 'subject'}"/>`,
    );
  const contents = cells.map(({ digit, candidates, isGuess }, cell) => {
    const [x, y] = corner(cell);
    /** @type {(text: number, at: number[], size: number, style: string) => string} */
    const letter = (text, [right, down], size, style) =>
      `<text x="${x + right}" y="${y + down}" font-size="${size}" class="${style}">${text}</text>`;
    if (givens[cell]) return '';
    if (digit) return letter(digit, lettering.digit_at, lettering.digit_size, isGuess ? 'digit guess' : 'digit');
    return candidates
      .map((candidate) =>
        letter(candidate, lettering.candidate_at[candidate - 1], lettering.candidate_size, 'candidate'),
      )
      .join('');
  });
  return marks.join('') + contents.join('');
}

/** @param {number} wanted */
function show(wanted) {
  const step = Math.max(0, Math.min(last, wanted));
  scrubber.valueAsNumber = step;
  position.textContent = `${step} / ${last}`;
  traces.forEach((frames, index) => {
    const panel = panels[index],
      own = Math.min(step, frames.length - 1),
      frame = frames[own];
    const { cells, counts } = replay(frames, own);
    part('.live', Element, panel).innerHTML = draw(cells, frame);
    part('.text', Element, panel).textContent = frame.text;
    part('.clause', Element, panel).textContent = frame.clause ? `clause: ${frame.clause}` : '';
    const kinds = Object.keys(COUNTED).filter((kind) => frames.some((frame) => frame.kind === kind));
    part('.counters', Element, panel).textContent = kinds
      .map((kind) => `${COUNTED[kind]} ${counts[kind] ?? 0}`)
      .join(' · ');
  });
  if (step === last) setPlaying(false);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  if (isPlaying && +scrubber.value === last) show(0);
  timer = isPlaying ? setInterval(() => show(+scrubber.value + 1), 1000 / +speed.value) : undefined;
  play.textContent = isPlaying ? 'Pause' : 'Play';
}

/** @param {number} steps */
function move(steps) {
  setPlaying(false);
  show(+scrubber.value + steps);
}

scrubber.max = String(last);
scrubber.oninput = () => move(0);
play.onclick = () => setPlaying(timer === undefined);
speed.onchange = () => setPlaying(timer !== undefined);
part('#back', HTMLElement).onclick = () => move(-1);
part('#forward', HTMLElement).onclick = () => move(1);
document.onkeydown = (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -20, PageDown: 20, Home: -last, End: last }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === speed) return;
  if (steps !== undefined) move(steps);
  else if (event.key === ' ' && !(event.target instanceof HTMLButtonElement)) setPlaying(timer === undefined);
  else return;
  event.preventDefault();
};
show(0);
