import { hasServer } from "../engine.js";
import { control, count, focusLast, html } from "../html.js";
import { download } from "../state/files.js";
import {
  audit,
  auditing,
  isAuditOfWish,
  load,
  loading,
  openLoaded,
  setWish,
  stopAudit,
  stopLoad,
  wish,
} from "../state/live.js";
import { store } from "../state/store.js";
import { useState } from "../third_party/bundle.js";
import { Outcome } from "../widgets/controls.js";
import { SeverityBadge } from "./findings.js";

/** @import { LintFinding, AuditReport } from "../calls.js" */
/** @import { View } from "../types.js" */

/** Each check shows this many findings at first, and ten times as many at each click. */
const FEW = 5;

/** The line is quoted and is no link, since the draft may be another file. @param {{finding: LintFinding}} props @returns {View} */
const Item = ({ finding: { severity, url, check, message, line, text } }) => html`<li>
  <p><${SeverityBadge} severity=${severity} /> <code>${url}</code> <small>${check}</small></p>
  <p>${message}</p>
  ${line > 0 && html`<p class="served-line"><small>Line ${line} as served</small> <code>${text}</code></p>`}
</li>`;

/** @param {{findings: LintFinding[]}} props @returns {View} */
function Findings({ findings }) {
  const [most, setMost] = useState(FEW);
  /** @type {Record<string, number>} */
  const seen = {};
  // That the report is incomplete bears on all the rest, so it comes first.
  const rank = (/** @type {LintFinding} */ { check }) => (check === "audit-incomplete" ? 0 : 1);
  const shown = findings
    .toSorted((a, b) => rank(a) - rank(b))
    .filter(({ check }) => {
      seen[check] = (seen[check] ?? 0) + 1;
      return seen[check] <= most;
    });
  const hidden = findings.length - shown.length;
  return html`
    ${shown.length > 0 && html`<ul class="items">${shown.map((finding) => html`<${Item} finding=${finding} />`)}</ul>`}
    ${hidden > 0 && html`<button type="button" class="quiet" onClick=${() => setMost(most * 10)}>Show more (${count(hidden, "finding")} hidden)</button>`}`;
}

/** @param {{report: AuditReport}} props @returns {View} */
function Report({ report: { site, made, ledger, schemeNote, findings, access, coverage, html: file } }) {
  const when = new Date(made).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  return html`<div class="stack report">
    <h3>Audit of ${site} <small><time datetime=${made}>${when}</time></small></h3>
    <p><button type="button" onClick=${() => download("robots-audit.html", file, "text/html")}>Download the report</button></p>
    ${schemeNote && html`<p class="callout warning">${schemeNote}</p>`}
    ${ledger.outcome === "clean" && html`<p><${Outcome} good=${true} ledger=${ledger}>No mistakes found<//></p>`}
    ${ledger.gaps.length > 0 && html`<p><${Outcome} good=${false}>The audit is incomplete<//></p>`}
    <${Findings} findings=${findings ?? []} />
    ${Object.keys(access).length > 0 && html`<h3>Who may crawl</h3>`}
    ${Object.entries(access).map(([kind, agents]) => html`<p><b>${kind}:</b> ${agents.join(", ")}</p>`)}
    <h3>What was read</h3>
    ${coverage.map((line) => html`<p>${line}</p>`)}
  </div>`;
}

/** A button that goes away when it is pressed, and so passes the focus on. @param {{onClick: () => void, children: View}} props @returns {View} */
function Once({ onClick, children }) {
  const press = () => {
    onClick();
    focusLast(document, "#results-panel");
  };
  return html`<button type="button" onClick=${press}>${children}</button>`;
}

/** @returns {View} */
function Loading() {
  const { request, error, offered, opened } = loading.value;
  const notes = (offered ?? opened)?.notes?.join(" ");
  return html`<div role="status">
      ${request && html`<p class="row"><progress aria-label="Loading" /><span class="grow">Loading…</span><${Once} onClick=${stopLoad}>Cancel<//></p>`}
      ${opened && store.site.value.startsWith(opened.url) && html`<p class=${notes ? "callout warning" : "hint"}>Loaded ${opened.url}. ${notes}</p>`}
      ${
        offered &&
        html`<p class="callout warning row wrap">
        <span class="grow">${offered.url} arrived while you were working, so it is not open yet. ${notes}</span>
        <${Once} onClick=${() => openLoaded(offered)}>Open it as a new draft<//>
      </p>`
      }
    </div>
    ${error && html`<p class="callout error" role="alert">${error} Your draft is unchanged.</p>`}`;
}

/** Screen readers hear the start and the end, but not each step. @returns {View} */
function Auditing() {
  const { site, request, doing } = auditing.value;
  const { error, report } = isAuditOfWish.value ? auditing.value : {};
  return html`<p class="visually-hidden" role="status">${request ? "Auditing." : report && "The report is ready."}</p>
    ${request && html`<p class="row"><progress aria-label="Auditing" /><span class="grow doing">${!isAuditOfWish.value && `Still auditing ${site}: `}${doing}</span><${Once} onClick=${stopAudit}>Stop<//></p>`}
    ${error && html`<p class="callout error" role="alert">${error}</p>`}
    ${report && html`<${Report} report=${report} />`}`;
}

/** @param {Event} event */
function onSubmit(event) {
  event.preventDefault();
  load();
}

/** @returns {View} */
export function Live() {
  if (!hasServer) {
    return html`<p>Browsers do not let this page read another site, so bring the file here yourself:</p>
      <ol>
        <li>Open <code>https://your-site.example/robots.txt</code> in another tab.</li>
        <li>Select all of it, and copy it.</li>
        <li>Choose Open, then Paste a robots.txt.</li>
      </ol>
      <p>To load and audit a live site directly, run <code>robotsmith serve</code> on your own machine.</p>`;
  }
  const { site, skipDisallowed, probe } = wish.value;
  /** @param {"site" | "skipDisallowed" | "probe"} key @param {"value" | "checked"} from */
  const set = (key, from) => (/** @type {Event} */ event) => {
    setWish({ [key]: control(event)[from] });
  };
  return html`<div id="live" class="stack">
    <form class="row wrap" onSubmit=${onSubmit}>
      <input id="site" class="code grow" aria-label="Address of the site" placeholder="example.com" inputmode="url" autocapitalize="off"
        required value=${site} onInput=${set("site", "value")} />
      <button>Load its file</button>
      <button type="button" onClick=${(/** @type {Event} */ event) => control(event).form?.reportValidity() && audit()}>Audit the site</button>
    </form>
    <label class="choice">
      <input type="checkbox" checked=${skipDisallowed} onChange=${set("skipDisallowed", "checked")} />
      <span><b>Fetch no disallowed page</b>
        <small>An audit reads the sitemaps and a few pages, some of them disallowed, to find a hidden noindex. Tick this if the site is not yours.</small>
      </span>
    </label>
    <label class="choice">
      <input id="probe" type="checkbox" checked=${probe} onChange=${set("probe", "checked")} />
      <span><b>Probe as the main crawlers</b>
        <small>Asks for the file and a page with each one's User-Agent, as <code>--probe</code> does, to find a server that refuses it. For your own site only.</small>
      </span>
    </label>
    <${Loading} />
    <${Auditing} />
  </div>`;
}
