// Engines timed on the board's puzzle, and on a set.

import { html, inARow, part } from '../../../formats/browser/dom.js';
import { download } from './files.js';
import { onSubmit } from './forms.js';
import { ask, isInBrowser } from './library.js';
import { announce, onChange, settings, state } from './store.js';
import { Task } from './task.js';

const [reportFrame, saveReport] = [part('#report', HTMLIFrameElement), part('#save-report', HTMLElement)];
const racing = new Task('#race-status', part('#race-result', HTMLElement));
const comparing = new Task('#compare-status', reportFrame);

/** @returns {Terms} */
const raceTerms = () => ({ engines: settings.engines, mode: settings.mode, seconds: Number(settings.seconds) || 0 });

/**
 * @param {Lane} lane
 * @param {number} longest The seconds that a whole bar stands for.
 */
function laneItem({ engine, approach, verdict, is_finished, note, seconds, time, phases, counters }, longest) {
  const parts = phases.length > 0 ? phases : [{ name: 'search', seconds: 1 }];
  const whole = parts.reduce((sum, phase) => sum + phase.seconds, 0);
  const bar = html(
    'div',
    {
      class: `bar ${approach} ${is_finished ? '' : 'unfinished'}`,
      style: `width: ${(100 * (seconds ?? 0)) / longest}%`,
    },
    ...parts.map((phase) => html('i', { class: phase.name, style: `flex-grow: ${(100 * phase.seconds) / whole}` })),
  );
  const figures = inARow([...phases.map((phase) => `${phase.name} ${phase.time}`), ...counters]);
  const details = [note, figures].filter(Boolean);
  const heading = html(
    'p',
    { class: 'heading' },
    html('b', {}, engine),
    html('span', { class: 'note' }, ['SAT', 'backtracking'].includes(approach) ? approach : ''),
    html('span', { class: 'time' }, time ? `${verdict} ${is_finished ? 'in' : 'after'} ${time}` : verdict),
  );
  return html('li', {}, heading, seconds === null ? '' : bar, html('p', { class: 'note' }, details.join(' · ')));
}

/** @param {Exchanges['race'][1]} race */
function showRace({ outcome, lanes }) {
  const longest = Math.max(...lanes.map((lane) => lane.seconds ?? 0));
  part('#outcome', HTMLElement).textContent = outcome;
  part('#lanes', HTMLElement).replaceChildren(...lanes.map((lane) => laneItem(lane, longest)));
}

const WARM_UP_MILLISECONDS = 1000;
/** @type {Set<string>} */
const warmEngines = new Set();

/**
 * A browser optimises WebAssembly only once it has run a while. Until then a large engine loses unfairly.
 * @param {string} puzzle
 * @param {Terms} terms
 * @param {AbortSignal} signal
 */
async function warmUp(puzzle, terms, signal) {
  const [engines, end] = [terms.engines.split(/\s+/), performance.now() + WARM_UP_MILLISECONDS];
  if (!isInBrowser || engines.every((engine) => warmEngines.has(engine))) return;
  while (performance.now() < end) await ask('race', { puzzle, terms: { ...terms, seconds: 0.03 } }, signal);
  for (const engine of engines) warmEngines.add(engine);
}

onChange(({ puzzle }) => {
  if (settings.view !== 'race') return racing.pause();
  if (state.isJudging || comparing.isRunning) {
    racing.reset();
    return racing.result?.setAttribute('aria-busy', 'true');
  }
  const terms = raceTerms();
  racing.keep('race', { puzzle, terms }, showRace, (signal) => warmUp(puzzle, terms, signal));
});

part('#race-again', HTMLElement).onclick = () => {
  racing.reset();
  announce();
};

onSubmit(part('#compare', HTMLFormElement), async () => {
  // The two would disturb each other's times.
  racing.pause();
  const report = await comparing.ask('compare', { set: settings.set, terms: raceTerms() });
  saveReport.hidden = !report;
  announce();
  if (!report) return;
  reportFrame.srcdoc = report;
  saveReport.onclick = () => download('report.html', report);
  reportFrame.scrollIntoView({ block: 'nearest' });
});
