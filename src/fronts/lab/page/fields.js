// The fields that are settings, and the menus that the library fills.

import { html, part } from '../../../formats/browser/dom.js';
import { change, onChange, settings } from './store.js';

/** @import { SettingName } from './store.js' */

/** @param {Catalogue} choices */
export function setUpFields({ menus, lessons }) {
  for (const menu of document.querySelectorAll('[data-menu]'))
    menu.append(...menus[menu.getAttribute('data-menu') ?? ''].map((name) => new Option(name)));
  const numbered = lessons.map((title, index) => new Option(`${index + 1}. ${title}`, String(index + 1)));
  part('[data-setting=lesson]', HTMLSelectElement).append(...numbered);
  for (const field of document.querySelectorAll('[data-setting]'))
    if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) bindSetting(field);
  for (const row of document.querySelectorAll('[data-chips]')) addChips(row, menus);
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function bindSetting(field) {
  const name = /** @type {SettingName} */ (field.dataset.setting);
  /** @type {string | undefined} */
  let shown;
  field.onchange = () => change({ [name]: field.value });
  onChange(() => {
    // Anything else may change while somebody is typing here.
    if (shown !== settings[name]) field.value = settings[name];
    shown = settings[name];
  });
}

/**
 * @param {Element} row Buttons that each put an engine into a list, or take it out.
 * @param {Catalogue['menus']} menus Has the row's engines, under the name of its setting.
 */
function addChips(row, menus) {
  const name = /** @type {SettingName} */ (row.getAttribute('data-chips'));
  const listed = () => settings[name].split(/\s+/).filter(Boolean);
  for (const engine of menus[name]) {
    const chip = row.appendChild(html('button', {}, engine));
    chip.onclick = () => {
      const others = listed().filter((other) => other !== engine);
      change({ [name]: (listed().includes(engine) ? others : [...others, engine]).join(' ') });
    };
    onChange(() => chip.setAttribute('aria-pressed', String(listed().includes(engine))));
  }
}
