// The implication graph of the trail. A node is a true literal, with an edge from each literal that forced it.
//
// While a conflict is analysed, the clause that the solver derives is a cut: the literals that it negates are just
// above the cut, and all that leads from them to the conflict is below it.

import { counted, html } from '../../formats/browser/dom.js';
import { drawGraph } from '../../formats/browser/graph.js';

/** More nodes than this are hard to follow, so only a cut and what is below it may have more. */
const USUAL_NODES = 20;
const MOST_NODES = 60;
/** A trail that is no longer than this is drawn whole, even beside a conflict. */
const SHORT_TRAIL = 10;
const MOST_LITERALS_IN_WORDS = 8;
const LONGEST_LABEL = 16;
/** The kinds of step that follow a conflict while its trail still stands. */
const ANALYSING = ['resolve', 'first-uip', 'shorten', 'learn'];

/** @typedef {import('./formula-state.js').SolverState} State */

/**
 * A conflict, with the true literals that made it. The cut, if there is one, has the literals that `derived` negates.
 * @typedef {{ causes: number[], derived: number[], uip?: number }} Analysis
 */

/**
 * The graph, with the words that go with it.
 * @param {State} state
 * @param {number} width
 */
export function trailGraph(state, width) {
  const analysis = currentAnalysis(state);
  const nodes = trailNodes(state, analysis);
  if (nodes.length === 0) return [html('p', { class: 'note' }, 'No literal is true.')];

  const heading = analysis?.uip === undefined ? [] : cutInWords(state, analysis.uip, analysis.derived);
  const drawn = nodes.filter((node) => node.role !== 'conflict').length;
  if (drawn < state.trail.length) {
    const note = `Only ${drawn} of ${counted(state.trail.length, 'true literal')} are drawn: those nearest to this step.`;
    heading.push(html('div', { class: 'note' }, note));
  }
  return [
    html('div', { class: 'cut-words pinned' }, ...heading),
    drawGraph(nodes, width),
    html('p', { class: 'note' }, 'A box with square corners was decided, assumed or flipped. @n is the level.'),
  ];
}

/**
 * @param {State} state
 * @param {number} uip
 * @param {number[]} derived
 */
function cutInWords({ names, step }, uip, derived) {
  const words = derived.slice(0, MOST_LITERALS_IN_WORDS).map((literal) => names[literal]);
  if (words.length < derived.length) words.push(`… (${derived.length - words.length} more)`);
  const title = step.kind === 'learn' ? 'Learned: ' : 'The cut gives: ';
  return [html('b', {}, 'First UIP: '), `${names[uip]}. `, html('b', {}, title), words.join('\u00a0∨ ')];
}

/**
 * The conflict that the current step is about, if any. Until the first UIP has been reached, its cut is shown ahead.
 * @param {State} state
 * @returns {Analysis | undefined}
 */
function currentAnalysis({ steps, position, step, clauses }) {
  let start = step.kind === 'end' ? position - 1 : position;
  while (ANALYSING.includes(steps[start].kind)) start--;
  const conflict = clauses.get(steps[start].clause ?? 0);
  if (steps[start].kind !== 'conflict' || !conflict) return undefined;
  const causes = conflict.literals.map((literal) => -literal);

  let atUip = start + 1;
  while (steps[atUip].kind === 'resolve') atUip++;
  if (steps[atUip].kind !== 'first-uip') return { causes, derived: [] };
  const latest = steps.slice(atUip, Math.max(atUip, position) + 1).findLast(({ derived }) => derived !== null);
  const learned = step.kind === 'learn' ? clauses.get(step.clause ?? 0)?.literals : undefined;
  return { causes, derived: learned ?? latest?.derived ?? [], uip: steps[atUip].literal ?? undefined };
}

/**
 * Some literals and all that led to them, nearest first.
 * @param {number[]} literals
 * @param {(literal: number) => number[]} causesOf
 */
function withAncestors(literals, causesOf) {
  const found = new Set(literals);
  // A set's loop also meets what is added on the way.
  for (const literal of found) for (const cause of causesOf(literal)) found.add(cause);
  return found;
}

/**
 * @param {State} state
 * @param {Analysis | undefined} analysis
 */
function trailNodes(state, analysis) {
  const hasCut = analysis?.uip !== undefined;
  // A learned clause leaves out what is false at level 0, so the cut does too.
  const counts = (/** @type {number} */ literal) => !hasCut || state.entryOf(literal)?.level !== 0;
  const causesOf = (/** @type {number} */ literal) => {
    const others = state.entryOf(literal)?.reason?.literals.filter((other) => other !== literal) ?? [];
    return others.map((other) => -other).filter(counts);
  };
  const conflictCauses = analysis?.causes.filter(counts) ?? [];
  const cut = new Set(analysis?.derived.map((literal) => -literal));
  const downFromCut = withAncestors(conflictCauses, (literal) => (cut.has(literal) ? [] : causesOf(literal)));

  /** @type {(literal: number) => GraphNode['role']} */
  const roleOf = (literal) => {
    if (literal === analysis?.uip) return 'uip';
    if (cut.has(literal)) return 'blamed';
    return hasCut && downFromCut.has(literal) ? 'implied' : 'earlier';
  };

  const latest = state.trail.map((entry) => entry.literal).reverse();
  const ancestors = withAncestors(analysis ? conflictCauses : latest.slice(0, 1), causesOf);
  const drawn = chooseNodes(analysis, ancestors, downFromCut, latest.filter(counts));

  /** @type {GraphNode[]} */
  const nodes = [];
  /** @type {Map<number, number>} */
  const positions = new Map();
  const positionsOf = (/** @type {number[]} */ literals) => literals.flatMap((literal) => positions.get(literal) ?? []);
  for (const { literal, level, kind } of state.trail.filter((entry) => drawn.has(entry.literal))) {
    const role = roleOf(literal);
    // No edge runs up through the cut.
    const causes = causesOf(literal).filter((cause) => role === 'implied' || roleOf(cause) !== 'implied');
    const words = state.names[literal];
    const label = shortened(words);
    const isDecision = ['decide', 'assume', 'flip'].includes(kind);
    const isSubject = Math.abs(literal) === Math.abs(state.step.literal ?? 0);
    positions.set(literal, nodes.length);
    nodes.push({ label, words, level, role, causes: positionsOf(causes), isDecision, isSubject });
  }
  if (analysis) {
    const causes = positionsOf(conflictCauses);
    nodes.push({ label: 'conflict', words: 'the conflict', level: state.step.level, role: 'conflict', causes });
  }
  return nodes;
}

/**
 * The literals to draw. What led to this step comes first.
 * @param {Analysis | undefined} analysis
 * @param {Set<number>} ancestors What led to this step, nearest first.
 * @param {Set<number>} downFromCut The literals of the cut, and those between it and the conflict.
 * @param {number[]} latest The trail, from its end.
 */
function chooseNodes(analysis, ancestors, downFromCut, latest) {
  // If too much led to a conflict, we go no further back than its cut.
  if (analysis?.uip !== undefined && ancestors.size > USUAL_NODES) {
    return new Set([analysis.uip, ...downFromCut].slice(0, MOST_NODES));
  }
  // The rest of a long trail would only hide the paths to a conflict.
  const rest = analysis && latest.length > SHORT_TRAIL ? [] : latest;
  const candidates = new Set([...ancestors, ...rest]);
  return new Set([...candidates].slice(0, USUAL_NODES));
}

/**
 * Cuts the middle out of a long name. Its end is kept, as that is where the indices are.
 * @param {string} name
 */
function shortened(name) {
  const half = LONGEST_LABEL / 2;
  return name.length > LONGEST_LABEL ? `${name.slice(0, half - 1)}…${name.slice(-half)}` : name;
}
