// What the user has made, and its one undo history.
import { batch, computed, signal } from "../third_party/bundle.js";
import { EXAMPLE, leftoversOf } from "./example.js";
import { identified } from "./identity.js";

export const store = {
  /** The file, with its own line ends. The form and the editor are two views of it. */
  text: signal(EXAMPLE),
  /** The file as it was opened or pasted, which Changes compares with. */
  baseline: signal(EXAMPLE),
  /** "yes" until the user has changed the example, or chosen to keep it. */
  example: signal("yes"),
  /** The lines of the example that its first edit left in the file, until the user has chosen to keep them. */
  leftovers: signal(""),
  platform: signal(""),
  url: signal("/account/help/returns"),
  urls: signal(""),
  column: signal(""),
  agent: signal("Googlebot"),
  dialect: signal("auto"),
  /** What must stay open or closed, as a JSON list, or "". */
  expect: signal(""),
  /** What an imported policy holds beside its file and its expectations, or "". */
  policy: signal(""),
  /** The address that the file was loaded from and then the hosts that it governs, parted by spaces, or "". */
  site: signal(""),
};

/** The id of each line of the text. It is another array whenever the text has changed. */
export const ids = signal(identified(EXAMPLE).ids);

export const isExample = computed(() => store.example.value !== "" && store.text.value === EXAMPLE);

/** The file as it is now, as a patch that brings it back. */
export const snapshot = () => ({ text: store.text.peek(), ids: ids.peek(), example: isExample.peek() ? "yes" : "" });

/** @typedef {keyof typeof store} Key */
/** @typedef {Partial<Record<Key, string>> & {ids?: number[]}} Patch */

export const keys = /** @type {Key[]} */ (Object.keys(store));

/** @typedef {Record<Key, string>} Values */
/** @typedef {{past: Patch[], future: Patch[], ids: number[]}} History */

export const currentValues = () =>
  /** @type {Values} */ (Object.fromEntries(keys.map((key) => [key, store[key].peek()])));

export const INITIAL = currentValues();

/** The values of a whole draft, with the initial one for each that is not given. @param {Record<string, unknown>} given */
export const valuesOf = (given) =>
  /** @type {Values} */ (
    Object.fromEntries(keys.map((key) => [key, typeof given[key] === "string" ? given[key] : INITIAL[key]]))
  );

/** Sets some values, and returns the patch that sets them back. @param {Patch} patch @returns {Patch} */
export function apply(patch) {
  /** @type {Patch} */
  const before = {};
  batch(() => {
    if (typeof patch.text === "string" && patch.text !== store.text.peek()) {
      before.ids = ids.peek();
      ids.value = patch.ids ?? identified(patch.text).ids;
    }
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
/** Counts undos, redos, and new or opened files, so that a field can drop what was typed into it. */
export const jumps = signal(0);

/** The history is cut to this many characters, oldest first. */
const HISTORY_SIZE = 100e6;

/** @type {unknown} */
let lastRun = null;

/** @param {Patch} patch */
const changesNothing = (patch) => keys.every((key) => patch[key] === undefined || patch[key] === store[key].peek());

/** What a new text does to the example. @param {Patch} patch @returns {Patch} */
function endOfExample({ text = "", ids: newIds = [] }) {
  if (!isExample.peek()) return { example: "" };
  return { example: "", leftovers: leftoversOf(ids.peek(), { text, ids: newIds }) };
}

/**
 * Makes a change that can be undone. Changes in a row with the same run, such as
 * the keystrokes in one field, are undone together.
 * @param {Patch} patch @param {unknown} [run]
 */
export function commit(patch, run) {
  if (changesNothing(patch)) return;
  batch(() => {
    const isNewText = patch.text !== undefined && patch.text !== store.text.peek();
    const before = apply(isNewText ? { ...endOfExample(patch), ...patch } : patch);
    const earlier = run && run === lastRun && past.peek().at(-1);
    lastRun = run;
    if (earlier) {
      const step = { ...before, ...earlier };
      past.value = past.peek().slice(0, -1);
      if (changesNothing(step)) lastRun = null;
      else past.value = [...past.peek(), step];
    } else {
      let size = 0;
      const all = [...past.peek(), before];
      const tooOld = all.findLastIndex((step) => {
        size += Object.values(step).reduce((sum, value) => sum + value.length, 0);
        return size > HISTORY_SIZE && step !== before;
      });
      past.value = all.slice(tooOld + 1);
    }
    future.value = [];
  });
}

/** Makes a change that is undone together with the last one. @param {Patch} patch */
export const amend = (patch) => commit(patch, lastRun);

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

/** Puts another draft in the store, with its own history. @param {Values} values @param {History} [history] */
export function showValues(values, history) {
  lastRun = null;
  batch(() => {
    apply(values);
    ids.value = [...(history ?? identified(values.text)).ids]; // always another array, so that no answer under way fits
    past.value = history?.past ?? [];
    future.value = history?.future ?? [];
    jumps.value++;
  });
}
