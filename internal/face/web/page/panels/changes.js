import { call } from "../engine.js";
import { count, html } from "../html.js";
import { facts } from "../state/crawl.js";
import { callOnData, downloadReport as downloadSiteReport, subject } from "../state/data.js";
import { EXAMPLE } from "../state/example.js";
import { download, isReady } from "../state/files.js";
import { reporting } from "../state/notice.js";
import { commit, store } from "../state/store.js";
import { test } from "../state/view.js";
import { useState } from "../third_party/bundle.js";
import { useAnswer } from "../widgets/answer.js";
import { Outcome } from "../widgets/controls.js";
import { Ledger } from "../widgets/ledger.js";
import { LineLink } from "../widgets/notes.js";

/** @import { ChangesResult, Effect, Loss, Place } from "../calls.js" */
/** @import { View } from "../types.js" */

/** How many changes of each effect are shown at first, and how many more at each click. */
const [FIRST, MORE] = [20, 1000];

/** A heading names only a few crawlers, and a change only a few exceptions. */
const NAMED = 3;

/** A line of the old file is not in the editor, so its link shows it here. @param {{place: Place}} props @returns {View} */
function Where({ place: { line, old } }) {
  const [isOpen, setOpen] = useState(false);
  if (!old) return html`<${LineLink} line=${line} />`;
  return html`<button type="button" class="link" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>old line ${line}</button>${
    isOpen && html`: <code>${old}</code>`
  }`;
}

/** Patterns after a word that says how they limit a change. @param {{word: string, scopes: string[]}} props @returns {View} */
function Limits({ word, scopes }) {
  const [isOpen, setOpen] = useState(false);
  if (scopes.length === 0) return null;
  const shown = isOpen || scopes.length <= NAMED + 1 ? scopes : scopes.slice(0, NAMED);
  const rest = scopes.length - shown.length;
  return html`${word} ${shown.map((scope, i) => html`${i > 0 && ", "}<code>${scope}</code>`)}${" "}${
    rest > 0 &&
    html`<button type="button" class="link" onClick=${() => setOpen(true)}>and ${count(rest, "more exception")}</button>${" "}`
  }`;
}

/** @param {{effect: Effect, ledger: ChangesResult["ledger"], onMore: () => void}} props @returns {View} */
const Item = ({ effect: { heading, gains, agents, shared, changes, more }, ledger, onMore }) =>
  html`<li>
    <p><${Outcome} good=${gains} ledger=${ledger}>${gains ? "Opened" : "Closed"}<//> ${heading}</p>
    ${agents.length > NAMED && html`<details class="hint"><summary>All ${count(agents.length, "crawler")}</summary>${agents.join(", ")}</details>`}
    <ul>
      ${shared && html`<li>${shared}</li>`}
      ${changes.map(
        ({ scope, also, except, places, url }) => html`<li><code>${scope}</code>${" "}
        <${Limits} word="that also match" scopes=${also} /><${Limits} word="except" scopes=${except} />
        (${places.map((place, i) => html`${i > 0 && ", "}<${Where} place=${place} />`)}), such as${" "}
        <button type="button" class="link code" title="Test this URL" onClick=${() => test(url, agents[0])}>${url}</button></li>`,
      )}
    </ul>
    ${more > 0 && html`<button type="button" onClick=${onMore}>Show ${more > MORE ? `${MORE.toLocaleString("en")} of ` : ""}${count(more, "more change")}</button>`}
  </li>`;

/** @param {{loss: Loss, onMore: () => void}} props @returns {View} */
function Harm({ loss: { sentence, whom, agent, pages, more }, onMore }) {
  /** @param {string} path */
  const link = (path) =>
    html`<button type="button" class="link code" title="Test this URL" onClick=${() => test(path, agent)}>${path}</button>`;
  return html`<div class="callout error harm">
    <p><b>${sentence}</b> That is so for ${whom}.</p>
    <details><summary>The ${count(pages.length + more, "page")}</summary>
      <ul>${pages.map(
        ({ path, needs }) =>
          html`<li>${link(path)}${needs.map((need, i) => html`${i ? ", " : " loses "}${link(need)}`)}</li>`,
      )}</ul>
      ${more > 0 && html`<button type="button" onClick=${onMore}>Show more</button>`}
    </details>
  </div>`;
}

async function downloadReport() {
  if (!(await isReady())) return;
  const before = store.baseline.peek();
  if (facts.peek() && before !== EXAMPLE) return downloadSiteReport();
  const beforeName = before === EXAMPLE ? "robotsmith's made-up example, which is no site's file" : "";
  const params = { text: store.text.peek(), before, beforeName, dialect: store.dialect.peek() };
  download("robots-changes.html", await call("changesReport", params), "text/html");
}

/** With a crawl, the engine that holds the data answers. @returns {View} */
export function Changes() {
  const hasCrawl = facts.value !== null;
  return html`<${Comparison} key=${hasCrawl} hasCrawl=${hasCrawl} />`;
}

/** @param {{hasCrawl: boolean}} props @returns {View} */
function Comparison({ hasCrawl }) {
  const [text, before] = [store.text.value, store.baseline.value];
  const [most, setMost] = useState(FIRST);
  const { result, error, busy } = useAnswer(
    hasCrawl ? "siteChanges" : "changes",
    { ...(hasCrawl ? subject() : { text, dialect: store.dialect.value }), before, most },
    { ask: hasCrawl ? callOnData : call },
  );
  if (!result) return error && html`<p class="callout error">${error}</p>`;
  const { effects, summary, notes, losses, ledger } = result;
  return html`<div class="stack" aria-busy=${busy}>
    <p class="hint">
      Compared with ${before === EXAMPLE ? "the example" : "the file that you opened or pasted"}, for every crawler and every URL.
      ${text !== before && html` <button type="button" class="link" onClick=${() => commit({ baseline: text })}>Compare from here on</button>`}
    </p>
    <${Ledger} ledger=${ledger} />
    ${losses.map((loss) => html`<${Harm} loss=${loss} onMore=${() => setMost(most + MORE)} />`)}
    ${summary.map((text) => html`<p>${ledger.outcome === "clean" ? html`<${Outcome} good=${true} ledger=${ledger}>${text}<//>` : text}</p>`)}
    ${effects.length > 0 && html`<ul class="items">${effects.map((effect) => html`<${Item} effect=${effect} ledger=${ledger} onMore=${() => setMost(most + MORE)} />`)}</ul>`}
    ${notes.map((note) => html`<p>${note}</p>`)}
    ${text !== before && html`<p><button type="button" onClick=${() => reporting(downloadReport)}>Download the report</button></p>`}
  </div>`;
}
