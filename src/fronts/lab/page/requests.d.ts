// What the page may ask the library, and what comes back. `src/fronts/lab/mod.rs` is the other end.

/** Typed, or the bytes of a file. */
type Given = string | number[];

interface Catalogue {
  menus: Record<string, string[]>;
  lessons: string[];
  most_file_bytes: number;
  too_large: string;
}

interface Sheet {
  /** One line that stands for it in requests and the address. */
  puzzle: string;
  title: string | null;
  picture: Picture;
  rules: { name: string; cells: number[] }[];
}

interface Verdict {
  kind: 'unsolvable' | 'unique' | 'several' | 'undecided';
  text: string;
  /** The conflict, or where two solutions differ. */
  cells: number[];
  solutions: number[][];
}

interface Lane {
  engine: string;
  approach: string;
  verdict: string;
  is_finished: boolean;
  note: string | null;
  seconds: number | null;
  time: string | null;
  phases: { name: string; seconds: number; time: string }[];
  counters: string[];
}

interface Family {
  name: string;
  variables: number;
  clauses: number;
}

interface Excerpt {
  family: string;
  count: number;
  clauses: [words: string, numbers: string][];
}

interface GridKeys {
  size?: number;
  box?: string;
  alphabet?: string;
  format?: string;
  numbering?: string;
}

type Change = { give: { cells: string[]; digit: number | null } } | { add: object } | { remove: number };
type Terms = { engines: string; mode: string; seconds: number };
type Formula = { puzzle: string; options: Record<'encoding' | 'amo' | 'reduce' | 'pair' | 'sum', string> };

/** By name: the request, and its reply. */
interface Exchanges {
  catalogue: [Record<never, never>, Catalogue];
  read: [{ text: Given; grid?: GridKeys; position?: number }, { sheet: Sheet; count: number }];
  edit: [{ puzzle: string; change: Change }, Sheet];
  generate: [{ grid: GridKeys; seed?: number; grade?: string; fill?: number }, Sheet];
  verdict: [{ puzzle: string }, Verdict];
  race: [{ puzzle: string; terms: Terms }, { outcome: string; lanes: Lane[] }];
  compare: [{ set: string; terms: Terms }, string];
  trace: [{ puzzle: string; engines: string; steps: number }, Recording];
  encode: [Formula, { families: Family[]; propagation: string; digits: number[] }];
  clauses: [{ formula: Formula; subject: { cell: string } | { rule: number } }, Excerpt[]];
  dimacs: [{ formula: Formula; annotate: boolean }, string];
  decode: [{ formula: Formula; model: Given }, { text: string; digits: number[] }];
  audit: [{ cnf: Given; puzzle?: string; grid: GridKeys }, string];
  lesson: [{ lesson: string }, { html: string; answer: 'word' | 'puzzle' | 'formula' }];
  mark: [{ lesson: string; answer: Given }, { is_right: boolean; text: string }];
}

/** The script that wasm-bindgen writes, which comes before `worker.js`. */
declare const wasm_bindgen: {
  initSync(source: { module: WebAssembly.Module }): void;
  reply(request: string): string;
};
