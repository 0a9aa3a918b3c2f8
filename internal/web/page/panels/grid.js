import { html } from "../html.js";
import { store } from "../state/store.js";
import { test } from "../state/view.js";
import { useAnswer } from "../widgets/answer.js";
import { Outcome } from "../widgets/controls.js";
import { purposeName } from "../widgets/picker.js";

/** @type {Record<string, string>} */
const TONES = { open: "good", "partly closed": "info", closed: "error" };

/** @returns {import("../types.js").View} */
export function Grid() {
  const { text, dialect, url, urls, column } = store;
  const params = { text: text.value, dialect: dialect.value, url: url.value, urls: urls.value, column: column.value };
  const { result, error, busy } = useAnswer("grid", params);
  if (!result) return error && html`<p class="callout error">${error}</p>`;
  return html`<p class="hint" id="grid-about">The home page, the URL under test, and the first of your list. Choose a cell to see why.</p>
  <table class="grid" aria-busy=${busy} aria-describedby="grid-about">
    <thead><tr>
      <th scope="col">Crawler</th><th scope="col">Whole site</th>
      ${result.urls.map((path) => html`<th scope="col" title=${path}><code>${path}</code></th>`)}
    </tr></thead>
    <tbody>
      ${result.rows.map(
        ({ token, purpose, access, allowed }) => html`<tr>
        <th scope="row">${token} <small>${purposeName(purpose)}</small></th>
        <td><span class="badge ${TONES[access] ?? "warning"}">${access}</span></td>
        ${allowed.map(
          (yes, i) => html`<td><button type="button" class="bare" onClick=${() => test(result.urls[i], token)}>
          <${Outcome} good=${yes}>${yes ? "allowed" : "disallowed"}<//></button></td>`,
        )}
      </tr>`,
      )}
    </tbody>
  </table>`;
}
