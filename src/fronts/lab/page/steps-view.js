// The player, on the board's puzzle.

import { boardProgramme } from '../../../formats/browser/board-panel.js';
import { part } from '../../../formats/browser/dom.js';
import { Player } from '../../../formats/browser/player.js';
import { onChange, settings } from './store.js';
import { Task } from './task.js';

const player = new Player();
const tracing = new Task('#steps-status', player.element);

player.element.hidden = true;
part('[data-view=steps]', HTMLElement).append(player.element);

onChange(({ puzzle }) => {
  if (settings.view !== 'steps') {
    player.setPlaying(false);
    return tracing.pause();
  }
  const steps = Math.min(Math.max(0, Math.floor(Number(settings.steps)) || 0), 2 ** 31);
  const request = { puzzle, engines: settings.watched, steps };
  tracing.keep('trace', request, (recording) => player.load(boardProgramme(recording)));
});
