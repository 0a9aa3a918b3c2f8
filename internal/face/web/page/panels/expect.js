// What must stay open or closed: its tab, its buttons in the tester, and its alarm beside Download.
import { sentence } from "../engine.js";
import { control, count, focusLast, html } from "../html.js";
import { add, failure, insert, isProving, ledger, remove, rows } from "../state/expect.js";
import { notify, reporting } from "../state/notice.js";
import { jumps, store } from "../state/store.js";
import { showTab, test } from "../state/view.js";
import { signal, useState } from "../third_party/bundle.js";
import { IconButton, Outcome } from "../widgets/controls.js";
import { LineLink } from "../widgets/notes.js";
import { Picker } from "../widgets/picker.js";

/** @import { Expectation, Proof } from "../calls.js" */
/** @import { Row, Status } from "../state/expect.js" */
/** @import { View } from "../types.js" */

/** @param {boolean} allow */
const stay = (allow) => (allow ? "stay open" : "stay closed");

/** @param {Expectation} expectation */
const inWords = ({ agent, allow, pattern, except, list }) =>
  `${list ? `the URLs in ${list}` : pattern} must ${stay(allow)} to ${agent}${except.length > 0 ? `, except ${except.join(", ")}` : ""}`;

/** @param {Status[]} statuses */
const having = (...statuses) => rows.value.filter(({ status }) => statuses.includes(status));

/** @returns {View} */
export function ExpectButtons() {
  /** @param {boolean} allow */
  const pin = (allow) =>
    reporting(async () => {
      const { wanted, added } = await add({ agent: store.agent.peek(), allow, kind: "page", value: store.url.peek() });
      notify(`${added > 0 ? "Added to" : "Already under"} Must hold: ${inWords(wanted[0])}.`);
    });
  return [true, false].map(
    (allow) => html`<button type="button" class="quiet" title="Prove this of the URL and the crawler at each edit"
      onClick=${() => pin(allow)}>Must ${stay(allow)}</button>`,
  );
}

/** @returns {View} */
export function ExpectBadge() {
  const [all, broken, unsure] = [rows.value.length, having("fails").length, having("undecided", "unchecked").length];
  if (all === 0) return null;
  if (broken > 0) return html` <span class="badge error">${broken} broken</span>`;
  if (unsure > 0) return html` <span class="badge warning">${unsure} not proved</span>`;
  return html` <span class="badge ${ledger.value?.outcome === "clean" ? "good" : "waiting"}">${all}</span>`;
}

/** @param {{expectation: Expectation, proof: Proof}} props @returns {View} */
const Refutation = ({ expectation: { agent, allow }, proof: { url, line } }) =>
  html`<button type="button" class="link code" title="Test this URL" onClick=${() => test(url, agent)}>${url}</button>
    ${allow ? " is disallowed" : " is allowed"}${line > 0 && html` by <${LineLink} line=${line} />`}.`;

/** The alarm's first words, by the edit of the proof. */
const ALARMS = ["Broken:", "Broken by your latest edit:", "Broken by a recent edit:"];

/** What was broken last comes first, so that an old break cannot hide it. @param {Row} row */
const age = ({ proof }) => proof?.edit || ALARMS.length;

/** @returns {View} */
export function BrokenExpectations() {
  const [first, ...others] = having("fails").sort((a, b) => age(a) - age(b));
  const unsure = having("undecided", "unchecked").length;
  const showAll = () => {
    showTab("expect");
    document.getElementById("results")?.scrollIntoView({ block: "nearest" });
  };
  /** @param {string} text */
  const link = (text) => html`<button type="button" class="link" onClick=${showAll}>${text}</button>`;
  return html`<div id="broken" role="status" aria-busy=${isProving.value}>
    ${
      first &&
      html`<p class="callout error"><b>${ALARMS[first.proof?.edit ?? 0]}</b> ${inWords(first.expectation)}, but <${Refutation} ...${first} />
        ${others.length > 0 && html` ${link(`${others.length} more`)} ${others.length === 1 ? "is" : "are"} broken.`}</p>`
    }
    ${unsure > 0 && html`<p class="callout warning">${link(count(unsure, "expectation"))} could not be proved.</p>`}
  </div>`;
}

const LABELS = { undecided: "Undecided", unchecked: "Not checked", checking: "Checking" };

/** While other expectations are not proved, one that is must not pass for the answer to them all. @param {{status: Status}} props @returns {View} */
function Mark({ status }) {
  if (status === "fails") return html`<${Outcome} good=${false}>Broken<//>`;
  if (status !== "holds")
    return html`<span class="badge ${status === "checking" ? "waiting" : "warning"}">${LABELS[status]}</span>`;
  const account = ledger.value;
  return (
    account && html`<${Outcome} good=${true} ledger=${account}>${account.gaps.length > 0 ? "Proved" : "Holds"}<//>`
  );
}

/** @param {Row & {onRemove: () => void}} props @returns {View} */
function Item({ expectation, status, proof, onRemove }) {
  const { agent, allow, pattern, except, list } = expectation;
  return html`<li>
    <span><${Mark} status=${status} /></span>
    <div>
      <p>${list && "The URLs in "}<code>${list ?? pattern}</code> must ${stay(allow)} to <b>${agent}</b>${except.map(
        (each, i) => html`${i ? ", " : ", except "}<code>${each}</code>`,
      )}</p>
      ${status === "fails" && html`<p class="hint"><${Refutation} expectation=${expectation} proof=${proof} /> ${proof?.line === 0 && proof.reason}</p>`}
      ${status === "undecided" && html`<p class="hint">The rules have too many wildcards to prove this here. <code>robotsmith verify</code> searches for longer.</p>`}
      ${list && html`<p class="hint">The page cannot read this list. <code>robotsmith verify</code> checks it, and an exported policy keeps it.</p>`}
      ${proof?.warning && html`<p class="callout warning">${proof.warning}</p>`}
    </div>
    <${IconButton} icon="close" label="Remove: ${inWords(expectation)}" onClick=${onRemove} />
  </li>`;
}

/** What is typed outlives a visit to another tab. Until a crawler is picked, it is the tester's. */
const typed = signal({ kind: "folder", value: "", except: "", agent: "", stay: "open" });

/** @param {Partial<typeof typed.value>} patch */
function type(patch) {
  typed.value = { ...typed.peek(), ...patch };
}

/** @returns {View} */
function NewExpectation() {
  const [error, setError] = useState("");
  const now = typed.value;
  /** @param {keyof typeof now} key */
  const bound = (key) => ({
    value: now[key],
    onChange: (/** @type {Event} */ event) => type({ [key]: control(event).value }),
  });
  /** @param {keyof typeof now} key @param {string} label @param {string} example */
  const box = (key, label, example) =>
    html`<input class="code" aria-label=${label} placeholder=${example} autocapitalize="off" autocomplete="off"
      spellcheck=${false} value=${now[key]} onInput=${bound(key).onChange} />`;
  const submit = async () => {
    const sent = typed.peek();
    try {
      const { added } = await add({ ...sent, agent: sent.agent || store.agent.peek(), allow: sent.stay === "open" });
      setError(added > 0 ? "" : "That is in the list already.");
      if (typed.peek() === sent) type({ value: "", except: "" });
    } catch (refusal) {
      setError(sentence(refusal));
    }
  };
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html`<form class="new-expectation" aria-label="Add an expectation" onSubmit=${onSubmit}>
    <select aria-label="What it covers" ...${bound("kind")}>
      <option value="folder">The folder</option><option value="path">The pattern</option><option value="page">The URL</option>
    </select>
    ${box("value", "Folder, pattern or URL", now.kind === "path" ? "/*.css$" : "/products/")}
    <select aria-label="What must hold" ...${bound("stay")}>
      <option value="open">must stay open to</option><option value="closed">must stay closed to</option>
    </select>
    <${Picker} label="Crawler that it is for" value=${now.agent || store.agent.value}
      onPick=${async (/** @type {Promise<string>} */ agent) => type({ agent: await agent })} />
    ${box("except", "Exceptions", "except…")}
    <button type="submit" aria-label="Add the expectation">Add</button>
    ${error && html`<p class="callout error" role="alert">${error}</p>`}
  </form>`;
}

/** @returns {View} */
export function Expectations() {
  const [removed, setRemoved] = useState(
    /** @type {{expectation: Expectation, at: number, jump: number} | null} */ (null),
  );
  /** @param {Expectation} expectation @param {number} at */
  const onRemove = (expectation, at) => {
    remove(at);
    setRemoved({ expectation, at, jump: jumps.peek() });
    focusLast(document, ".expectations .put-back");
  };
  const putBack = () => {
    if (removed) insert([removed.expectation], removed.at);
    setRemoved(null);
    document.getElementById("results-panel")?.focus();
  };
  const numbered = rows.value.map((row, at) => ({ row, at }));
  const list = numbered.toSorted((a, b) => Number(b.row.status === "fails") - Number(a.row.status === "fails"));
  return html`<div class="expectations" aria-busy=${isProving.value}>
    <${NewExpectation} />
    ${list.length > 0 && failure.value && html`<p class="callout warning">${failure.value}</p>`}
    ${
      removed?.jump === jumps.value &&
      html`<p class="hint">Removed: ${inWords(removed.expectation)}. <button type="button" class="link put-back" onClick=${putBack}>Put it back</button></p>`
    }
    ${
      list.length === 0
        ? html`<p class="hint">Say what must stay open or closed, here or in the tester. It is proved over every URL at each edit, and kept in links and exported policies.</p>`
        : html`<ul>${list.map(({ row, at }) => html`<${Item} key=${`${at} ${inWords(row.expectation)}`} ...${row} onRemove=${() => onRemove(row.expectation, at)} />`)}</ul>`
    }
    ${list.length > 0 && store.dialect.value !== "auto" && html`<p class="hint">These are proved in the tester's dialect, ${store.dialect.value}.</p>`}
    ${store.policy.value && html`<p class="hint">This draft came from a policy. Its environments are not applied here, and are kept for Export as a policy.</p>`}
  </div>`;
}
