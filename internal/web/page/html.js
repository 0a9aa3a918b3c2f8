import { h, htm } from "./third_party/bundle.js";

/** Builds elements. What is put into it stays text. @type {(strings: TemplateStringsArray, ...values: unknown[]) => import("./types.js").View} */
export const html = /** @type {any} */ (htm).bind(h);

/** @param {Event} event @returns {HTMLInputElement} */
export const control = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** @param {number} n @param {string} noun @returns {string} */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Focuses the last match of a selector, once the page has been drawn. @param {ParentNode | null} within @param {string} selector */
export function focusLast(within, selector) {
  setTimeout(() =>
    /** @type {HTMLElement | undefined} */ ([...(within?.querySelectorAll(selector) ?? [])].at(-1))?.focus(),
  );
}
