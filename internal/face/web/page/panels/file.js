import { html } from "../html.js";
import { act, analysis } from "../state/analysis.js";
import { copyRobots, downloadRobots, openRobots } from "../state/files.js";
import { isList, openList } from "../state/list.js";
import { reporting } from "../state/notice.js";
import { showTab } from "../state/view.js";
import { useLayoutEffect, useRef } from "../third_party/bundle.js";
import { dropTarget } from "../widgets/controls.js";
import { mountEditor } from "../widgets/editor.js";
import { EnforceButton } from "./enforce.js";
import { platformOf } from "./presets.js";
import { Summary } from "./summary.js";

/** @param {File} file */
const openDropped = (file) =>
  reporting(async () => {
    if (!(await isList(file))) return openRobots(file);
    showTab("list");
    return openList(file);
  });

/** The summary stands under the editor, so that it can grow without moving the line that is being typed. @returns {import("../types.js").View} */
export function FilePanel() {
  const editor = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => mountEditor(/** @type {HTMLElement} */ (editor.current)), []);
  const platform = platformOf(analysis.value?.form);
  return html`<section class="card file" id="file" aria-labelledby="file-title" ...${dropTarget(openDropped)}>
    <div class="row">
      <h2 id="file-title">robots.txt</h2>
      <button type="button" class="quiet" title="Tidy the layout and merge equal groups; no verdict changes" onClick=${() => act({ do: "tidy" })}>Tidy</button>
    </div>
    <div class="editor" ref=${editor}></div>
    <${Summary} />
    <div class="row wrap end take-away">
      <p class="hint">
        It must be served at <code>/robots.txt</code>, at the root of each host and subdomain.
        ${platform && html` <b>${platform.title}:</b> ${platform.where}`}
      </p>
      <div class="row wrap end">
        <${EnforceButton} />
        <button type="button" onClick=${copyRobots}>Copy</button>
        <button type="button" class="primary" onClick=${downloadRobots}>Download</button>
      </div>
    </div>
  </section>`;
}
