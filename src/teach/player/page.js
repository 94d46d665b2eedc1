// The page of `trace --html`.

import { boardProgramme } from '../../formats/browser/board-panel.js';
import { part } from '../../formats/browser/dom.js';
import { Player } from '../../formats/browser/player.js';

const shown = new Player();
part('main', HTMLElement).append(shown.element);
shown.load(boardProgramme(JSON.parse(part('#data', HTMLScriptElement).text)));
