// Text that may come as a file, or go as one.

import { html, part } from '../../../formats/browser/dom.js';
import { catalogue } from './library.js';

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
