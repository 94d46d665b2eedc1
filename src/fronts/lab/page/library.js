// The one way to the library: workers if the page holds it as WebAssembly, and otherwise the page's server.

import { part } from '../../../formats/browser/dom.js';

/** @typedef {(request: string, signal?: AbortSignal) => Promise<string>} Carrier */

/** @type {Carrier} */
async function throughServer(body, signal) {
  const response = await fetch('ask', { method: 'POST', body, signal }).catch(() => {
    throw new Error('The lab does not answer. Is “sudolab lab” still running?');
  });
  return response.text();
}

/** @returns {Carrier} */
function throughWorkers() {
  const packed = Uint8Array.from(atob(part('#wasm', HTMLScriptElement).text), (byte) => byte.charCodeAt(0));
  const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip')));
  const compiled = unpacked.arrayBuffer().then(WebAssembly.compile);
  const source = URL.createObjectURL(new Blob([part('#worker', HTMLScriptElement).text], { type: 'text/javascript' }));
  /** @type {Worker[]} */
  const idle = [];
  const hire = (/** @type {WebAssembly.Module} */ library) => {
    const worker = new Worker(source);
    worker.postMessage(library);
    return worker;
  };
  return async (request, signal) => {
    const library = await compiled;
    signal?.throwIfAborted();
    const worker = idle.pop() ?? hire(library);
    return new Promise((resolve, reject) => {
      // A busy worker hears no message, so it can only be ended.
      const end = () => {
        worker.terminate();
        reject(new Error('The library failed. It may have run out of memory.'));
      };
      signal?.addEventListener('abort', end);
      worker.onerror = end;
      worker.onmessage = ({ data }) => {
        signal?.removeEventListener('abort', end);
        idle.push(worker);
        resolve(data);
      };
      worker.postMessage(request);
    });
  };
}

export const isInBrowser = document.querySelector('#wasm') !== null;
const carry = isInBrowser ? throughWorkers() : throughServer;

/**
 * @template {keyof Exchanges} Name
 * @param {Name} name
 * @param {Exchanges[Name][0]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Exchanges[Name][1]>}
 */
export async function ask(name, request, signal) {
  const reply = JSON.parse(await carry(JSON.stringify({ [name]: request }), signal));
  if ('error' in reply) throw new Error(reply.error);
  return reply.ok;
}

export const catalogue = ask('catalogue', {});
