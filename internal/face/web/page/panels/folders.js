// The folders that search engines are to stay out of.
import { focusLater, html } from "../html.js";
import { act } from "../state/analysis.js";
import { useRef, useState } from "../third_party/bundle.js";
import { Adder } from "../widgets/adder.js";
import { IconButton } from "../widgets/controls.js";

/** @import { Group, View } from "../types.js" */

/** At first, this many folders are shown: the last ones, where a new one appears. */
const FEW = 3;

/** @param {{groups: Group[]}} props @returns {View} */
export function Folders({ groups }) {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const [most, setMost] = useState(FEW);
  const closing = groups.flatMap(({ rules }) => rules.filter((rule) => rule.folder));
  const folders = [...new Map(closing.map((rule) => [rule.value, rule])).values()];
  /** @param {number} id @param {string} value */
  const open = (id, value) =>
    act({ do: "set-place", id, value, on: true }).then(focusLater(section.current, "form button"));
  return html`<div class="question" id="folders" ref=${section} role="group" aria-labelledby="folders-title">
    <h3 id="folders-title">A folder to close to search engines</h3>
    <${Adder} name="A folder to close" label="A folder to close" placeholder="/drafts/" button="Close folder"
      action=${{ do: "close-folders" }} />
    ${
      folders.length > 0 &&
      html`<div class="chips">
      ${folders.slice(-most).map(
        ({ id, value }) => html`<span class="chip code" key=${id}>
        ${value}<${IconButton} icon="close" label="Open ${value} again" onClick=${() => open(id, value)} /></span>`,
      )}
      ${folders.length > most && html`<button type="button" class="quiet" onClick=${() => setMost(most * 10)}>and ${folders.length - most} more</button>`}
    </div>`
    }
  </div>`;
}
