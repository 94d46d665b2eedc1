// The list of clauses, with each literal's value and the two that each clause watches.

import { counted, html } from '../../formats/browser/dom.js';

const MOST_ROWS = 100;
const MOST_LITERALS_IN_A_ROW = 30;

/**
 * @param {import('./formula-state.js').SolverState} state
 * @param {number} clauseCount How many the file has.
 */
export function clauseList(state, clauseCount) {
  const clauses = clausesToList(state);
  const list = html('ul', {}, ...clauses.map((clause) => clauseRow(clause, state)));
  const learnedCount = [...state.clauses.values()].filter((clause) => clause.learned !== null).length;
  const total = clauseCount + learnedCount;
  if (clauses.length === total) return [list];
  const note = `Only ${clauses.length} of ${counted(total, 'clause')} are listed: those used last.`;
  return [html('p', { class: 'pinned note' }, note), list];
}

/**
 * All the clauses if they are few, and otherwise those that the latest steps used.
 * @param {import('./formula-state.js').SolverState} state
 */
function clausesToList({ clauses, steps, position }) {
  /** @type {Set<PageClause>} */
  const chosen = new Set();
  const choose = (/** @type {number | null} */ number) => {
    const clause = clauses.get(number ?? 0);
    if (clause && chosen.size < MOST_ROWS) chosen.add(clause);
  };
  for (let past = position; past >= 0 && chosen.size < MOST_ROWS; past--) {
    choose(steps[past].clause);
    for (const [number] of steps[past].moves) choose(number);
  }
  for (const number of clauses.keys()) choose(number);
  return [...chosen].sort((left, right) => left.number - right.number);
}

/**
 * @param {PageClause} clause
 * @param {import('./formula-state.js').SolverState} state
 */
function clauseRow(clause, state) {
  const watches = state.watchesOf(clause.number);
  const move = state.step.moves.findLast(([number]) => number === clause.number);
  // A long clause is cut short, but keeps the literals that matter now.
  const matters = [...watches, move?.[1], state.step.literal];
  const shown = clause.literals.filter((literal, place) => place < MOST_LITERALS_IN_A_ROW || matters.includes(literal));

  const body = html('span', { class: 'literals' });
  for (const literal of shown) {
    const chip = literalChip(literal, state);
    if (watches.includes(literal)) {
      chip.classList.add('watched');
      chip.append(html('span', { class: 'spoken' }, ', watched'));
    }
    chip.classList.toggle('left', literal === move?.[1]);
    body.append(chip);
  }
  const hidden = clause.literals.length - shown.length;
  if (hidden > 0) body.append(html('span', { class: 'note' }, `and ${hidden.toLocaleString('en')} more`));
  if (clause.literals.length === 0) body.append(html('span', { class: 'note' }, 'empty'));
  if (move) body.append(html('span', { class: 'move' }, `watch: ${state.names[move[1]]} → ${state.names[move[2]]}`));

  const row = html('li', { 'data-clause': clause.number }, html('span', { class: 'place note' }, clause.label), body);
  if (clause.number === state.step.clause) row.ariaCurrent = 'step';
  row.classList.toggle('conflict', row.ariaCurrent === 'step' && state.step.kind === 'conflict');
  row.classList.toggle('moved', move !== undefined);
  return row;
}

/**
 * A literal's name, styled by its value.
 * @param {number} literal
 * @param {import('./formula-state.js').SolverState} state
 */
function literalChip(literal, state) {
  const value = state.truthOf(literal);
  const spoken = html('span', { class: 'spoken' }, ` is ${value}`);
  return html('span', { class: `literal ${value}`, 'data-literal': literal }, state.names[literal], spoken);
}

/** What the styles of a literal mean. */
export function literalKey() {
  const styles = ['true', 'false', 'free', 'watched'];
  const samples = styles.map((style) => html('span', { class: `literal ${style}` }, style));
  return html('span', { class: 'literals note' }, ...samples);
}
