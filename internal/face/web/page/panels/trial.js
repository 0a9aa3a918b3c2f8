// Changes that the map offers, each with what it would do to the site's data.
import { control, count, figure, focusLast, html } from "../html.js";
import { accept, callOnData, changing, offering, showOnMap } from "../state/data.js";
import { useState } from "../third_party/bundle.js";
import { useAnswer } from "../widgets/answer.js";
import { IconButton, useFocusAtOnce } from "../widgets/controls.js";

/** @import { InventorySums as Amount, MapResult, Trial as Tried } from "../calls.js" */
/** @import { Target } from "../state/data.js" */
/** @import { View } from "../types.js" */

/** @param {Target} target @returns {View} */
const named = ({ kind, value }) => html`${kind === "param" ? "parameter " : ""}<code>${value}</code>`;

/** URLs are counted for the map's crawler, and each request for the one that made it. @param {string} verb @param {Amount} amount @param {MapResult} map */
function inWords(verb, { urls, weight }, map) {
  const weighing = map.weight && `, with ${figure(weight)} ${map.weight}`;
  return urls > 0 ? `${verb} ${count(urls, "URL")} to ${map.agent}${weighing}. ` : "";
}

/** @param {Tried} trial @param {MapResult} map */
const effectOf = ({ closes, opens }, map) =>
  (closes.requests > 0 ? `Saves ${count(closes.requests, "request")}. ` : "") +
  inWords("Closes", closes, map) +
  inWords("Opens", opens, map) +
  (opens.requests > 0 ? `Allows ${count(opens.requests, "more request")}. ` : "");

/** An offer holds only for the file and the data that it was worked out on. @param {boolean} busy */
const isOutdated = (busy) => busy || changing.value > 0;

/** @param {{target: Target, on: boolean, whom: string, map: MapResult}} props @returns {View} */
function Way({ target, on, whom, map }) {
  const params = { ...offering(), ...target, on, whom };
  const { result, error, busy } = useAnswer("tryRule", params, { ask: callOnData });
  const verb = on ? "Open" : "Close";
  if (error) return html`<p class="callout error">${error}</p>`;
  if (!result) return html`<p class="hint" aria-busy="true">Trying it on a copy…</p>`;
  const effect = effectOf(result, map);
  if (!effect)
    return html`<p class="hint" aria-busy=${busy}>To ${verb.toLowerCase()} it would change no URL in this data. ${result.note}</p>`;
  /** The button goes once its work is done, so the focus moves first. */
  const run = () => {
    document.getElementById("map-trial")?.focus();
    accept(result);
  };
  const outdated = isOutdated(busy);
  return html`<div class="remedy" aria-busy=${outdated}>
    <button type="button" aria-disabled=${outdated} onClick=${outdated ? undefined : run}>${verb} it</button>
    <p><b>${effect}</b>${result.heaviest && html`Such as <code>${result.heaviest}</code>. `}
      <small>${result.note}</small></p>
  </div>`;
}

/** @param {{target: Target, map: MapResult, onZoom?: () => void}} props @returns {View} */
export function Trial({ target, map, onZoom }) {
  const [whom, setWhom] = useState("");
  /** @param {() => void} run */
  const leaving = (run) => () => {
    run();
    focusLast(document, ".trail button");
  };
  return html`<section class="trial" id="map-trial" aria-label="What a change would do" aria-live="polite" tabindex="-1" ref=${useFocusAtOnce()}>
    <div class="row">
      <p><b>${named(target)}</b></p>
      ${onZoom && html`<button type="button" class="quiet" onClick=${leaving(onZoom)}>Zoom in</button>`}
      <${IconButton} icon="close" label="Choose nothing" onClick=${leaving(() => showOnMap({ chosen: null }))} />
    </div>
    <label class="row column">For<select aria-label="Whom the change is for" value=${whom}
      onChange=${(/** @type {Event} */ event) => setWhom(control(event).value)}>
      <option value="">All search crawlers</option><option value="tested">${map.agent} alone</option>
    </select></label>
    ${[false, true].map((on) => html`<${Way} target=${target} on=${on} whom=${whom} map=${map} />`)}
  </section>`;
}
