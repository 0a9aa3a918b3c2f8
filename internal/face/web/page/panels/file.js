import { html } from "../html.js";
import { act, analysis } from "../state/analysis.js";
import { copyRobots, downloadRobots, openRobots } from "../state/files.js";
import { isList, openList } from "../state/list.js";
import { reporting } from "../state/notice.js";
import { commit, isExample } from "../state/store.js";
import { showTab } from "../state/view.js";
import { useLayoutEffect, useRef } from "../third_party/bundle.js";
import { dropTarget } from "../widgets/controls.js";
import { mountEditor } from "../widgets/editor.js";
import { EnforceButton } from "./enforce.js";
import { Notice } from "./notice.js";
import { platformOf } from "./presets.js";
import { Summary } from "./summary.js";

/** @param {File} file */
const openDropped = (file) =>
  reporting(async () => {
    if (!(await isList(file))) return openRobots(file);
    showTab("list");
    return openList(file);
  });

/** @returns {import("../types.js").View} */
function ExampleChoice() {
  /** @param {() => unknown} choice */
  const choose = (choice) => () => {
    choice();
    document.getElementById("file-title")?.focus();
  };
  return html`<div class="callout info row wrap example">
    <p><b>These rules are an example.</b> Your first edit takes them out.</p>
    <button type="button" onClick=${choose(() => commit({ example: "" }))}>Keep these rules</button>
    <button type="button" onClick=${choose(() => act({ do: "clear" }))}>Start empty</button>
  </div>`;
}

/** Messages and the summary stand under the editor, so that they can grow without moving the line that is being typed. @returns {import("../types.js").View} */
export function FilePanel() {
  const editor = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => mountEditor(/** @type {HTMLElement} */ (editor.current)), []);
  const platform = platformOf(analysis.value?.form);
  return html`<section class="card file" id="file" aria-labelledby="file-title" ...${dropTarget(openDropped)}>
    <div class="row pane-head">
      <h2 id="file-title" tabindex="-1">Your robots.txt</h2>
      <button type="button" class="quiet" title="Tidy the layout and merge equal groups; no verdict changes" onClick=${() => act({ do: "tidy" })}>Tidy</button>
    </div>
    <div class="editor" ref=${editor}></div>
    ${isExample.value && html`<${ExampleChoice} />`}
    <${Notice} />
    <${Summary} />
    <div class="take-away">
      <p class="hint">
        ${platform ? html`<b>${platform.title}:</b> ${platform.where}` : html`It must be served at <code>/robots.txt</code>, on each host and subdomain.`}
      </p>
      <div class="row wrap">
        <button type="button" class="primary" onClick=${downloadRobots}>Download</button>
        <button type="button" onClick=${copyRobots}>Copy</button>
        <${EnforceButton} />
      </div>
    </div>
  </section>`;
}
