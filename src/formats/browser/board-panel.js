// What the player shows of a search on a puzzle: its board, its words and its conflicts.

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
class BoardPanel {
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

/**
 * @param {Recording} recording
 * @returns {Programme}
 */
export function boardProgramme({ picture, searches }) {
  return {
    panels: searches.map((search) => new BoardPanel(search, picture)),
    conflicts: stepsWithConflicts(searches),
    legend: 'A guessed digit is underlined; … is more candidates than fit.',
  };
}
