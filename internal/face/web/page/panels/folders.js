// The folders that search engines are to stay out of.
import { focusLater, html } from "../html.js";
import { act } from "../state/analysis.js";
import { useRef, useState } from "../third_party/bundle.js";
import { Adder } from "../widgets/adder.js";
import { IconButton } from "../widgets/controls.js";

/** @import { Group, View } from "../types.js" */

/** At first, this many folders are shown: the last ones, where a new one appears. */
const FEW = 3;

/** These edits are for search crawlers, whichever crawler the tester has. */
const FOR_SEARCH = { crawler: { agent: "Googlebot", dialect: "auto" } };

/** @param {{groups: Group[]}} props @returns {View} */
export function Folders({ groups }) {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const [most, setMost] = useState(FEW);
  const folders = groups.flatMap(({ rules }) => rules.filter((rule) => rule.folder));
  const id = groups.find(({ agents }) => agents.some(({ value }) => value === "*"))?.id;
  const close = { do: "set-place", id, kind: "folder", on: false };
  /** @param {string} value */
  const open = (value) =>
    act({ ...close, value, on: true }, FOR_SEARCH).then(focusLater(section.current, "form button"));
  return html`<div class="question" id="folders" ref=${section} role="group" aria-labelledby="folders-title">
    <h3 id="folders-title">A folder to close to search engines</h3>
    <${Adder} name="A folder to close" label="A folder to close" placeholder="/drafts/" button="Close folder"
      action=${close} options=${FOR_SEARCH} />
    ${
      folders.length > 0 &&
      html`<div class="chips">
      ${folders.slice(-most).map(
        ({ id, value }) => html`<span class="chip code" key=${id}>
        ${value}<${IconButton} icon="close" label="Open ${value} again" onClick=${() => open(value)} /></span>`,
      )}
      ${folders.length > most && html`<button type="button" class="quiet" onClick=${() => setMost(most * 10)}>and ${folders.length - most} more</button>`}
    </div>`
    }
  </div>`;
}
