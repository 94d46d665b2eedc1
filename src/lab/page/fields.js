// Forms: fields that are settings, menus from the library, and text that may come as a file.

import { html, part } from '../../browser/dom.js';
import { catalogue } from './library.js';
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
  for (const row of document.querySelectorAll('[data-chips]')) addChips(row);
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

/** @param {Element} row Buttons that each put an engine into a list, or take it out. */
function addChips(row) {
  const name = /** @type {SettingName} */ (row.getAttribute('data-chips'));
  const listed = () => settings[name].split(/\s+/).filter(Boolean);
  for (const engine of row.getAttribute('data-names')?.split(' ') ?? []) {
    const chip = row.appendChild(html('button', {}, engine));
    chip.onclick = () => {
      const others = listed().filter((other) => other !== engine);
      change({ [name]: (listed().includes(engine) ? others : [...others, engine]).join(' ') });
    };
    onChange(() => chip.setAttribute('aria-pressed', String(listed().includes(engine))));
  }
}

/**
 * A field's text, unless it is empty.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function typedIn(form, name) {
  return String(new FormData(form).get(name) ?? '').trim() || undefined;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function numberIn(form, name) {
  const typed = typedIn(form, name);
  return typed === undefined ? undefined : Number(typed);
}

/**
 * @param {HTMLFormElement} form
 * @returns {GridKeys}
 */
export function gridKeysIn(form) {
  const words = ['box', 'alphabet', 'format', 'numbering'].map((name) => [name, typedIn(form, name)]);
  return { size: numberIn(form, 'size'), ...Object.fromEntries(words) };
}

/**
 * @param {HTMLFormElement} form
 * @param {(event: SubmitEvent) => void} act
 */
export function onSubmit(form, act) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act(event);
  };
}

/** A form's text: what is typed in it, or else the last file that was chosen or dropped there. */
export class TextSource {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.area = part('textarea', HTMLTextAreaElement, form);
    this.picker = part('[type=file]', HTMLInputElement, form);
    this.area.oninput = () => this.type(this.area.value);
    this.picker.onchange = () => form.requestSubmit();
    form.ondrop = (event) => this.drop(event);
  }

  /** @param {string} text */
  type(text) {
    if (this.area.value !== text) this.area.value = text;
    this.picker.value = '';
  }

  /** @param {DragEvent} event */
  drop(event) {
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    this.picker.files = event.dataTransfer.files;
    this.form.requestSubmit();
  }

  /** @returns {Promise<Given>} */
  async read() {
    const [{ most_file_bytes, too_large }, files] = [await catalogue, [...(this.picker.files ?? [])]];
    if (files.length > 1) throw new Error('That is several files; give one at a time.');
    if ((files[0]?.size ?? this.area.value.length) > most_file_bytes) throw new Error(too_large);
    return files[0] ? [...new Uint8Array(await files[0].arrayBuffer())] : this.area.value;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
