// Reading what is typed in a form.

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
