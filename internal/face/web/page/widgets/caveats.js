// What keeps a verdict from being taken at face value.
import { html } from "../html.js";
import { apply } from "../state/store.js";
import { Outcome } from "./controls.js";

/** @import { Caveats as Found, Ledger } from "../calls.js" */
/** @import { View } from "../types.js" */

/** A verdict for an unknown name has neither colour, as it may not be the one that was asked for. @param {{allowed: boolean, caveats: Found, ledger: Ledger, children: View}} props @returns {View} */
export const Judged = ({ allowed, caveats, ledger, children }) =>
  caveats.unknown
    ? html`<span class="badge warning">${children} for an unknown name</span>`
    : html`<${Outcome} good=${allowed} ledger=${ledger}>${children}<//>`;

/** @param {string} agent @param {number} i @returns {View} */
const offer = (agent, i) =>
  html`${i ? ", " : " "}<button type="button" class="link" onClick=${() => apply({ agent })}>${agent}</button>`;

/** @param {{caveats: Found}} props @returns {View} */
export const Caveats = ({ caveats: { unknown, near, dialect } }) =>
  html`${unknown && html`<p class="callout warning">${unknown}${near.length > 0 && html` Did you mean${near.map(offer)}?`}</p>`}
  ${
    dialect &&
    html`<p class="callout warning">${dialect}${" "}
    <button type="button" class="link" onClick=${() => apply({ dialect: "auto" })}>Use Automatic</button></p>`
  }`;
