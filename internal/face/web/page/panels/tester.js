import { sentence } from "../engine.js";
import { control, focusLast, html } from "../html.js";
import { act, analysis, isCurrent, pending } from "../state/analysis.js";
import { apply, store } from "../state/store.js";
import { useState } from "../third_party/bundle.js";
import { Caveats, Judged } from "../widgets/caveats.js";
import { Ledger } from "../widgets/ledger.js";
import { LineLink, Linked } from "../widgets/notes.js";
import { Picker } from "../widgets/picker.js";
import { ExpectButtons } from "./expect.js";

/** @import { View } from "../types.js" */

/** @param {{allowed: boolean}} props @returns {View} */
function Reverse({ allowed }) {
  const reverse = () => {
    const crawler = { agent: store.agent.peek(), dialect: store.dialect.peek() };
    act({ do: "set-url", value: store.url.peek(), on: !allowed }, { crawler });
  };
  return html`<button type="button" class="quiet" onClick=${reverse}>${allowed ? "Close" : "Open"} this URL</button>`;
}

/** @returns {View} */
function Answer() {
  const verdict = analysis.value?.verdict;
  if (!verdict) return html`<p class="hint">Type a path or paste a URL to see whether this crawler may fetch it.</p>`;
  if (verdict.error) return html`<p class="hint">${sentence(verdict.error)}</p>`;
  return html`<p><${Judged} allowed=${verdict.allowed} caveats=${verdict.caveats} ledger=${verdict.ledger}>${verdict.allowed ? "Allowed" : "Disallowed"}<//> ${verdict.reason}</p>
    <p class="hint">
      ${verdict.groupReason}
      ${verdict.line > 0 && html` Go to <${LineLink} line=${verdict.line} />.`}
      ${verdict.lost.length > 0 && html` Matched and lost:${verdict.lost.map((line, i) => html`${i ? ", " : " "}<${LineLink} line=${line} />`)}.`}
    </p>
    ${verdict.signals && html`<p class="hint" id="signals">Signals here: <${Linked} text=${verdict.signals} />.</p>`}
    <${Caveats} caveats=${verdict.caveats} />
    <${Ledger} ledger=${verdict.ledger} />`;
}

/** Few need a dialect, so it waits behind a button. One that is in force is always on show. @returns {View} */
function Dialect() {
  const [isWanted, setWanted] = useState(false);
  const show = () => {
    setWanted(true);
    focusLast(document, "#dialect");
  };
  if (!isWanted && store.dialect.value === "auto") {
    return html`<button type="button" class="quiet" aria-label="More test options" title="Choose how the file is read" onClick=${show}>More…</button>`;
  }
  return html`<label><span>Dialect</span>
    <select id="dialect" value=${store.dialect.value} onFocus=${() => setWanted(true)}
      onChange=${(/** @type {Event} */ event) => apply({ dialect: control(event).value })}>
      <option value="auto">Automatic</option><option value="rfc9309">RFC 9309</option><option value="google">Google's parser</option>
    </select>
  </label>`;
}

/** @returns {View} */
export function Tester() {
  const verdict = analysis.value?.verdict;
  return html`<section class="card tester" id="tester" aria-label="Test a URL">
    <div class="test-inputs">
      <label><span>Test a URL or path</span>
        <input class="code" id="url" inputmode="url" autocapitalize="off" autocomplete="off" spellcheck=${false} placeholder="/products/teapot"
          value=${store.url.value} onInput=${(/** @type {Event} */ event) => apply({ url: control(event).value })} />
      </label>
      <div><span aria-hidden="true">Crawler</span>
        <${Picker} label="Crawler" value=${store.agent.value} onPick=${async (/** @type {Promise<string>} */ agent) => apply({ agent: await agent })} />
      </div>
      <${Dialect} />
    </div>
    <div id="verdict" role="status" aria-busy=${!isCurrent.value || pending.value > 0}><${Answer} /></div>
    ${verdict && !verdict.error && html`<div class="answer-actions"><${Reverse} allowed=${verdict.allowed} /><${ExpectButtons} /></div>`}
  </section>`;
}
