// What the page is showing. The settings are in the address; whatever changes calls `announce`.

const DEFAULTS = {
  view: 'race',
  puzzle: '@inkala-2012',
  engines: 'naive mrv fast cp sat cdcl:amo=native,reduce=singles',
  mode: 'first',
  seconds: '1',
  set: 'hard',
  encoding: 'extended',
  amo: 'pairwise',
  reduce: 'none',
  pair: 'support',
  sum: 'combinations',
  watched: 'mrv cdcl',
  steps: '2000',
  lesson: '1',
};

/** @typedef {keyof typeof DEFAULTS} SettingName */
/** @typedef {Partial<Record<SettingName, string>>} Settings */

const SETTING_NAMES = /** @type {SettingName[]} */ (Object.keys(DEFAULTS));

export const settings = { ...DEFAULTS };

export const state = {
  /** @type {Sheet | undefined} */
  sheet: undefined,
  /** The chosen cells, in the order that they were chosen. @type {number[]} */
  selection: [],
  /** The cells of the rule that a view is about. @type {number[]} */
  pointed: [],
  /** What a view writes on the board, in place of the verdict. @type {{ puzzle: string, digits: number[] } | undefined} */
  deduced: undefined,
  /** The verdict is being worked out, and a race would be timed against it. */
  isJudging: true,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {(sheet: Sheet) => void} listener Called after any change, once there is a puzzle. */
export function onChange(listener) {
  listeners.push(() => state.sheet && listener(state.sheet));
}

export function announce() {
  for (const listener of listeners) listener();
}

/**
 * @param {Settings} changes
 * @param {{ isNewPlace?: boolean }} options Whether the browser's Back should undo it.
 */
export function change(changes, { isNewPlace = false } = {}) {
  Object.assign(settings, changes);
  const chosen = SETTING_NAMES.filter((name) => settings[name] !== DEFAULTS[name]);
  const query = String(new URLSearchParams(chosen.map((name) => [name, settings[name]])));
  const address = `#${query.replace(/%(40|3A|2C)/g, decodeURIComponent)}`;
  if (address !== (location.hash || '#')) history[isNewPlace ? 'pushState' : 'replaceState'](null, '', address);
  announce();
}

/** @param {Settings} chosen An empty value stands for the default. */
export function orDefaults(chosen) {
  return Object.fromEntries(
    SETTING_NAMES.filter((name) => name in chosen).map((it) => [it, chosen[it] || DEFAULTS[it]]),
  );
}

export function inAddress() {
  return { ...DEFAULTS, ...orDefaults(Object.fromEntries(new URLSearchParams(location.hash.slice(1)))) };
}

/**
 * Goes where a lab's address leads, whichever site it is from. False if the text is no such address.
 * @param {string} text
 */
export function followAddress(text) {
  const query = text.trim().match(/^(?:https?|file):[^\s#]*#(\S+)$/)?.[1];
  const isOurs = query !== undefined && SETTING_NAMES.some((name) => new URLSearchParams(query).has(name));
  if (isOurs) location.hash = query;
  return isOurs;
}
