// The form's first question, and the offers that its crawl puts below the others.
import { hasServer } from "../engine.js";
import { control, focusLast, html } from "../html.js";
import { act, catalogue } from "../state/analysis.js";
import { crawling, facts, openCrawled, openCrawlFile, startFrom, stopCrawl } from "../state/crawl.js";
import { reporting } from "../state/notice.js";
import { showTab } from "../state/view.js";
import { chooseFile, dropTarget, FileInput } from "../widgets/controls.js";

/** @import { Field, View } from "../types.js" */

/** How many of the sitemaps that were found are offered at a time. */
const FEW = 3;

/** One button starts and stops, so that it keeps the focus. @returns {View} */
function Address() {
  const { request, doing, error, served, waits } = crawling.value;
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    startFrom(control(event).querySelector("input")?.value.trim() ?? "");
  };
  /** @param {Event} event */
  const stop = (event) => {
    event.preventDefault();
    stopCrawl();
  };
  return html`<form class="row" onSubmit=${onSubmit}>
      <input class="code grow" aria-label="Your site's address" placeholder="www.your-site.example" inputmode="url"
        autocapitalize="off" spellcheck=${false} required readonly=${Boolean(request)} />
      <button type=${request ? "button" : "submit"} onClick=${request && stop}>${request ? "Stop" : "Crawl it"}</button>
    </form>
    ${request && html`<p class="row hint"><progress aria-label="Crawling" /><span class="grow">${doing}</span></p>`}
    ${error && html`<p class="callout error" role="alert">${error}</p>`}
    ${
      waits &&
      html`<p class="callout warning" role="status">${served?.site} answered while you were working, so its file is not open yet.${" "}
        <button type="button" class="link" onClick=${() => reporting(openCrawled)}>Open it as a new draft</button></p>`
    }`;
}

/** @returns {View} */
const CrawlFile = () =>
  html`<p class="hint">Run <code>robotsmith crawl SITE -o site.jsonl</code> on your machine. Then drop that file here, or${" "}
    <button type="button" class="link" onClick=${chooseFile("open-crawl")}>choose it</button>.</p>`;

/** @returns {View} */
export function Start() {
  const seen = !crawling.value.request && facts.value?.seen;
  const showProposals = () => {
    showTab("map");
    focusLast(document, "#map-waste, #results-panel:not(:has(#map-waste))");
    requestAnimationFrame(() => document.getElementById("map-waste")?.scrollIntoView());
  };
  return html`<div class="question start" id="start" role="group" aria-labelledby="start-title" ...${dropTarget(openCrawlFile)}>
    <h3 id="start-title">Start from your site</h3>
    ${hasServer ? html`<${Address} />` : html`<${CrawlFile} />`}
    <${FileInput} id="open-crawl" onFile=${openCrawlFile} />
    <p class="hint" role="status">${seen && html`${seen} <button type="button" class="link" onClick=${showProposals}>See the proposals</button>`}</p>
  </div>`;
}

/** @param {{chosen?: string}} props the platform's name @returns {View} */
export function FoundPlatform({ chosen }) {
  const { platform, presetNote, presetMisses } = facts.value ?? {};
  const found = platform !== chosen && catalogue.value?.presets.find(({ name }) => name === platform);
  const use = () => {
    act({ do: "platform", value: platform }, { patch: { platform } });
    focusLast(document, "#platform");
  };
  return html`${presetNote && html`<p class="note ${presetMisses ? "warning" : ""}" id="preset-fit">${presetNote}</p>`}
    ${found && html`<p class="found">Your pages look like ${found.title}. <button type="button" class="link" onClick=${use}>Choose ${found.title}</button></p>`}`;
}

/** @param {{listed: Field[]}} props the file's sitemaps @returns {View} */
export function FoundSitemaps({ listed }) {
  const missing = facts.value?.sitemaps.filter((address) => !listed.some(({ value }) => value === address)) ?? [];
  /** @param {string} value */
  const add = (value) => () => {
    act({ do: "add-sitemap", value });
    focusLast(document, "#sitemaps input");
  };
  return missing.slice(0, FEW).map(
    (address) => html`<p class="found" key=${address}>Found <code>${address}</code>${" "}
      <button type="button" class="link" aria-label="Add ${address}" onClick=${add(address)}>Add it</button></p>`,
  );
}
