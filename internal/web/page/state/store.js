// What the user has made, and its one undo history.
import { batch, signal } from "../third_party/bundle.js";

export const EXAMPLE = `User-agent: *
Disallow: /cart/
Disallow: /account/
Allow: /account/help/

Sitemap: https://example.com/sitemap.xml
`;

export const store = {
  /** The file, with its own line ends. The form and the editor are two views of it. */
  text: signal(EXAMPLE),
  /** The file as it was opened or pasted, which Changes compares with. */
  baseline: signal(EXAMPLE),
  platform: signal(""),
  url: signal("/account/help/returns"),
  urls: signal(""),
  column: signal(""),
  agent: signal("Googlebot"),
  dialect: signal("auto"),
};

/** @typedef {keyof typeof store} Key */
/** @typedef {Partial<Record<Key, string>>} Patch */

export const keys = /** @type {Key[]} */ (Object.keys(store));

/** Sets some values, and returns the patch that sets them back. @param {Patch} patch @returns {Patch} */
export function apply(patch) {
  /** @type {Patch} */
  const before = {};
  batch(() => {
    for (const key of keys) {
      const value = patch[key];
      if (typeof value !== "string") continue;
      before[key] = store[key].peek();
      store[key].value = value;
    }
  });
  return before;
}

export const past = signal(/** @type {Patch[]} */ ([]));
export const future = signal(/** @type {Patch[]} */ ([]));
/** Counts undos and redos, so that a field can drop what was typed into it. */
export const jumps = signal(0);

/** The history is cut to this many characters, oldest first. */
const HISTORY_SIZE = 100e6;

/** @type {unknown} */
let lastRun = null;

/**
 * Makes a change that can be undone. Changes in a row with the same run, such as
 * the keystrokes in one field, are undone together.
 * @param {Patch} patch @param {unknown} [run]
 */
export function commit(patch, run) {
  if (keys.every((key) => patch[key] === undefined || patch[key] === store[key].peek())) return;
  batch(() => {
    const before = apply(patch);
    if (!run || run !== lastRun) {
      let size = 0;
      const all = [...past.peek(), before];
      const tooOld = all.findLastIndex((step) => {
        size += Object.values(step).reduce((sum, value) => sum + value.length, 0);
        return size > HISTORY_SIZE && step !== before;
      });
      past.value = all.slice(tooOld + 1);
    }
    future.value = [];
    lastRun = run;
  });
}

/** @param {typeof past} from @param {typeof past} to */
function jump(from, to) {
  const step = from.peek().at(-1);
  if (!step) return;
  lastRun = null;
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), apply(step)];
    jumps.value++;
  });
}

export const undo = () => jump(past, future);
export const redo = () => jump(future, past);

/** Takes a file as the new starting point. @param {string} text */
export const openText = (text) => commit({ text, baseline: text, platform: "" });
