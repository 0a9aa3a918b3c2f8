// The account that comes with every answer: what was not looked at, and what may surprise.
import { sentence } from "../engine.js";
import { control, html } from "../html.js";
/** @import { Ledger as Statement } from "../calls.js" */
/** @import { View } from "../types.js" */

/** @param {{ledger: Pick<Statement, "gaps" | "warnings">}} props @returns {View} */
export const Ledger = ({ ledger: { gaps, warnings } }) =>
  html`${gaps.map(
    ({ input, cause, remedy }) =>
      html`<p class="callout warning gap"><b>Incomplete.</b> ${input && `${input}: `}${cause} ${remedy}</p>`,
  )}${warnings.map((warning) => html`<p class="callout warning">${sentence(warning)}</p>`)}`;

/** Lets the user settle a doubt about their files, and take that back. @param {{ledger: Statement, isWhole: boolean, onChange: (isWhole: boolean) => void}} props @returns {View} */
export const Vouch = ({ ledger, isWhole, onChange }) =>
  (ledger.canVouch || isWhole) &&
  html`<label class="choice">
    <input type="checkbox" checked=${isWhole} onChange=${(/** @type {Event} */ event) => onChange(control(event).checked)} />
    <b>These files are complete</b>
  </label>`;
