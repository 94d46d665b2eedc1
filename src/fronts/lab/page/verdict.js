// Whether the puzzle has no solution, one or several, in words and as writing for the board.

import { part } from '../../../formats/browser/dom.js';
import { announce, onChange, state } from './store.js';
import { Task } from './task.js';

const verdictText = part('#verdict', HTMLElement);
const revealLabel = part('#reveal', HTMLElement);
const revealBox = part('input', HTMLInputElement, revealLabel);
const judging = new Task('#verdict-status', verdictText);
/** @type {{ puzzle?: string, verdict?: Verdict }} */
let judged = {};

revealBox.onchange = announce;

onChange(async ({ puzzle }) => {
  if (judged.puzzle === puzzle) return;
  const own = { puzzle };
  judged = own;
  state.isJudging = true;
  const verdict = await judging.ask('verdict', { puzzle });
  if (judged !== own) return;
  judged.verdict = verdict;
  verdictText.textContent = verdict?.text ?? '';
  verdictText.className = verdict?.kind ?? '';
  revealLabel.hidden = !verdict?.solutions.length;
  state.isJudging = false;
  announce();
});

/** @returns {Writing[]} */
export function verdictWriting() {
  const { kind, cells = [], solutions = [] } = judged.verdict ?? {};
  /** @type {Writing[]} */
  const writing = revealBox.checked && solutions[0] ? solutions[0].map((digit) => ({ digit })) : [];
  for (const cell of cells) {
    const remarks = solutions.map((solution) => String(solution[cell]));
    writing[cell] = kind === 'several' ? { shade: 'doubt', remarks, ...writing[cell] } : { shade: 'fault' };
  }
  return writing;
}
