// One piece of work at a time, with a line that offers to stop it, or says what went wrong.

import { html, part } from '../../../formats/browser/dom.js';
import { ask } from './library.js';

export class Task {
  /** @type {AbortController | undefined} */
  #running;
  /** The last request that `keep` made. */
  #kept = '';

  /**
   * @param {string} line The selector of that line.
   * @param {HTMLElement} [result] What is out of date while it works, and hidden if it fails.
   */
  constructor(line, result) {
    this.line = part(line, HTMLElement);
    this.result = result;
    this.line.ariaLive = 'polite';
  }

  /**
   * Takes the place of any work that is going on. It gives nothing if it fails or is stopped.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work
   */
  async run(work) {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    const stop = html('button', { type: 'button' }, 'Stop');
    stop.onclick = () => running.abort();
    this.line.replaceChildren(html('div', { class: 'working' }, 'Working… ', stop));
    this.result?.setAttribute('aria-busy', 'true');
    try {
      const value = await work(running.signal);
      running.signal.throwIfAborted();
      this.#end(true);
      return value;
    } catch (error) {
      const said = error instanceof Error ? error.message : String(error);
      const [kind, text] = running.signal.aborted ? ['note', 'Stopped.'] : ['error', said];
      if (this.#running === running) this.#end(false, html('div', { class: kind }, text));
      return undefined;
    }
  }

  /**
   * @template {keyof Exchanges} Name
   * @param {Name} name
   * @param {Exchanges[Name][0]} request
   */
  ask(name, request) {
    return this.run((signal) => ask(name, request, signal));
  }

  /**
   * Asks, unless this is what it asked last.
   * @template {keyof Exchanges} Name
   * @param {Name} name
   * @param {Exchanges[Name][0]} request
   * @param {(reply: Exchanges[Name][1]) => void} show
   * @param {(signal: AbortSignal) => Promise<void>} [prepare] What to do first.
   */
  async keep(name, request, show, prepare) {
    const key = JSON.stringify(request);
    if (key === this.#kept) return;
    this.#kept = key;
    const reply = await this.run(async (signal) => {
      await prepare?.(signal);
      return ask(name, request, signal);
    });
    if (reply) show(reply);
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  /** Stops work that is no longer in view. `keep` will ask again. */
  pause() {
    if (this.#running) this.reset();
  }

  reset() {
    this.#running?.abort();
    this.#running = undefined;
    this.#kept = '';
    this.line.replaceChildren();
  }

  /**
   * @param {boolean} hasResult
   * @param {Node[]} remarks
   */
  #end(hasResult, ...remarks) {
    this.#running = undefined;
    this.line.replaceChildren(...remarks);
    this.result?.removeAttribute('aria-busy');
    this.result?.toggleAttribute('hidden', !hasResult);
  }
}
