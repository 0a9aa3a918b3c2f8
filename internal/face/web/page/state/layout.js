// How the window is shared out. Each arrangement keeps its own sizes and folds, in localStorage.
import { computed, effect, signal } from "../third_party/bundle.js";
import { draftId } from "./draft.js";
import { splitLines } from "./lines.js";
import { future, jumps, store } from "./store.js";

/** @typedef {"form" | "results"} Pane */
/** @typedef {{size?: number, folded?: boolean}} Choice what the user has set; a size is a percentage of the window */

const KEY = "robotsmith.layout";
const VERSION = 1;

export const SMALLEST = 15;
export const LARGEST = 70;

/** A file of more lines than this comes before the form. */
const LONG = 30;

/** Whether the window has room for the form beside a long file. */
const isWide = () => innerWidth >= 1600;

/** A short file and a long one each have an arrangement of the three columns. */
const USUAL_SIZES = { short: { form: 33, results: 36 }, long: { form: 27, results: isWide() ? 33 : 42 } };

/** The names under which choices are stored. "stacked.results" may be there too, but is a height. */
const STORED_AS = {
  short: { form: "stacked.form", results: "short.results" },
  long: { form: "columns.form", results: "columns.results" },
};

export const arrangement = signal(/** @type {keyof typeof USUAL_SIZES} */ ("short"));

/** Whether the form gives way to the file, unless the user says otherwise. */
const isCrowded = signal(false);

/** Whether the results have the whole window. That is for a moment, and is not saved. */
export const isWhole = signal(false);

/** @returns {Record<string, Choice | undefined>} */
function savedChoices() {
  try {
    const { version, panes } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return version === VERSION ? { ...panes } : {};
  } catch {
    return {};
  }
}

const choices = signal(savedChoices());

/** @param {Pane} pane @param {Choice} choice */
function choose(pane, choice) {
  const name = STORED_AS[arrangement.peek()][pane];
  choices.value = { ...choices.peek(), [name]: { ...choices.peek()[name], ...choice } };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, panes: choices.peek() }));
  } catch {
    // With storage full or off, the choice lasts until the page is closed.
  }
}

/** @param {Pane} pane @param {boolean} usuallyFolded */
function stateOf(pane, usuallyFolded) {
  const { size, folded } = choices.value[STORED_AS[arrangement.value][pane]] ?? {};
  const isSound = typeof size === "number" && size >= SMALLEST && size <= LARGEST;
  return {
    size: isSound ? size : USUAL_SIZES[arrangement.value][pane],
    folded: typeof folded === "boolean" ? folded : usuallyFolded,
  };
}

export const panes = computed(() => ({ form: stateOf("form", isCrowded.value), results: stateOf("results", false) }));

/** @param {Pane} pane @param {number} size */
export const resize = (pane, size) =>
  choose(pane, { size: Math.min(LARGEST, Math.max(SMALLEST, Math.round(size * 10) / 10)) });

/** @param {Pane} pane */
export const resetSize = (pane) => choose(pane, { size: undefined });

/** @param {Pane} pane */
export const fold = (pane) => choose(pane, { folded: true });

/** @param {Pane} pane */
export function unfold(pane) {
  if (panes.peek()[pane].folded) choose(pane, { folded: false });
}

/** @param {string} text */
const isLong = (text) => splitLines(text).length > LONG;

function arrange() {
  const isFileFirst = isLong(store.text.peek());
  arrangement.value = isFileFirst ? "long" : "short";
  // A file that grew long in the form has a short baseline, and its author still wants the form.
  isCrowded.value = isFileFirst && isLong(store.baseline.peek()) && !isWide();
}

/** Keeps the form on show beside a long file that was opened from it. */
export function keepForm() {
  isCrowded.value = false;
}

/** Chooses the arrangement whenever a file is opened. Typing and undoing never change it. */
export function startArranging() {
  effect(() => {
    draftId.value;
    store.baseline.value;
    arrange();
  });
  effect(() => {
    jumps.value;
    const wasUndone = future.peek().length > 0;
    if (!wasUndone) arrange();
  });
}
