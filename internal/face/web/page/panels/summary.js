// What the file does, beside the buttons that take it away.
import { engineFailure } from "../engine.js";
import { html } from "../html.js";
import { unfold } from "../state/layout.js";
import { refusals } from "../state/refusals.js";
import { isSummedUp, summary } from "../state/review.js";
import { isExample } from "../state/store.js";
import { signal } from "../third_party/bundle.js";
import { Linked } from "../widgets/notes.js";
import { BrokenExpectations } from "./expect.js";

/** @import { View } from "../types.js" */

/** @param {string} id */
function goToField(id) {
  unfold("form");
  setTimeout(() => {
    const field = document.getElementById(id);
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  });
}

/** The count whose items are shown: its sentence's place, and its words. */
const opened = signal("");

/**
 * A sentence in which each count, such as "4 more", is a button that shows its items.
 * @param {string} text @param {{words: string}[]} folds @param {string} place @returns {View}
 */
function folded(text, [fold, ...later], place) {
  const at = fold ? text.indexOf(fold.words) : -1;
  if (at < 0) return html`<${Linked} text=${text} />`;
  const key = `${place} ${fold.words}`;
  const isOpen = opened.value === key;
  const toggle = () => {
    opened.value = isOpen ? "" : key;
  };
  const button = html`<button type="button" class="link" aria-expanded=${isOpen} onClick=${toggle}>${fold.words}</button>`;
  return html`<${Linked} text=${text.slice(0, at)} />${button}${folded(text.slice(at + fold.words.length), later, place)}`;
}

/** @returns {View} */
export function Summary() {
  const isStale = engineFailure.value !== "" && !isSummedUp.value;
  const sentences = isStale ? [] : (summary.value?.sentences ?? []);
  const loud = sentences.filter(({ tone }) => tone === "error");
  const rest = sentences.filter(({ tone }) => tone !== "error");
  const shown = rest.flatMap(({ folds }, i) =>
    (folds ?? []).filter(({ words }) => opened.value === `${i} ${words}`),
  )[0];
  return html`<div id="summary" aria-busy=${!isSummedUp.value}>
    <div role="status">
      ${loud.map(({ text }) => html`<p class="callout error"><${Linked} text=${text} /></p>`)}
    </div>
    <${BrokenExpectations} />
    ${refusals.value.map(
      ({ field, label, error }) => html`<p class="callout error refusal" key=${field}>
        Not in the file: <button type="button" class="link" onClick=${() => goToField(field)}>${label}</button>. ${error}</p>`,
    )}
    <p>
      ${isExample.value && html`<span class="badge info">Example</span> `}
      ${rest.map(({ text, tone, folds }, i) => html`<span class=${tone}>${folded(text, folds ?? [], `${i}`)}</span>${" "}`)}
    </p>
    ${shown && html`<p id="summary-items" tabindex="0">${shown.words}: ${shown.items.join(", ")}</p>`}
  </div>`;
}
