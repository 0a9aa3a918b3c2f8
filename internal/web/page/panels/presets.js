import { control, html } from "../html.js";
import { attempt, catalogue } from "../state/analysis.js";
import { notify } from "../state/notice.js";
import { EXAMPLE, store } from "../state/store.js";

/** @import { Action, Preset, View } from "../types.js" */

/** Presets add to the user's own file, but replace the example, whose rules nobody wants. @param {Action[]} actions @param {string} [platform] */
async function applyPresets(actions, platform) {
  const fresh = store.text.peek() === EXAMPLE;
  const error = await attempt(fresh ? [{ do: "clear" }, ...actions] : actions, { patch: { platform } });
  if (error) notify(error, "error");
}

/** @param {{preset: Preset, held: string[]}} props @returns {View} */
function Choice({ preset, held }) {
  const on = held.includes(preset.name);
  /** @param {Event} event */
  const onClick = (event) => {
    event.preventDefault(); // the box follows the file
    applyPresets([{ do: "preset", value: preset.name, on: !on }]);
  };
  return html`<label class="choice">
    <input type="checkbox" checked=${on} onClick=${onClick} />
    <span><b>${preset.title}</b><small>${preset.about}</small></span>
  </label>`;
}

/** @param {{held: string[]}} props @returns {View} */
export function Presets({ held }) {
  /** @param {string} kind */
  const ofKind = (kind) => catalogue.value?.presets.filter((preset) => preset.kind === kind) ?? [];
  const platform = ofKind("platform").find(({ name }) => name === store.platform.value);
  /** @param {Event} event */
  const onChange = (event) => {
    const { value } = control(event);
    const actions = [
      { do: "preset", value: platform?.name, on: false },
      { do: "preset", value, on: true },
    ];
    applyPresets(
      actions.filter((action) => action.value),
      value,
    );
  };
  /** @param {string} kind */
  const choices = (kind) => ofKind(kind).map((preset) => html`<${Choice} preset=${preset} held=${held} />`);
  return html`<section class="card" aria-labelledby="presets-title">
    <h2 id="presets-title">Start with the usual</h2>
    <label class="row">Your site runs on
      <select value=${store.platform.value} onChange=${onChange}>
        <option value="">Something else</option>
        ${ofKind("platform").map(({ name, title }) => html`<option value=${name}>${title}</option>`)}
      </select>
    </label>
    ${platform && html`<p class="hint">${platform.about}</p>`}
    ${choices("crawlers")}
    <details class="more"><summary>Signals that are not yet standard</summary>${choices("option")}</details>
  </section>`;
}
