// The player shows searches side by side, a step at a time. The lab and the page of `trace --html` both use it.
//
// `Player` has the controls, and a `Panel` for each search. The current step is kept in one place: the slider.

import { Board } from './board.js';
import { html, inARow } from './dom.js';
import { conflictInFull } from './graph.js';

/**
 * The kinds of step that are counted, each with the name of its counter.
 * @type {Record<string, string>}
 */
const TALLIED = { guess: 'guesses', forced: 'forced', 'dead-end': 'dead ends', undo: 'undone', learned: 'learnt' };

/**
 * Calls a SAT engine by its back end, so that `sat:backend=cdcl,seed=1` becomes `cdcl:seed=1`.
 * @param {string} engine As the library spells it.
 */
function shortName(engine) {
  const [name, keys = ''] = engine.split(':');
  if (name !== 'sat') return engine;
  const others = keys.split(',').filter((key) => key && !key.startsWith('backend='));
  const backend = keys.match(/backend=(\w+)/)?.[1] ?? 'varisat';
  return others.length > 0 ? `${backend}:${others.join(',')}` : backend;
}

/** One search's board and words. */
class Panel {
  board = new Board();
  #text = html('span', { class: 'text' });
  #clause = html('code', { class: 'clause' });
  #counters = html('p', { class: 'counters note' });
  narration = html('p', { class: 'said', tabindex: 0 }, this.#text, this.#clause);
  #conflict = html('div', { class: 'derivation', tabindex: 0 });
  #conflictHeading = html('h2');

  /**
   * @param {Search} search
   * @param {Picture} picture
   */
  constructor({ engine, about, steps }, picture) {
    this.steps = steps;
    this.kinds = Object.keys(TALLIED).filter((kind) => steps.some((step) => step.kind === kind));
    this.board.draw(picture);
    this.board.canvas.setAttribute('aria-hidden', 'true');
    const name = shortName(engine);
    const heading = [html('h2', {}, name), html('p', { class: 'about note' }, about)];
    this.sections = [html('section', {}, ...heading, this.board.element, this.#counters, this.narration)];
    if (steps.some((step) => step.graph))
      this.sections.push(html('section', { class: 'analysis' }, this.#conflictHeading, this.#conflict));
  }

  /** @param {number} wanted A search that has ended by this step shows its last one. */
  show(wanted) {
    const position = Math.min(wanted, this.steps.length - 1);
    const step = this.steps[position];
    const { cells, counts } = replay(this.steps, position);
    for (const cell of step.subjects) cells[cell].shade = step.kind === 'dead-end' ? 'fault' : 'subject';
    for (const [cell, digit, has] of step.literals ?? []) {
      const remarks = cells[cell].remarks ?? [];
      remarks.push(has ? `${digit}` : `≠${digit}`);
      cells[cell] = { shade: 'subject', remarks };
    }
    this.board.write(cells);
    this.#text.textContent = step.text;
    this.#clause.textContent = step.clause ? `clause: ${step.clause}` : '';
    const tallies = this.kinds.map((kind) => `${TALLIED[kind]} ${counts[kind] ?? 0}`);
    this.#counters.textContent = inARow(tallies);
    if (this.sections.length > 1) this.#showConflict(position);
  }

  /** @param {number} position */
  #showConflict(position) {
    // A graph comes with the clause, a few steps after its conflict.
    let end = position;
    while (['dead-end', 'cause'].includes(this.steps[end].kind)) end++;
    const graphs = this.steps.slice(0, end + 1).flatMap((step) => step.graph ?? []);
    const graph = graphs.at(-1);
    if (!graph) {
      this.#conflictHeading.textContent = 'Conflicts';
      this.#conflict.replaceChildren(html('p', { class: 'note' }, 'None yet. “Next conflict” goes to the first.'));
      return;
    }
    const isPast = !this.steps[end].graph;
    this.#conflictHeading.textContent = `Conflict ${graphs.length}${isPast ? ', now past' : ''}`;
    this.#conflict.replaceChildren(...conflictInFull(graph, this.#conflict.clientWidth));
  }
}

/**
 * A step lists only the cells that change, so the grid is replayed from the start.
 * @param {Step[]} steps
 * @param {number} position
 */
function replay(steps, position) {
  /** @type {Writing[]} */
  const cells = [];
  /** @type {Record<string, number>} */
  const counts = {};
  for (const { changes, kind, subjects } of steps.slice(0, position + 1)) {
    for (const [cell, digit, candidates] of changes)
      cells[cell] = { digit, candidates, isGuess: kind === 'guess' && subjects.includes(cell) };
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return { cells, counts };
}

/**
 * The steps at which any search has a conflict, in rising order.
 * @param {Search[]} searches
 */
function stepsWithConflicts(searches) {
  // Where a search has graphs, those are the conflicts worth going to.
  const withGraphs = searches.filter(({ steps }) => steps.some((step) => step.graph));
  const conflicts = [];
  for (const { steps } of withGraphs.length > 0 ? withGraphs : searches) {
    for (const [position, step] of steps.entries()) {
      if (step.kind === 'dead-end') conflicts.push(position);
    }
  }
  return conflicts.sort((left, right) => left - right);
}

export class Player {
  #play = html('button', { id: 'play' }, 'Play');
  #nextConflict = html('button', { id: 'next-conflict' }, 'Next conflict');
  #speed = html('select', { id: 'speed', 'aria-label': 'Speed' });
  #scrubber = html('input', { id: 'scrubber', type: 'range', min: 0, value: 0, 'aria-label': 'Step' });
  #position = html('span', { id: 'position' });
  #enlarge = html('button', { 'aria-pressed': 'false' }, 'Enlarge');
  #panelsBox = html('div', { class: 'panels' });
  /** @type {Panel[]} */
  #panels = [];
  /** @type {number[]} */
  #conflicts = [];
  #lastStep = 0;
  /** @type {number | undefined} */
  #timer;

  constructor() {
    const back = html('button', { id: 'back', 'aria-label': 'Step back' }, '←');
    const forward = html('button', { id: 'forward', 'aria-label': 'Step forward' }, '→');
    const controls = html('div', { class: 'controls' }, back, this.#play, forward, this.#nextConflict, this.#speed);
    controls.append(this.#scrubber, this.#position, this.#enlarge);
    const help =
      'A guessed digit is underlined; … is more candidates than fit. Keys: ← → step, space plays, Home and End jump.';
    this.element = html('div', { class: 'player' }, controls, this.#panelsBox, html('p', { class: 'note' }, help));

    for (const speed of [2, 10, 60])
      this.#speed.add(new Option(`${speed} steps/s`, String(speed), false, speed === 10));
    back.onclick = () => this.#move(-1);
    forward.onclick = () => this.#move(1);
    this.#play.onclick = () => this.setPlaying(!this.#isPlaying);
    this.#nextConflict.onclick = () => this.#goToNextConflict();
    this.#scrubber.oninput = () => this.#move(0);
    this.#speed.onchange = () => this.setPlaying(this.#isPlaying);
    this.#enlarge.onclick = () => {
      this.#enlarge.ariaPressed = String(this.#enlarge.ariaPressed !== 'true');
      this.#move(0);
    };
    // After a click, space should play, and not press that control again. A key's click has no count.
    document.addEventListener('click', ({ detail, target }) => {
      if (detail > 0 && target instanceof HTMLButtonElement) this.#play.focus({ preventScroll: true });
    });
    document.addEventListener('keydown', (event) => this.#press(event));
    addEventListener('resize', () => this.#show(this.#step));
  }

  /** @param {Recording} recording */
  load({ picture, searches }) {
    this.#panels = searches.map((search) => new Panel(search, picture));
    this.#panelsBox.replaceChildren(...this.#panels.flatMap((panel) => panel.sections));
    this.#lastStep = Math.max(...searches.map(({ steps }) => steps.length - 1));
    this.#scrubber.max = String(this.#lastStep);
    this.#conflicts = stepsWithConflicts(searches);
    this.#nextConflict.disabled = this.#conflicts.length === 0;
    this.#move(-Infinity);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    clearInterval(this.#timer);
    if (isPlaying && this.#step === this.#lastStep) this.#show(0);
    const milliseconds = 1000 / Number(this.#speed.value);
    this.#timer = isPlaying ? setInterval(() => this.#show(this.#step + 1), milliseconds) : undefined;
    this.#play.textContent = isPlaying ? 'Pause' : 'Play';
    for (const { narration } of this.#panels) narration.ariaLive = isPlaying ? 'off' : 'polite';
  }

  get #step() {
    return this.#scrubber.valueAsNumber;
  }

  get #isPlaying() {
    return this.#timer !== undefined;
  }

  /** After the last conflict comes the first again. */
  #goToNextConflict() {
    const next = this.#conflicts.find((step) => step > this.#step) ?? this.#conflicts[0];
    this.#move(next - this.#step);
  }

  /**
   * Pauses, and moves by so many steps. Moving by 0 draws the same step again.
   * @param {number} steps
   */
  #move(steps) {
    this.setPlaying(false);
    for (const { board } of this.#panels) board.enlarge(this.#enlarge.ariaPressed === 'true');
    this.#show(this.#step + steps);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const step = Math.max(0, Math.min(this.#lastStep, wanted));
    this.#scrubber.valueAsNumber = step;
    this.#position.textContent = `${step} / ${this.#lastStep}`;
    for (const panel of this.#panels) panel.show(step);
    if (step === this.#lastStep) this.setPlaying(false);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !this.element.checkVisibility()) return;
    const isOn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
    const far = this.#lastStep;
    const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -20, PageDown: 20, Home: -far, End: far }[key];
    // A control that has its own use for the key keeps it.
    const mayStep = !isOn('select, input:not(#scrubber)');
    const mayPlay = isOn('#speed, #scrubber') || !isOn('button, input, select, summary');
    if (steps !== undefined && mayStep) this.#move(steps);
    else if (key === ' ' && mayPlay) this.setPlaying(!this.#isPlaying);
    else return;
    event.preventDefault();
  }
}
