import { control, focusLast, html } from "../html.js";
import { act, caughtUp } from "../state/analysis.js";
import { startDraft } from "../state/draft.js";
import { BLANK } from "../state/example.js";
import { carriedOver, openRobots, pasteRobots } from "../state/files.js";
import { common, edited, withLF } from "../state/lines.js";
import { downloadPolicy, openPolicy } from "../state/policy.js";
import { future, INITIAL, ids, past, redo, undo, valuesOf } from "../state/store.js";
import { showTab } from "../state/view.js";
import { useState } from "../third_party/bundle.js";
import { chooseFile, Dialog, FileInput, IconButton, Menu } from "../widgets/controls.js";
import { DraftsButton, ReplaceOffer, StorageWarning } from "./drafts.js";
import { ShareButton } from "./share.js";

/** @import { Action, View } from "../types.js" */

/** Starts a new draft with an action on a blank group. @param {Action} action */
const startWith = (action) => () =>
  startDraft(valuesOf({ ...carriedOver(), text: BLANK, example: "" }), () => act({ ...action, id: ids.peek()[0] }));

/** @param {string} value @returns {Action} */
const preset = (value) => ({ do: "preset", value, on: true });

function showLiveSite() {
  showTab("live");
  focusLast(document, "#site");
}

/** @param {{onClose: () => void}} props @returns {View} */
function PasteDialog({ onClose }) {
  const [text, setText] = useState("");
  const open = () => {
    pasteRobots(text);
    onClose();
  };
  /** A text area knows only LF, so a whole file is taken from the clipboard. @param {ClipboardEvent} event */
  const onPaste = (event) => {
    const [pasted, box] = [event.clipboardData?.getData("text/plain"), control(event)];
    if (!pasted || box.selectionStart !== 0 || box.selectionEnd !== box.value.length) return;
    event.preventDefault();
    setText(pasted);
  };
  /** @param {Event} event */
  const onInput = (event) => {
    const [before, after] = [withLF(text), control(event).value];
    const { start, end } = common(before, after);
    setText(edited(text, [{ from: start, to: before.length - end, insert: after.slice(start, after.length - end) }]));
  };
  return html`<${Dialog} title="Paste a robots.txt" onClose=${onClose}>
    <textarea class="code" rows="12" aria-label="Text to open" spellcheck=${false} value=${withLF(text)}
      onPaste=${onPaste} onInput=${onInput}></textarea>
    <div class="row end">
      <button type="button" onClick=${onClose}>Cancel</button>
      <button type="button" class="primary" disabled=${text === ""} onClick=${open}>Open this text</button>
    </div>
  <//>`;
}

/** @returns {View} */
export function Toolbar() {
  const [pasting, setPasting] = useState(false);
  const starts = [
    ["Blank group", startWith({ do: "clear" })],
    ["Allow all", startWith(preset("allow-all"))],
    ["Block all", startWith(preset("block-all"))],
    ["Block a folder", startWith({ do: "add-rule", kind: "folder", value: "private" })],
    ["Block AI crawlers", startWith(preset("block-ai"))],
    ["The example", () => startDraft(INITIAL)],
  ];
  const files = [
    ["Open a robots.txt…", chooseFile("open-robots")],
    ["Paste a robots.txt…", () => setPasting(true)],
    ["Load from a site…", showLiveSite],
    ["Import a policy…", chooseFile("open-policy")],
    ["Export as a policy", downloadPolicy],
  ];
  return html`<header class="toolbar">
    <h1><img src="icon.svg" alt="" width="26" height="26" />robotsmith</h1>
    <p>A robots.txt tells search engines and AI which pages they may visit.</p>
    <div class="row">
      <${IconButton} icon="undo" label="Undo" repeats disabled=${past.value.length === 0} onClick=${() => caughtUp().then(undo)} />
      <${IconButton} icon="redo" label="Redo" repeats disabled=${future.value.length === 0} onClick=${() => caughtUp().then(redo)} />
    </div>
    <div class="row">
      <${DraftsButton} />
      <${Menu} label="New" items=${starts} />
      <${Menu} label="Open" items=${files} />
      <${ShareButton} />
    </div>
    <${ReplaceOffer} /><${StorageWarning} />
    <${FileInput} id="open-robots" onFile=${openRobots} />
    <${FileInput} id="open-policy" onFile=${openPolicy} />
    ${pasting && html`<${PasteDialog} onClose=${() => setPasting(false)} />`}
  </header>`;
}
