// Changes that the map offers, each with what it would do to the site's data.
import { sentence } from "../engine.js";
import { count, figure, focusLast, html } from "../html.js";
import { callOnData, changing, editedFile, setTarget, showOnMap, subject, vouchForData } from "../state/data.js";
import { useAnswer } from "../widgets/answer.js";
import { IconButton, useFocusAtOnce } from "../widgets/controls.js";
import { Vouch } from "../widgets/ledger.js";

/** @import { InventorySums as Amount } from "../calls.js" */
/** @import { Target } from "../state/data.js" */
/** @import { View } from "../types.js" */

/** @param {Target} target @returns {View} */
const named = ({ kind, value }) => html`${kind === "param" ? "parameter " : ""}<code>${value}</code>`;

/** @param {string} verb @param {Amount} amount @param {string} unit of weight, or "" */
function inWords(verb, { urls, weight, requests }, unit) {
  const parts = [unit && `${figure(weight)} ${unit}`, requests > 0 && count(requests, "request")].filter(Boolean);
  return urls > 0 ? `${verb} ${count(urls, "URL")}${parts.length > 0 ? `, with ${parts.join(" and ")}` : ""}. ` : "";
}

/** An offer holds only for the file and the data that it was worked out on. @param {boolean} busy */
const isOutdated = (busy) => busy || changing.value > 0;

/** @param {{target: Target, on: boolean, unit: string}} props @returns {View} */
function Way({ target, on, unit }) {
  const params = { ...subject(), ...target, on, start: editedFile().text };
  const { result, error, busy } = useAnswer("tryRule", params, { ask: callOnData });
  const verb = on ? "Open" : "Close";
  if (error) return html`<p class="callout error">${error}</p>`;
  if (!result) return html`<p class="hint" aria-busy="true">Trying it on a copy…</p>`;
  const effect = inWords("Closes", result.closes, unit) + inWords("Opens", result.opens, unit);
  if (!effect)
    return html`<p class="hint" aria-busy=${busy}>To ${verb.toLowerCase()} it would change no URL in this data. ${result.note}</p>`;
  /** The button goes once its work is done, so the focus moves first. */
  const run = () => {
    document.getElementById("map-trial")?.focus();
    setTarget(target, on);
  };
  const outdated = isOutdated(busy);
  return html`<div class="remedy" aria-busy=${outdated}>
    <button type="button" aria-disabled=${outdated} onClick=${outdated ? undefined : run}>${verb} it</button>
    <p><b>${effect}</b>${result.heaviest && html`Such as <code>${result.heaviest}</code>. `}
      <small>In the group for ${result.group}. ${result.note}</small></p>
  </div>`;
}

/** @param {{target: Target, unit: string, onZoom?: () => void}} props @returns {View} */
export function Trial({ target, unit, onZoom }) {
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
    ${[false, true].map((on) => html`<${Way} target=${target} on=${on} unit=${unit} />`)}
  </section>`;
}

/** The search is the map's slowest call, so it waits for typing to end. */
const PAUSE = 400;

/** A proposal may raise a doubt that the map does not have. @param {{hasVouch: boolean}} props whether the map offers to settle one @returns {View} */
export function Waste({ hasVouch }) {
  const { result, error, busy } = useAnswer("waste", subject(), { ask: callOnData, pause: PAUSE });
  if (error) return html`<p class="callout error">${error}</p>`;
  if (!result) return html`<p class="hint" aria-busy="true">Looking for wasted requests…</p>`;
  /** @param {Target} target */
  const close = (target) => () => {
    document.getElementById("map-waste")?.focus();
    setTarget(target, false);
  };
  const outdated = isOutdated(busy);
  return html`<section class="stack" id="map-waste" aria-label="Wasted requests" tabindex="-1" aria-busy=${outdated}>
    ${result.proposals.map(
      ({ kind, value, urls, requests, example }) => html`<div class="remedy" key=${kind + value}>
        <button type="button" aria-disabled=${outdated} onClick=${outdated ? undefined : close({ kind, value })}>Close ${named({ kind, value })}</button>
        <p><b>Saves ${count(requests, "request")}</b> to ${count(urls, "URL")}, such as <code>${example}</code></p>
      </div>`,
    )}
    <p class="hint">${sentence(result.note)}</p>
    ${!hasVouch && html`<${Vouch} ledger=${result.ledger} isWhole=${false} onChange=${vouchForData} />`}
  </section>`;
}
