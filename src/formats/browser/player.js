// The player shows searches side by side, a step at a time. The lab and the pages of `--html` all use it.
//
// `Player` has the controls, and a `Panel` for each search. It knows nothing of what a panel shows, which may be a
// board or a formula. The current step is kept in one place: the slider.

import { html } from './dom.js';

export class Player {
  #play = html('button', { id: 'play' }, 'Play');
  #nextConflict = html('button', { id: 'next-conflict' }, 'Next conflict');
  #speed = html('select', { id: 'speed', 'aria-label': 'Speed' });
  #scrubber = html('input', { id: 'scrubber', type: 'range', min: 0, value: 0, 'aria-label': 'Step' });
  #position = html('span', { id: 'position' });
  #enlarge = html('button', { 'aria-pressed': 'false' }, 'Enlarge');
  #help = html('p', { class: 'note' });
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
    this.element = html('div', { class: 'player' }, controls, this.#panelsBox, this.#help);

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

  /** @param {Programme} programme */
  load({ panels, conflicts, legend }) {
    this.#panels = panels;
    this.#panelsBox.replaceChildren(...panels.flatMap((panel) => panel.sections));
    this.#lastStep = Math.max(...panels.map(({ steps }) => steps.length - 1));
    this.#scrubber.max = String(this.#lastStep);
    this.#help.textContent = `${legend} Keys: ← → step, space plays, Home and End jump.`;
    this.#enlarge.hidden = !panels.some((panel) => panel.board);
    this.#conflicts = conflicts;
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
    for (const { board } of this.#panels) board?.enlarge(this.#enlarge.ariaPressed === 'true');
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
