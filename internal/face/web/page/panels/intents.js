// Rules that are given by what they are for: a folder, a page, a file type or a parameter.
import { control, html } from "../html.js";
import { act } from "../state/analysis.js";
import { useState } from "../third_party/bundle.js";
import { Adder } from "../widgets/adder.js";
import { IconButton, useFocusAtOnce } from "../widgets/controls.js";
import { SwitchNote } from "../widgets/notes.js";

/** @import { Intent, View } from "../types.js" */

/** Each kind's name, and an example. @type {Record<string, [string, string]>} */
const KINDS = {
  folder: ["a folder", "/drafts/"],
  page: ["one exact page", "/thank-you.html"],
  filetype: ["a file type", "pdf"],
  param: ["a query parameter", "sort"],
};

/** @param {{intent: Intent, onRemove: () => void}} props @returns {View} */
export function IntentRow({ intent, onRemove }) {
  const remove = () => {
    act({ do: "remove-intent", id: intent.id });
    onRemove();
  };
  return html`<div class="row top intention">
    <div class="field"><b class=${intent.allow ? "allow" : "disallow"}>${intent.title}</b><${SwitchNote} state=${intent} /></div>
    <${IconButton} icon="close" label="Remove: ${intent.title}" onClick=${remove} />
  </div>`;
}

/** @param {{groupId: number}} props @returns {View} */
export function IntentForm({ groupId }) {
  const first = useFocusAtOnce();
  const [verb, setVerb] = useState("block");
  const [kind, setKind] = useState("folder");
  return html`<${Adder} name="Folder, page, file type or parameter" label="Which one" placeholder=${KINDS[kind][1]} button="Add"
    action=${{ do: "add-rule", id: groupId, kind, on: verb === "allow" }}>
    <select aria-label="Block or allow" value=${verb} onChange=${(/** @type {Event} */ event) => setVerb(control(event).value)}>
      <option value="block">Block</option><option value="allow">Allow</option>
    </select>
    <select ref=${first} aria-label="What to block or allow" value=${kind} onChange=${(/** @type {Event} */ event) => setKind(control(event).value)}>
      ${Object.entries(KINDS).map(([kind, [name]]) => html`<option value=${kind}>${name}</option>`)}
    </select>
  <//>`;
}
