import { engineFailure } from "../engine.js";
import { count, focusLater, html } from "../html.js";
import { analysis, applyFix } from "../state/analysis.js";
import { refusals } from "../state/refusals.js";
import { isReviewed, review } from "../state/review.js";
import { computed, useState } from "../third_party/bundle.js";
import { Outcome } from "../widgets/controls.js";
import { Ledger } from "../widgets/ledger.js";
import { LineLink } from "../widgets/notes.js";
import { Help } from "./help.js";

/** @import { AssistLocated as Finding, Severity } from "../calls.js" */
/** @import { Doc, View } from "../types.js" */

/** Until the user asks for more, each check shows this many errors or warnings. */
const FEW = 3;

/** Whether no review is on its way: the engine has stopped, or cannot read the text. */
const isUnchecked = computed(() => Boolean(engineFailure.value || (analysis.value?.problem && !isReviewed.value)));

/** @param {{severity: Severity}} props @returns {View} */
export const SeverityBadge = ({ severity }) =>
  html`<span class="badge ${severity}">${severity === "info" ? "note" : severity}</span>`;

/** The number of errors and warnings, or else of notes. @returns {View} */
export function FindingCount() {
  if (isUnchecked.value) return html` <span class="badge count unknown" role="img" aria-label="not checked">?</span>`;
  const [notes, warnings, errors] = review.value?.counts ?? [0, 0, 0];
  const shown = errors + warnings || notes;
  if (shown === 0) return null;
  const severity = errors > 0 ? "error" : warnings > 0 ? "warning" : "info";
  // An old number is blanked rather than taken out, so that the tabs stay put.
  return html` <span class="badge count ${isReviewed.value ? severity : "unknown"}">
    <span class=${isReviewed.value ? "" : "blank"}>${shown.toLocaleString("en")}</span>
  </span>`;
}

/** @param {{finding: Finding, doc: Doc}} props @returns {View} */
function Item({ finding, doc }) {
  const { severity, line, message, check, fix } = finding;
  const mend = () => applyFix(finding, doc).then(focusLater(document, "#results-panel"));
  return html`<li>
    <p><${SeverityBadge} severity=${severity} /> <${LineLink} line=${line} /> <small>${check}</small></p>
    <p>${message}</p>
    ${fix && html`<button type="button" onClick=${mend}>${fix.title}</button>`}
  </li>`;
}

/** @param {{findings: Finding[], doc: Doc}} props @returns {View} */
const Items = ({ findings, doc }) =>
  findings.length > 0 &&
  html`<ul class="items">${findings.map((finding) => html`<${Item} finding=${finding} doc=${doc} />`)}</ul>`;

/** Errors, then warnings. @param {{findings: Finding[], doc: Doc}} props @returns {View} */
function Mistakes({ findings, doc }) {
  const [all, setAll] = useState(false);
  const sorted = ["error", "warning"].flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));
  const byCheck = Map.groupBy(sorted, ({ check }) => check);
  const shown = sorted.filter((finding) => all || byCheck.get(finding.check)?.slice(0, FEW).includes(finding));
  const hidden = sorted.length - shown.length;
  return html`<${Items} findings=${shown} doc=${doc} />
    ${hidden > 0 && html`<button type="button" class="quiet" onClick=${() => setAll(true)}>Show more (${count(hidden, "finding")} hidden)</button>`}`;
}

/** The notes of one check, folded behind the first one's message. @param {{notes: Finding[], doc: Doc}} props @returns {View} */
function Notes({ notes, doc }) {
  const [isOpen, setOpen] = useState(false);
  const onToggle = (/** @type {ToggleEvent} */ event) => setOpen(event.newState === "open");
  return html`<details class="notes" onToggle=${onToggle}>
    <summary>
      <span class="badge info">${count(notes.length, "note")}</span> <b>${notes[0].check}</b>
      ${!isOpen && html`<small>${notes[0].message}</small>`}
    </summary>
    ${isOpen && html`<${Items} findings=${notes} doc=${doc} />`}
  </details>`;
}

/** @param {{ledger: import("../calls.js").Ledger}} props @returns {View} */
const Clean = ({ ledger }) =>
  isReviewed.value
    ? html`<p><${Outcome} good=${true} ledger=${ledger}>No mistakes found<//></p>`
    : html`<p><span class="outcome unknown">Checking…</span></p>`;

/** @returns {View} */
export function Findings() {
  if (isUnchecked.value) {
    const cause = engineFailure.value ? "The engine does not answer." : analysis.value?.problem;
    return html`<p class="callout warning">This text has not been checked. ${cause}</p>`;
  }
  if (!review.value) return null;
  const { findings, counts, ledger, asked } = review.value;
  const notes = findings.filter(({ severity }) => severity === "info");
  const notesByCheck = [...Map.groupBy(notes, ({ check }) => check)];
  const unlisted = counts[0] + counts[1] + counts[2] - findings.length;
  const isRefused = refusals.value.length > 0;
  return html`<div class="stack findings" aria-busy=${!isReviewed.value}>
    ${isRefused && html`<p class="callout warning refusal">The form holds a value that was refused, and is not in the file.</p>`}
    <${Ledger} ledger=${ledger} />
    ${ledger.outcome === "clean" && !isRefused && html`<${Clean} ledger=${ledger} />`}
    <${Mistakes} findings=${findings} doc=${asked} />
    ${notes.length > 0 && html`<div>${notesByCheck.map(([check, each]) => html`<${Notes} key=${check} notes=${each} doc=${asked} />`)}</div>`}
    ${unlisted > 0 && html`<p class="hint">And ${count(unlisted, "more finding")} of these kinds, which <code>robotsmith lint --all</code> lists.</p>`}
    <${Help} topics=${["caching"]} />
  </div>`;
}
