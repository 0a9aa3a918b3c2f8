import { sentence } from "../engine.js";
import { signal } from "../third_party/bundle.js";

/** The one message on show. An error or a warning stays until it is dismissed. */
export const notice = signal(
  /** @type {{text: string, tone: "done" | "info" | "warning" | "error", about?: string} | null} */ (null),
);

/** @param {string} text @param {"done" | "warning" | "error"} [tone] */
export function notify(text, tone = "done") {
  const shown = { text, tone };
  notice.value = shown;
  if (tone === "done") setTimeout(() => notice.peek() === shown && dismiss(), 5000);
}

/** Shows a note for as long as the file has this text, since it may name lines. @param {string} about @param {string} text */
export function notifyAbout(about, text) {
  notice.value = { text, tone: "info", about };
}

/** The question on show. */
export const asking = signal(
  /** @type {{title: string, text: string, yes: string, points: string[], answer: (agreed: boolean) => void} | null} */ (
    null
  ),
);

/** @param {string} title @param {string} text @param {string} yes the button that agrees @param {string[]} [points] to list under the text @returns {Promise<boolean>} */
export function confirm(title, text, yes, points = []) {
  asking.peek()?.answer(false);
  return new Promise((resolve) => {
    /** @param {boolean} agreed */
    const answer = (agreed) => {
      asking.value = null;
      resolve(agreed);
    };
    asking.value = { title, text, yes, points, answer };
  });
}

export function dismiss() {
  notice.value = null;
}

/** Runs a task, and shows its error if it fails. @param {() => Promise<unknown>} task @returns {Promise<unknown>} */
export const reporting = (task) => task().catch((error) => notify(sentence(error), "error"));
