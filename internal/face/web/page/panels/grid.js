import { html } from "../html.js";
import { store } from "../state/store.js";
import { test } from "../state/view.js";
import { signal } from "../third_party/bundle.js";
import { useAnswer } from "../widgets/answer.js";
import { Icon, Outcome } from "../widgets/controls.js";
import { Ledger } from "../widgets/ledger.js";
import { purposeName } from "../widgets/picker.js";

/** @import { GridGroup, GridResult, GridRow } from "../calls.js" */
/** @import { View } from "../types.js" */

/** @type {Record<string, string>} */
const TONES = { open: "good", "partly closed": "info", closed: "error" };

/** A folded group shows its main crawlers, and this many more that the file names. */
const NAMED = 5;

/** The purposes that show all their crawlers. */
const unfolded = signal(/** @type {string[]} */ ([]));

/** Choosing a cell changes the tester's URL, but must leave the columns as they were. */
let chosen = { url: "", column: "" };
const testerColumn = () => (store.url.value === chosen.url ? chosen.column : store.url.value);

/** @param {string} url @param {string} token */
function choose(url, token) {
  chosen = { url, column: testerColumn() };
  test(url, token);
}

/** @param {{row: GridRow, grid: GridResult, about?: string}} props @returns {View} */
function Row({ row: { token, access, allowed, signals, named, notes }, grid: { urls, ledger }, about }) {
  const tone = access === "open" && ledger.gaps.length > 0 ? "info" : TONES[access];
  return html`<tr>
    <th scope="row">${token} <small>${about ?? [...(named ? ["named in the file"] : []), ...notes].join("; ")}</small></th>
    <td><span class="badge ${tone ?? "warning"}">${access}</span></td>
    ${allowed.map(
      (yes, i) => html`<td><button type="button" class="bare" onClick=${() => choose(urls[i], token)}>
      <${Outcome} good=${yes} ledger=${ledger}>${yes ? "allowed" : "disallowed"}<//></button>${signals[i] && html`<small class="signals">${signals[i]}</small>`}</td>`,
    )}
  </tr>`;
}

/** Such as "31 of 35 AI training crawlers closed, 4 open". @param {GridGroup} group @returns {View} */
function tally({ purpose, counts, rows }) {
  const [first, ...rest] = ["closed", "partly closed", "open", "undecided"].filter((access) => counts[access] > 0);
  const who = purpose ? `${purposeName(purpose)} crawlers` : "other names in the file";
  return html`<span>${counts[first]} of ${rows.length} <b>${who}</b> ${first}${rest.map((access) => `, ${counts[access]} ${access}`)}</span>`;
}

/** @param {{group: GridGroup, grid: GridResult}} props @returns {View} */
function Group({ group, grid }) {
  const { purpose, rows, disallowed } = group;
  const isOpen = unfolded.value.includes(purpose);
  const toggle = () => {
    unfolded.value = isOpen ? unfolded.value.filter((each) => each !== purpose) : [...unfolded.value, purpose];
  };
  const named = rows.filter((row) => row.named && !row.main).slice(0, NAMED);
  const shown = isOpen ? rows : rows.filter((row) => row.main || named.includes(row));
  const note = isOpen ? "Show fewer" : `Show all ${rows.length}`;
  const heading =
    !isOpen && shown.length === rows.length
      ? tally(group)
      : html`<button type="button" class="bare" aria-expanded=${isOpen} onClick=${toggle}>
        <${Icon} name=${isOpen ? "up" : "down"} /><span>${tally(group)} <small>${note}</small></span></button>`;
  return html`<tbody data-purpose=${purpose}>
    <tr class="purpose">
      <th scope="rowgroup" colspan="2">${heading}</th>
      ${disallowed.map((n) => html`<td>${n} of ${rows.length} disallowed</td>`)}
    </tr>
    ${shown.map((row) => html`<${Row} key=${row.token} row=${row} grid=${grid} />`)}
  </tbody>`;
}

/** @returns {View} */
export function Grid() {
  const { text, dialect, urls, column } = store;
  const params = {
    text: text.value,
    dialect: dialect.value,
    url: testerColumn(),
    urls: urls.value,
    column: column.value,
  };
  const { result, error, busy } = useAnswer("grid", params);
  if (error) return html`<p class="callout error">${error}</p>`;
  if (!result) return html`<p class="hint" aria-busy="true">Checking each crawler…</p>`;
  return html`<div class="stack whole-panel">
    <p class="hint" id="grid-about">The home page, the URL under test, and the first of your list. Choose a cell to see why.</p>
    ${dialect.value !== "auto" && html`<p class="callout warning">The dialect is not Automatic, so each name is a bare token, without its fallbacks.</p>`}
    <${Ledger} ledger=${result.ledger} />
    <table class="grid" aria-busy=${busy} aria-describedby="grid-about">
      <thead><tr>
        <th scope="col">Crawler</th><th scope="col">Whole site</th>
        ${result.urls.map((path) => html`<th scope="col" title=${path}><code>${path}</code></th>`)}
      </tr></thead>
      <tbody><${Row} row=${result.rest} grid=${result} about="crawlers without a group of their own" /></tbody>
      ${result.groups.map((group) => html`<${Group} key=${group.purpose} group=${group} grid=${result} />`)}
    </table>
  </div>`;
}
