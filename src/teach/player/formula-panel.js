// What the player shows of a solver on a formula: the step in words, the clauses, the graph and the trail.

import { counted, html } from '../../formats/browser/dom.js';
import { clauseList, literalKey } from './formula-clauses.js';
import { trailGraph } from './formula-graph.js';
import { SolverState } from './formula-state.js';

const MOST_TRAIL_ENTRIES = 200;
const MOST_MOVES_IN_WORDS = 2;

class FormulaPanel {
  #recording;
  #text = html('span', { class: 'text' });
  #moves = html('span', { class: 'moves note' });
  narration = html('p', { class: 'said', tabindex: 0 }, this.#text, this.#moves);
  #clauses = html('div', { class: 'clauses', tabindex: 0, role: 'region', 'aria-label': 'Clauses' });
  #graph = html('div', { class: 'derivation', tabindex: 0, role: 'region', 'aria-label': 'Implication graph' });
  #trail = html('div', { class: 'trail', tabindex: 0, role: 'region', 'aria-label': 'Trail' });

  /** @param {FormulaRecording} recording */
  constructor(recording) {
    this.#recording = recording;
    this.steps = recording.steps;
    const columns = [
      html('section', {}, html('header', {}, html('h2', {}, 'Clauses'), literalKey()), this.#clauses),
      html('section', {}, html('header', {}, html('h2', {}, 'Implication graph')), this.#graph),
      html('section', {}, html('header', {}, html('h2', {}, 'Trail')), this.#trail),
    ];
    this.sections = [html('div', { class: 'formula' }, this.narration, ...columns)];
  }

  /** @param {number} position */
  show(position) {
    const state = new SolverState(this.#recording, position);
    this.#text.textContent = state.step.text;
    this.#moves.textContent = movesInWords(state);
    this.#clauses.replaceChildren(...clauseList(state, this.#recording.clause_count));
    this.#graph.replaceChildren(...trailGraph(state, this.#graph.clientWidth));
    this.#trail.replaceChildren(...trailByLevel(state));
    reveal(this.#clauses, ['[aria-current]', '.moved']);
    reveal(this.#graph, ['.node.subject', '.node.conflict']);
    this.#trail.scrollTop = this.#trail.scrollHeight;
  }
}

/**
 * Scrolls a box, and not the page, to the first of these selectors that matches anything in it.
 * @param {HTMLElement} box
 * @param {string[]} selectors
 */
function reveal(box, selectors) {
  const target = selectors.map((selector) => box.querySelector(selector)).find((element) => element !== null);
  if (!target) return;
  const outer = box.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  const pinned = box.querySelector('.pinned')?.clientHeight ?? 0;
  const isInView = inner.top >= outer.top + pinned && inner.bottom <= outer.bottom;
  if (!isInView) box.scrollTop += inner.top - outer.top - outer.height / 2;
}

/** @param {SolverState} state */
function movesInWords({ step, clauses, names }) {
  if (step.move_count === 0) return '';
  const listed = [];
  for (const [number, from, to] of step.moves.slice(0, MOST_MOVES_IN_WORDS)) {
    const clause = clauses.get(number);
    if (clause) listed.push(`in ${clause.label} from ${names[from]} to ${names[to]}`);
  }
  if (0 < listed.length && listed.length < step.move_count) listed.push('…');
  const count = `Then ${counted(step.move_count, 'watch moves', 'watches move')}`;
  return listed.length > 0 ? `${count}: ${listed.join('; ')}` : `${count}.`;
}

/** @param {SolverState} state */
function trailByLevel({ trail, names }) {
  if (trail.length === 0) return [html('p', { class: 'note' }, 'Empty.')];
  const latest = trail.slice(-MOST_TRAIL_ENTRIES);
  const earlier = trail.length - latest.length;
  /** @type {HTMLElement[]} */
  const elements = earlier > 0 ? [html('p', { class: 'note' }, `After ${counted(earlier, 'earlier literal')}:`)] : [];
  for (const level of new Set(latest.map((entry) => entry.level))) {
    const list = html('ul');
    for (const entry of latest.filter((entry) => entry.level === level)) {
      const origin = html('span', { class: 'note' }, originOf(entry));
      list.append(html('li', { class: entry.kind }, html('span', {}, names[entry.literal]), origin));
    }
    elements.push(html('div', {}, html('h3', {}, `Level ${level}`), list));
  }
  return elements;
}

/** @param {TrailEntry} entry */
function originOf({ kind, reason }) {
  if (reason) return reason.label;
  return { assume: 'assumed', decide: 'decided' }[kind] ?? 'flipped';
}

/**
 * @param {FormulaRecording} recording
 * @returns {Programme}
 */
export function formulaProgramme(recording) {
  const conflicts = recording.steps.flatMap((step, position) => (step.kind === 'conflict' ? [position] : []));
  const legend = 'The solver looks at a clause only some time after one of its two watched literals has become false.';
  return { panels: [new FormulaPanel(recording)], conflicts, legend };
}
