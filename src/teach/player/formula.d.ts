// The trace of a formula, as the library hands it to its page. A literal is its DIMACS number.

/** `teach::player::formula::Recording` */
interface FormulaRecording {
  /** How many clauses the file has. The page may hold fewer. */
  clause_count: number;
  clauses: PageClause[];
  names: Record<number, string>;
  steps: FormulaStep[];
}

interface PageClause {
  number: number;
  label: string;
  learned: number | null;
  literals: number[];
  /** The two that it watches at first. */
  watched: number[] | null;
}

interface FormulaStep {
  kind: string;
  text: string;
  level: number;
  literal: number | null;
  /** The clause's number. */
  clause: number | null;
  derived: number[] | null;
  moves: [clause: number, from: number, to: number][];
  /** This also counts the moves in clauses that the page does not hold. */
  move_count: number;
}

/** A true literal on the trail. */
interface TrailEntry {
  literal: number;
  level: number;
  /** The kind of step that set it. */
  kind: string;
  /** The clause that forced it. */
  reason?: PageClause;
}
