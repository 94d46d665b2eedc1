// Starting the page, and going from place to place: by a link, or by the address.

import { part } from '../../../formats/browser/dom.js';
import { setUpFields } from './fields.js';
import { ask, catalogue } from './library.js';
import { openTyped } from './puzzle-view.js';
import { putOnBoard } from './sheet.js';
import { change, inAddress, onChange, orDefaults, settings, state } from './store.js';
import { Task } from './task.js';

/** @import { Settings } from './store.js' */

const views = [...document.querySelectorAll('[data-view]')];
const arriving = new Task('#edit-status');

/** @param {Settings} place */
async function go(place, isNewPlace = false) {
  const { puzzle, ...others } = place;
  if (others.view && !views.some((view) => view.getAttribute('data-view') === others.view)) others.view = 'race';
  if (puzzle === undefined || puzzle === state.sheet?.puzzle) return change(others, { isNewPlace });
  const read = await arriving.ask('read', { text: puzzle });
  if (read?.count === 1) return putOnBoard(read.sheet, others, isNewPlace);
  // The form for a pasted puzzle has room to say what is wrong, and to put it right.
  putOnBoard(state.sheet ?? (await ask('generate', { grid: {} })), others);
  arriving.reset();
  openTyped(puzzle);
}

document.addEventListener('click', (event) => {
  const place = event.target instanceof Element && event.target.closest('[data-go]')?.getAttribute('data-go');
  if (!place || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(orDefaults(JSON.parse(place)), true);
});

addEventListener('popstate', () => go(inAddress()));

onChange(() => {
  document.body.dataset.showing = settings.view;
  for (const view of views) view.toggleAttribute('hidden', view.getAttribute('data-view') !== settings.view);
  for (const link of document.querySelectorAll('nav a'))
    link.ariaCurrent = link.getAttribute('href') === `#view=${settings.view}` ? 'page' : null;
});

catalogue
  .then(setUpFields)
  .then(() => go(inAddress()))
  .catch((error) => {
    part('#verdict', HTMLElement).textContent = `The lab cannot start: ${error.message}`;
  });
