// Searches side by side, a step at a time. The lab and the page of `trace --html` both use it.

import { Board } from './board.js';
import { html, inARow } from './dom.js';
import { conflictInFull } from './graph.js';

/** @type {Record<string, string>} */
const TALLIED = { guess: 'guesses', forced: 'forced', 'dead-end': 'dead ends', undo: 'undone', learned: 'learnt' };

/** @param {string} engine As the library spells it, with any back end among the keys of `sat`. */
function shortName(engine) {
  const [name, keys = ''] = engine.split(':');
  if (name !== 'sat') return engine;
  const others = keys.split(',').filter((key) => key && !key.startsWith('backend='));
  return [keys.match(/backend=(\w+)/)?.[1] ?? 'varisat', others.join(',')].filter(Boolean).join(':');
}

/** One search's board and words. */
class Panel {
  board = new Board();
  #text = html('span', { class: 'text' });
  #clause = html('code', { class: 'clause' });
  #counters = html('p', { class: 'counters note' });
  said = html('p', { class: 'said', tabindex: 0 }, this.#text, this.#clause);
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
    this.sections = [html('section', {}, ...heading, this.board.element, this.#counters, this.said)];
    if (steps.some((step) => step.graph))
      this.sections.push(html('section', { class: 'analysis' }, this.#conflictHeading, this.#conflict));
  }

  /** @param {number} wanted */
  show(wanted) {
    const position = Math.min(wanted, this.steps.length - 1);
    const step = this.steps[position];
    const { cells, counts } = replay(this.steps, position);
    for (const cell of step.subjects) cells[cell].shade = step.kind === 'dead-end' ? 'fault' : 'subject';
    for (const [cell, digit, has] of step.literals ?? [])
      cells[cell] = { shade: 'subject', remarks: [...(cells[cell].remarks ?? []), `${has ? '' : '≠'}${digit}`] };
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
    const [graph, isPast] = [graphs.at(-1), !this.steps[end].graph];
    this.#conflictHeading.textContent = graph ? `Conflict ${graphs.length}${isPast ? ', now past' : ''}` : 'Conflicts';
    const none = html('p', { class: 'note' }, 'None yet. “Next conflict” goes to the first.');
    this.#conflict.replaceChildren(...(graph ? conflictInFull(graph, this.#conflict.clientWidth) : [none]));
  }
}

/**
 * A step lists only the cells that change, so the grid is replayed from the start.
 * @param {Step[]} steps
 * @param {number} position
 */
function replay(steps, position) {
  /** @type {[Writing[], Record<string, number>]} */
  const [cells, counts] = [[], {}];
  for (const { changes, kind, subjects } of steps.slice(0, position + 1)) {
    for (const [cell, digit, candidates] of changes)
      cells[cell] = { digit, candidates, isGuess: kind === 'guess' && subjects.includes(cell) };
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return { cells, counts };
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
  #last = 0;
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
    this.#play.onclick = () => this.setPlaying(this.#timer === undefined);
    this.#nextConflict.onclick = () =>
      this.#move((this.#conflicts.find((step) => step > this.#step) ?? this.#conflicts[0]) - this.#step);
    this.#scrubber.oninput = () => this.#move(0);
    this.#speed.onchange = () => this.setPlaying(this.#timer !== undefined);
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
    this.#last = Math.max(...searches.map(({ steps }) => steps.length - 1));
    this.#scrubber.max = String(this.#last);
    // Where a search has graphs, those are the conflicts worth going to.
    const withGraphs = searches.filter(({ steps }) => steps.some((step) => step.graph));
    this.#conflicts = (withGraphs.length > 0 ? withGraphs : searches)
      .flatMap(({ steps }) => steps.flatMap(({ kind }, position) => (kind === 'dead-end' ? [position] : [])))
      .sort((a, b) => a - b);
    this.#nextConflict.disabled = this.#conflicts.length === 0;
    this.#move(-Infinity);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    clearInterval(this.#timer);
    if (isPlaying && this.#step === this.#last) this.#show(0);
    this.#timer = isPlaying ? setInterval(() => this.#show(this.#step + 1), 1000 / +this.#speed.value) : undefined;
    this.#play.textContent = isPlaying ? 'Pause' : 'Play';
    for (const { said } of this.#panels) said.ariaLive = isPlaying ? 'off' : 'polite';
  }

  get #step() {
    return this.#scrubber.valueAsNumber;
  }

  /** @param {number} steps */
  #move(steps) {
    this.setPlaying(false);
    for (const { board } of this.#panels) board.enlarge(this.#enlarge.ariaPressed === 'true');
    this.#show(this.#step + steps);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const step = Math.max(0, Math.min(this.#last, wanted));
    this.#scrubber.valueAsNumber = step;
    this.#position.textContent = `${step} / ${this.#last}`;
    for (const panel of this.#panels) panel.show(step);
    if (step === this.#last) this.setPlaying(false);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !this.element.checkVisibility()) return;
    const isOn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
    const far = this.#last;
    const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -20, PageDown: 20, Home: -far, End: far }[key];
    if (steps !== undefined && !isOn('select, input:not(#scrubber)')) this.#move(steps);
    else if (key === ' ' && (isOn('#speed, #scrubber') || !isOn('button, input, select, summary')))
      this.setPlaying(this.#timer === undefined);
    else return;
    event.preventDefault();
  }
}
