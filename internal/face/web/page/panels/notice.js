import { html } from "../html.js";
import { dismiss, notice } from "../state/notice.js";
import { store } from "../state/store.js";
import { IconButton } from "../widgets/controls.js";
import { Linked } from "../widgets/notes.js";

/** What the last action did, or why it failed. @returns {import("../types.js").View} */
export function Notice() {
  const { text, tone, about } = notice.value ?? {};
  const isShown = text && (about === undefined || about === store.text.value);
  return html`<div class="notice" role="status">
    ${
      isShown &&
      html`<div class=${tone}><p>${about === undefined ? text : html`<${Linked} text=${text} />`}</p>
      <${IconButton} icon="close" label="Dismiss" onClick=${dismiss} /></div>`
    }
  </div>`;
}
