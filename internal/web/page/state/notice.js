import { sentence } from "../engine.js";
import { signal } from "../third_party/bundle.js";

/** The one message on show. An error or a warning stays until it is dismissed. */
export const notice = signal(/** @type {{text: string, tone: "done" | "warning" | "error"} | null} */ (null));

/** @param {string} text @param {"done" | "warning" | "error"} [tone] */
export function notify(text, tone = "done") {
  const shown = { text, tone };
  notice.value = shown;
  if (tone === "done") setTimeout(() => notice.peek() === shown && dismiss(), 5000);
}

export function dismiss() {
  notice.value = null;
}

/** Runs a task, and shows its error if it fails. @param {() => Promise<unknown>} task @returns {Promise<unknown>} */
export const reporting = (task) => task().catch((error) => notify(sentence(error), "error"));
