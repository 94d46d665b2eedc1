// What the library hands to a page. A cell is its position in reading order, and a blank is the digit 0.

/** `formats::draw::Picture` */
interface Picture {
  svg: string;
  side: number;
  givens: number[];
  lettering: {
    cell: number;
    top: number;
    digit_size: number;
    digit_at: number[];
    candidate_size: number;
    candidate_at: number[][];
  };
  key: [text: string, colours: string[]][];
}

/** `teach::player::Recording` */
interface Recording {
  picture: Picture;
  searches: Search[];
}

interface Search {
  engine: string;
  about: string;
  steps: Step[];
}

interface Step {
  kind: string;
  text: string;
  clause: string | null;
  /** The cells that the step is about. */
  subjects: number[];
  changes: [cell: number, digit: number, candidates: number[]][];
  literals?: [cell: number, digit: number, has: boolean][];
  graph?: ImplicationGraph;
}

/** `teach::trace::graph::ImplicationGraph` */
interface ImplicationGraph {
  nodes: GraphNode[];
  guesses: string[];
  /** How many of the guesses the backjump keeps. */
  kept: number;
  learned: string;
  asserted: string;
}

interface GraphNode {
  label: string;
  words: string;
  level: number;
  /** An `earlier` node is above the cut, but not in it. Without a UIP there is no cut. */
  role: 'uip' | 'blamed' | 'implied' | 'conflict' | 'earlier';
  isDecision?: boolean;
  /** Whether the step is about this node. */
  isSubject?: boolean;
  /** Their positions in the graph's list of nodes. */
  causes: number[];
}

/** What the player plays. */
interface Programme {
  panels: Panel[];
  /** The steps that “Next conflict” goes to, in rising order. */
  conflicts: number[];
  /** A sentence on how to read the panels. */
  legend: string;
}

/** One search, as the player sees it. */
interface Panel {
  steps: unknown[];
  sections: HTMLElement[];
  /** It is read aloud when a step changes. */
  narration: HTMLElement;
  board?: { enlarge(isEnlarged: boolean): void };
  show(step: number): void;
}

/** What a page writes in a cell, beside any given. */
interface Writing {
  digit?: number;
  candidates?: number[];
  /** These are written in place of the candidates. */
  remarks?: string[];
  isGuess?: boolean;
  shade?: 'subject' | 'fault' | 'doubt';
}
