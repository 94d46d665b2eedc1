// The page of `cnf trace --html` and `cnf propagate --html`.

import { part } from '../../formats/browser/dom.js';
import { Player } from '../../formats/browser/player.js';
import { formulaProgramme } from './formula-panel.js';

const shown = new Player();
part('main', HTMLElement).append(shown.element);
shown.load(formulaProgramme(JSON.parse(part('#data', HTMLScriptElement).text)));
