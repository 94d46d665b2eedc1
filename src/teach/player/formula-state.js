// How a solver stood after one step of its trace. A step lists only what changes, so the steps are replayed from the
// start. Nothing is deduced here: every value and every watch is one that the solver reported.

/** The kinds of step that undo the levels above their own. */
const UNDOING = ['backjump', 'restart', 'flip'];
/** The kinds of step that make their literal true. */
const SETTING = ['assume', 'decide', 'forced', 'flip'];

export class SolverState {
  /** @type {TrailEntry[]} */
  trail = [];
  /**
   * The clauses that the solver has now, by number.
   * @type {Map<number, PageClause>}
   */
  clauses = new Map();
  /** @type {Map<number, TrailEntry>} */
  #entries = new Map();
  /**
   * The watches of each clause in which one has moved.
   * @type {Map<number, number[]>}
   */
  #moved = new Map();

  /**
   * @param {FormulaRecording} recording
   * @param {number} position
   */
  constructor({ clauses, names, steps }, position) {
    this.names = names;
    this.steps = steps;
    this.position = position;
    this.step = steps[position];
    const byNumber = new Map(clauses.map((clause) => [clause.number, clause]));
    for (const clause of clauses) if (clause.learned === null) this.clauses.set(clause.number, clause);
    for (const step of steps.slice(0, position + 1)) this.#apply(step, byNumber.get(step.clause ?? 0));
  }

  /**
   * @param {FormulaStep} step
   * @param {PageClause | undefined} clause
   */
  #apply({ kind, level, literal, moves }, clause) {
    if (UNDOING.includes(kind)) {
      const kept = this.trail.findLastIndex((entry) => entry.level <= level) + 1;
      for (const entry of this.trail.splice(kept)) this.#entries.delete(entry.literal);
    }
    // An assumption may be true already.
    if (SETTING.includes(kind) && literal !== null && !this.#entries.has(literal)) {
      const entry = { literal, level, kind, reason: clause };
      this.trail.push(entry);
      this.#entries.set(literal, entry);
    }
    if (kind === 'learn' && clause) this.clauses.set(clause.number, clause);
    if (kind === 'forget' && clause) this.clauses.delete(clause.number);
    for (const [number, from, to] of moves) {
      const others = this.watchesOf(number).filter((watched) => watched !== from);
      this.#moved.set(number, [...others, to]);
    }
  }

  /** @param {number} number A clause's. */
  watchesOf(number) {
    return this.#moved.get(number) ?? this.clauses.get(number)?.watched ?? [];
  }

  /**
   * A literal's place on the trail, if it is true.
   * @param {number} literal
   */
  entryOf(literal) {
    return this.#entries.get(literal);
  }

  /** @param {number} literal */
  truthOf(literal) {
    if (this.#entries.has(literal)) return 'true';
    return this.#entries.has(-literal) ? 'false' : 'free';
  }
}
