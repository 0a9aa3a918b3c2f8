// The three columns, in the order of the work: set up, read the file, check it.
import { html } from "../html.js";
import { arrangement, isWhole, panes } from "../state/layout.js";
import { FoldButton, Rail, Splitter } from "../widgets/panes.js";
import { FilePanel } from "./file.js";
import { FindingCount } from "./findings.js";
import { Form } from "./form.js";
import { Results } from "./results.js";
import { Tester } from "./tester.js";

/** @import { View } from "../types.js" */

const FORM_PANE = { pane: "form", title: "the form", side: "left" };
const RESULTS_PANE = { pane: "results", title: "the results", side: "right" };

// Made once, so that a drag of a splitter does not draw them again.
const FORM = html`<${Form} />`;
const TESTER = html`<${Tester}><${FoldButton} ...${RESULTS_PANE} /><//>`;
const RESULTS = html`<${Results} />`;
const FILE = html`<${FilePanel} />`;

/** @returns {View} */
export function Workspace() {
  const { form, results } = panes.value;
  const states = { "form-folded": form.folded, "results-folded": results.folded, whole: isWhole.value };
  const classes = Object.entries(states).flatMap(([name, isOn]) => (isOn ? [name] : []));
  return html`<div class="workspace ${arrangement.value} ${classes.join(" ")}"
    style=${{ "--form-size": `${form.size}%`, "--results-size": `${results.size}%` }}>
    <${Rail} pane="form">Form and presets<//>
    <div class="form" id="form"><${FoldButton} ...${FORM_PANE} />${FORM}</div>
    <${Splitter} ...${FORM_PANE} />
    ${FILE}
    <${Splitter} ...${RESULTS_PANE} />
    <${Rail} pane="results">Tester and results<${FindingCount} /><//>
    ${TESTER}${RESULTS}
  </div>`;
}
