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
  role: 'uip' | 'blamed' | 'implied' | 'conflict';
  /** Their positions in the graph's list of nodes. */
  causes: number[];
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
