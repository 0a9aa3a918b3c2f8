// Runs the Go engine as WebAssembly, off the page's thread. Only the static site uses it.

/**
 * @typedef {{importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void>}} Go
 * @typedef {{importScripts: (url: string) => void, Go: new () => Go,
 *   robotsmithCall: (name: string, body: string) => string}} Scope
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));

/** @returns {Promise<void>} */
async function load() {
  scope.importScripts("third_party/wasm_exec.js");
  const response = await fetch("engine.wasm");
  if (!response.ok) throw new Error(`engine.wasm answers with status ${response.status}`);
  const go = new scope.Go();
  // Not instantiateStreaming, which fails on hosts that do not know the file's type.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  go.run(instance);
}

/** @param {unknown} error @returns {void} */
function fail(error) {
  postMessage({ failure: error instanceof Error ? error.message : String(error) });
}

const loaded = load();
// Loading may fail before the page has asked anything.
loaded.catch(fail);

self.onmessage = async ({ data }) => {
  try {
    await loaded;
    const reply = scope.robotsmithCall(data.name, data.body);
    postMessage(reply ? { reply } : { failure: "it has stopped" });
  } catch (error) {
    fail(error);
  }
};
