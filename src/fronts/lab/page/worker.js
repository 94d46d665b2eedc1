// In the offline file, a thread that gets the compiled library and then answers requests.

self.onmessage = ({ data }) => {
  if (typeof data === 'string') postMessage(wasm_bindgen.reply(data));
  else wasm_bindgen.initSync({ module: data });
};
