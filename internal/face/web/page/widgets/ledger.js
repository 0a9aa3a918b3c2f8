// The account that comes with every answer: what was not looked at, and what may surprise.
import { sentence } from "../engine.js";
import { html } from "../html.js";
/** @import { AccountStatement as Statement } from "../calls.js" */
/** @import { View } from "../types.js" */

/** @param {{ledger: Statement}} props @returns {View} */
export const Ledger = ({ ledger: { gaps, warnings } }) =>
  html`${gaps.map(
    ({ input, cause, remedy }) =>
      html`<p class="callout warning gap"><b>Incomplete.</b> ${input && `${input}: `}${cause} ${remedy}</p>`,
  )}${warnings.map((warning) => html`<p class="callout warning">${sentence(warning)}</p>`)}`;
