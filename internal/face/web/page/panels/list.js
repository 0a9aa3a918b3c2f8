import { call, sentence } from "../engine.js";
import { control, count, figure, html } from "../html.js";
import { download } from "../state/files.js";
import { isListWhole, listView, openList, replaceList, unopenedGaps, vouchForList } from "../state/list.js";
import { reporting } from "../state/notice.js";
import { apply, commit, store } from "../state/store.js";
import { test } from "../state/view.js";
import { computed } from "../third_party/bundle.js";
import { useAnswer } from "../widgets/answer.js";
import { Caveats, Judged } from "../widgets/caveats.js";
import { chooseFile, dropTarget, FileInput } from "../widgets/controls.js";
import { Ledger, Vouch } from "../widgets/ledger.js";

/** @import { ListResult, ListRow } from "../calls.js" */
/** @import { View } from "../types.js" */

const PAGE = 100;

/** A text box slows down past this many characters, so a longer list is kept out of it. */
const LONG = 20_000;

const lineCount = computed(() => store.urls.value.trimEnd().split("\n").length);

/** @returns {View} */
function Source() {
  const urls = store.urls.value;
  if (urls.length > LONG) return html`<p>A list of ${count(lineCount.value, "line")} is loaded.</p>`;
  /** @param {ClipboardEvent} event */
  const onPaste = (event) => {
    const [pasted, box] = [event.clipboardData?.getData("text/plain") ?? "", control(event)];
    if (pasted.length <= LONG) return;
    event.preventDefault();
    replaceList(urls.slice(0, box.selectionStart ?? 0) + pasted + urls.slice(box.selectionEnd ?? 0));
  };
  return html`<textarea class="code" id="urls" rows="3" wrap="off" aria-label="URLs to test" spellcheck=${false} value=${urls}
    placeholder="Paste URLs, one on each line, or drop a list, a CSV export or a sitemap here"
    onPaste=${onPaste} onInput=${(/** @type {Event} */ event) => apply({ urls: control(event).value })}></textarea>`;
}

/** @param {{row: ListRow, result: ListResult}} props @returns {View} */
function Line({ row: { number, url, verdict, line, detail, disputed }, result: { caveats, ledger } }) {
  if (verdict === "bad") {
    return html`<tr><td>${number}</td><td><span class="badge warning">not tested</span></td><td colspan="2">${sentence(detail)}</td></tr>`;
  }
  return html`<tr class="clickable" onClick=${() => test(url)}>
    <td>${number}</td>
    <td><${Judged} allowed=${verdict === "allowed"} caveats=${caveats} ledger=${ledger}>${verdict}<//></td>
    <td><button type="button" class="link code">${url}</button></td>
    <td>${line > 0 ? html`Line ${line}: <code>${detail}</code>` : "No rule matches"}
      ${disputed && html` <span class="badge warning">dialects disagree</span>`}</td>
  </tr>`;
}

/** The column that stands for a list without columns. */
const WHOLE_LINES = "line";

/** @param {{result: ListResult}} props @returns {View} */
const ColumnInUse = ({ result: { column, choices } }) =>
  column &&
  html`<label class="row column">Column
    <select id="column" value=${column} onChange=${(/** @type {Event} */ event) => apply({ column: control(event).value })}>
      ${choices.map((name) => html`<option value=${name}>${name === WHOLE_LINES ? "Whole lines" : name}</option>`)}
    </select>
  </label>`;

/** @param {{names: string[]}} props @returns {View} */
const ColumnQuestion = ({ names }) =>
  html`<div class="row wrap">${names.map(
    (name) => html`<button type="button" onClick=${() => apply({ column: name })}>
      ${name === WHOLE_LINES ? "Take whole lines" : `Use column ${name}`}</button>`,
  )}</div>`;

/** @param {string} filter @param {number} skip */
const go = (filter, skip) => () => {
  listView.value = { filter, skip, urls: store.urls.peek() };
};

/** @param {{result: ListResult, filter: string, from: number, onExport: () => void}} props @returns {View} */
function Table({ result, filter, from, onExport }) {
  const { rows, skip, agent } = result;
  const { allowed, disallowed, bad } = result.counts;
  const filters = [
    { name: "", title: "All", n: allowed + disallowed + bad },
    { name: "allowed", title: "Allowed", n: allowed },
    { name: "disallowed", title: "Disallowed", n: disallowed },
    { name: "bad", title: "Not tested", n: bad },
  ].filter(({ name, n }) => name !== "bad" || n > 0 || name === filter);
  const { title, n: total } = filters.find(({ name }) => name === filter) ?? filters[0];
  /** A second click may come before the first has its rows. @param {number} by */
  const turn = (by) => go(filter, Math.max(0, from + by));
  return html`<div class="row wrap">
      <div class="segments" role="group" aria-label="Filter by verdict">
        ${filters.map(
          ({ name, title, n }) =>
            html`<button type="button" aria-pressed=${filter === name} onClick=${go(name, 0)}>${title} ${figure(n)}</button>`,
        )}
      </div>
      <${ColumnInUse} result=${result} />
      <button type="button" onClick=${onExport}>${filter ? `Export only the ${figure(total)} ${title.toLowerCase()}` : "Export CSV"}</button>
    </div>
    <p class="visually-hidden" role="status">${allowed} allowed, ${disallowed} disallowed and ${bad} not tested for ${agent}</p>
    <table class="list">
      <thead><tr><th>Row</th><th>For ${agent}</th><th>URL</th><th>Why</th></tr></thead>
      <tbody>${rows.map((row) => html`<${Line} row=${row} result=${result} />`)}</tbody>
    </table>
    ${
      total > PAGE &&
      html`<div class="row">
      <button type="button" data-repeats disabled=${skip === 0} onClick=${turn(-PAGE)}>Previous</button>
      <span class="hint">${figure(skip + 1)} to ${figure(skip + rows.length)} of ${figure(total)}</span>
      <button type="button" data-repeats disabled=${skip + PAGE >= total} onClick=${turn(PAGE)}>Next</button>
    </div>`
    }`;
}

/** @returns {View} */
function Verdicts() {
  const { text, agent, dialect, urls, column } = store;
  const view = listView.value;
  const params = {
    text: text.value,
    agent: agent.value,
    dialect: dialect.value,
    urls: urls.value,
    column: column.value,
    site: store.site.value,
    whole: isListWhole.value,
    filter: view.filter,
    skip: view.urls === urls.value ? view.skip : 0,
    take: PAGE,
  };
  const { result, error, busy } = useAnswer("testList", params);
  if (!result)
    return error ? html`<p class="callout error" role="alert">${error}</p>` : html`<p class="hint">Testing…</p>`;

  // The byte-order mark makes a spreadsheet read the file as UTF-8.
  const save = () =>
    reporting(async () => download("verdicts.csv", `\ufeff${await call("exportList", params)}`, "text/csv"));
  return html`<div class="stack" aria-busy=${busy}>
    <${Ledger} ledger=${result.ledger} />
    ${
      result.otherSites > 0 &&
      html`<p class="hint">This draft was loaded from a site, so only that site's URLs are tested.${" "}
        <button type="button" class="link" onClick=${() => commit({ site: "" })}>Use this file for any site</button></p>`
    }
    <${Vouch} ledger=${result.ledger} isWhole=${params.whole} onChange=${vouchForList} />
    ${result.question && html`<p class="callout warning">${sentence(result.question)}</p>`}
    <${Caveats} caveats=${result.caveats} />
    ${
      result.columns.length > 0
        ? html`<${ColumnQuestion} names=${result.columns} />`
        : html`<${Table} result=${result} filter=${view.filter} from=${busy ? params.skip : result.skip} onExport=${save} />`
    }
  </div>`;
}

/** @returns {View} */
export function List() {
  const hasURLs = store.urls.value.trim() !== "";
  return html`<div class="stack whole-panel" ...${dropTarget(openList)}>
    <div class="list-source">
      <${Source} />
      <div>
        <button type="button" onClick=${chooseFile("open-list")}>Open a list…</button>
        ${hasURLs && html`<button type="button" class="quiet" onClick=${() => replaceList("")}>Clear</button>`}
      </div>
    </div>
    <${FileInput} id="open-list" onFile=${openList} />
    <${Ledger} ledger=${{ gaps: unopenedGaps.value, warnings: [] }} />
    ${hasURLs && html`<${Verdicts} />`}
  </div>`;
}
