import { call, engineFailure, hasServer } from "./engine.js";
import { html } from "./html.js";
import { openLink } from "./panels/share.js";
import { Toolbar } from "./panels/toolbar.js";
import { Workspace } from "./panels/workspace.js";
import { caughtUp, startAnalysing } from "./state/analysis.js";
import { startFinding } from "./state/crawl.js";
import { keepDraft } from "./state/draft.js";
import { startArranging } from "./state/layout.js";
import { asking } from "./state/notice.js";
import { startReviewing } from "./state/review.js";
import { redo, undo } from "./state/store.js";
import { effect, render } from "./third_party/bundle.js";
import { Dialog } from "./widgets/controls.js";
import { watchGestures } from "./widgets/gestures.js";

/** @import { View } from "./types.js" */

/** Where there are objections, Cancel is the button that stands out. It always has the focus. @returns {View} */
function Question() {
  if (!asking.value) return null;
  const { title, text, yes, points, answer } = asking.value;
  const hasObjections = points.length > 0;
  return html`<${Dialog} title=${title} onClose=${() => answer(false)}>
    <p>${text}</p>
    ${hasObjections && html`<ul class="objections">${points.map((point) => html`<li>${point}</li>`)}</ul>`}
    <div class="row end">
      <button type="button" class=${hasObjections ? "primary" : ""} autofocus onClick=${() => answer(false)}>Cancel</button>
      <button type="button" class=${hasObjections ? "" : "primary"} onClick=${() => answer(true)}>${yes}</button>
    </div>
  <//>`;
}

/** On a phone, these keep each part one tap away. Links would overwrite a share link's fragment. @returns {View} */
const Shortcuts = () =>
  html`<nav class="shortcuts" aria-label="Parts of the page">
    ${Object.entries({ form: "Set up", file: "File", tester: "Test", results: "Results" }).map(
      ([id, title]) =>
        html`<button type="button" onClick=${() => document.getElementById(id)?.scrollIntoView()}>${title}</button>`,
    )}
  </nav>`;

/** @returns {View} */
const App = () =>
  html`<${Toolbar} />
    <main>
      ${engineFailure.value && html`<p class="callout error failure" role="alert">${engineFailure.value}</p>`}
      <${Workspace} />
      <${Question} />
    </main>
    <${Shortcuts} />`;

/** Dialogs, and text boxes that are not views of the file, keep the browser's own undo. @param {KeyboardEvent} event */
function onKeyDown(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  if (document.querySelector("dialog[open]")) return;
  if (/** @type {Element} */ (event.target).matches("input:not([data-undo], [type=checkbox], [type=radio]), textarea"))
    return;
  event.preventDefault();
  caughtUp().then(key === "y" || event.shiftKey ? redo : undo);
}

/** The call that found the server gone may be abandoned, so one that never is waits for its return. */
function watchForServer() {
  if (hasServer && engineFailure.value) call("start", {}).catch(() => {});
}

await keepDraft();
startArranging();
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
root.replaceChildren();
render(html`<${App} />`, root);
startAnalysing();
startReviewing();
startFinding();
effect(watchForServer);
openLink();
watchGestures();
addEventListener("hashchange", openLink);
addEventListener("keydown", onKeyDown);
