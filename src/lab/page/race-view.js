// Engines timed on the board's puzzle, and on a set.

import { html, inARow, part } from '../../browser/dom.js';
import { download, onSubmit } from './fields.js';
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

onChange(({ puzzle }) => {
  if (settings.view !== 'race' || comparing.isRunning) return racing.pause();
  if (state.isJudging) {
    racing.reset();
    return racing.result?.setAttribute('aria-busy', 'true');
  }
  racing.keep('race', { puzzle, terms: raceTerms() }, ({ outcome, lanes }) => {
    const longest = Math.max(...lanes.map((lane) => lane.seconds ?? 0));
    part('#outcome', HTMLElement).textContent = outcome;
    part('#lanes', HTMLElement).replaceChildren(...lanes.map((lane) => laneItem(lane, longest)));
  });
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
