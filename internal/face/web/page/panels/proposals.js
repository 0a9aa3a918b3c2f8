// What the site's data says is worth closing, with a box each.
import { sentence } from "../engine.js";
import { figure, html } from "../html.js";
import { isFresh } from "../state/crawl.js";
import { callOnData, offering, setProposals, ticked, vouchForData } from "../state/data.js";
import { useEffect } from "../third_party/bundle.js";
import { useAnswer } from "../widgets/answer.js";
import { Ledger, Vouch } from "../widgets/ledger.js";
import { SwitchNote } from "../widgets/notes.js";

/** @import { Ledger as Statement, Offer } from "../calls.js" */
/** @import { View } from "../types.js" */

/** @param {{offer: Offer}} props @returns {View} */
function Box({ offer }) {
  const { kind, name, rules, effect, evidence, held, example, state } = offer;
  /** @param {Event} event */
  const onClick = (event) => {
    event.preventDefault(); // the box follows the file
    setProposals([offer], !state.written);
  };
  return html`<li>
    <label class="choice">
      <input type="checkbox" checked=${state.on} indeterminate=${state.written && !state.on} onClick=${onClick} />
      <span><b>Close ${kind === "param" ? "parameter " : ""}<code>${name}</code></b>
        ${held && html`<small class="held">${held}</small>`}
        <small>${effect && `${sentence(effect)} `}${evidence}</small></span>
    </label>
    <details class="more"><summary>Its rules</summary>
      <pre>${rules.join("\n")}</pre>
      ${example && html`<p class="hint">They close <code>${example}</code>, for example.</p>`}
    </details>
    <${SwitchNote} state=${state} />
  </li>`;
}

/** @param {{offers: Offer[]}} props @returns {View} */
const Boxes = ({ offers }) =>
  offers.length > 0 &&
  html`<ul class="offers">${offers.map((offer) => html`<${Box} key=${offer.rules.join()} offer=${offer} />`)}</ul>`;

/** Scrolls a new crawl's map up to its picture, to show what is below. The window, and a panel that the user has scrolled, stay. */
function makeRoom() {
  const [panel, total] = [document.getElementById("results-panel"), document.getElementById("map-total")];
  if (isFresh.peek() && panel?.scrollTop === 0 && total && !panel.querySelector(".gap"))
    panel.scrollTop = total.getBoundingClientRect().top - panel.getBoundingClientRect().top - 8;
  isFresh.value = false;
}

/** A proposal may raise a doubt that the map does not have. @param {{shown: Statement, hasVouch: boolean}} props the map's ledger, and whether it offers to settle a doubt @returns {View} */
export function Proposals({ shown, hasVouch }) {
  const params = { ...offering(), taken: ticked.value };
  const { result, error, busy } = useAnswer("waste", params, { ask: callOnData });
  useEffect(() => result && makeRoom(), [Boolean(result)]);
  if (error) return html`<p class="callout error">${error}</p>`;
  if (!result) return html`<p class="hint" aria-busy="true">Looking for what is worth closing…</p>`;
  const { proposals, heldBack, notes, ledger } = result;
  const left = proposals.filter(({ state, held }) => !state.on && !state.written && !held);
  const warnings = ledger.warnings.filter((warning) => !shown.warnings.includes(warning));
  const tickAll = () => {
    document.getElementById("map-waste")?.focus();
    setProposals(left, true);
  };
  return html`<section class="stack proposals" id="map-waste" aria-labelledby="proposals-title" tabindex="-1" aria-busy=${busy}>
    <div class="row">
      <h3 class="grow" id="proposals-title">Proposals</h3>
      ${left.length > 1 && html`<button type="button" class="link" onClick=${tickAll}>Tick all ${figure(left.length)}</button>`}
    </div>
    <${Boxes} offers=${proposals} />
    ${notes.map((note) => html`<p class="hint">${note}</p>`)}
    <${Ledger} ledger=${{ gaps: [], warnings }} />
    ${!hasVouch && html`<${Vouch} ledger=${ledger} isWhole=${false} onChange=${vouchForData} />`}
    ${heldBack.length > 0 && html`<div class="stack" id="held-back"><h3>Held back</h3><${Boxes} offers=${heldBack} /></div>`}
  </section>`;
}
