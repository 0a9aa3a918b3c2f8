import { sentence } from "../engine.js";
import { control, focusLast, html } from "../html.js";
import { allDeleted, DAYS_KEPT, erase } from "../state/deleted.js";
import {
  allDrafts,
  chooseDraft,
  deleteDraft,
  deleteUnreadable,
  draftId,
  listings,
  refused,
  renameDraft,
  restoreDraft,
  shownDraft,
} from "../state/draft.js";
import { download, offer } from "../state/files.js";
import { reporting } from "../state/notice.js";
import { rawText, unreadableKeys } from "../state/records.js";
import { keys, store } from "../state/store.js";
import { useState } from "../third_party/bundle.js";
import { Dialog, Icon, IconButton, useFocusAtOnce } from "../widgets/controls.js";

/** @import { View } from "../types.js" */
/** @import { Deleted } from "../state/deleted.js" */

/** @param {number} time */
const dateAndTime = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {{name: string, onDone: (name: string) => void}} props @returns {View} */
function NameBox({ name, onDone }) {
  const input = useFocusAtOnce();
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") control(event).value = name;
    control(event).closest("li")?.querySelector("button")?.focus();
  };
  return html`<input ref=${input} aria-label="Name of the draft" maxlength="80" defaultValue=${name} onKeyDown=${onKeyDown}
    onFocus=${(/** @type {Event} */ event) => control(event).select()}
    onBlur=${(/** @type {Event} */ event) => onDone(control(event).value.trim() || name)} />`;
}

/** @param {{draft: ReturnType<typeof allDrafts>[number], onOpen: () => void, onDelete: () => void}} props @returns {View} */
function Row({ draft: { id, name, origin, edited }, onOpen, onDelete }) {
  const [isRenaming, setRenaming] = useState(false);
  const [error, setError] = useState("");
  /** @param {string} newName */
  const rename = (newName) => {
    setRenaming(false);
    try {
      if (newName !== name) renameDraft(id, newName);
      setError("");
    } catch {
      setError("Not renamed, as this browser's storage is full");
    }
  };
  const isShown = id === draftId.value;
  const when = edited ? dateAndTime(edited) : "Not stored";
  const facts = [isShown && "On show", origin === "link" && "From a link", when, error].filter(Boolean);
  return html`<li class="row" aria-current=${isShown}>
    <div>
      ${
        isRenaming
          ? html`<${NameBox} name=${name} onDone=${rename} />`
          : html`<button type="button" class="link" onClick=${onOpen}>${name}</button>`
      }
      <small>${facts.join(" · ")}</small>
    </div>
    <button type="button" class="quiet" aria-label="Rename ${name}" onClick=${() => setRenaming(true)}>Rename</button>
    <button type="button" class="quiet" aria-label="Delete ${name}" onClick=${onDelete}>Delete</button>
  </li>`;
}

/** @param {{deleted: Deleted}} props @returns {View} */
function DeletedRow({ deleted }) {
  const { key, name, until, isStored } = deleted;
  const [isErasing, setErasing] = useState(false);
  const [error, setError] = useState("");
  const leave = () => focusLast(document, ".drafts + .row button");
  const restore = () => restoreDraft(deleted).then(leave, (refusal) => setError(sentence(refusal)));
  const onErase = () => {
    if (!isErasing) return setErasing(true);
    erase(key);
    listings.value++;
    leave();
  };
  const end = isStored ? dateAndTime(until) : "this tab closes, as this browser's storage is full or off";
  const erasing = isErasing ? "Erase for good" : "Erase";
  return html`<li class="row deleted">
    <div>Deleted “${name}”<small role="status">${error || `Can be restored until ${end}`}</small></div>
    <button type="button" class="quiet restore" aria-label="Restore ${name}" onClick=${restore}>Restore</button>
    <button type="button" class="quiet" aria-label="${erasing} ${name}" onClick=${onErase}>${erasing}</button>
  </li>`;
}

/** @param {{onClose: () => void}} props @returns {View} */
function DraftList({ onClose }) {
  listings.value;
  /** Passes the focus on from the button that goes away, unless the user has moved it. @param {Promise<void>} deletion */
  const offerRestore = (deletion) =>
    reporting(async () => {
      const pressed = document.activeElement;
      await deletion;
      if ([pressed, document.body].includes(document.activeElement)) focusLast(document, ".drafts .restore");
    });
  return html`<${Dialog} title="Drafts" onClose=${onClose}>
    <p class="hint">They are kept in this browser only, and clearing its site data removes them.
      A deleted draft can be restored here for ${DAYS_KEPT} days.</p>
    <ul class="drafts">
      ${allDrafts().map(
        (draft) => html`<${Row} key=${draft.id} draft=${draft} onOpen=${() => chooseDraft(draft.id).then(onClose)}
          onDelete=${() => offerRestore(deleteDraft(draft.id))} />`,
      )}
      ${unreadableKeys().map(
        (key) => html`<li class="row" key=${key}>
        <div>${key}<small>Damaged, or from a later release</small></div>
        <button type="button" class="quiet" aria-label="Download ${key}"
          onClick=${() => download(`${key}.json`, rawText(key) ?? "", "application/json")}>Download</button>
        <button type="button" class="quiet" aria-label="Delete ${key}" onClick=${() => offerRestore(deleteUnreadable(key))}>Delete</button>
      </li>`,
      )}
      ${allDeleted().map((deleted) => html`<${DeletedRow} key=${deleted.key} deleted=${deleted} />`)}
    </ul>
    <div class="row end"><button type="button" onClick=${onClose}>Close</button></div>
  <//>`;
}

/** @returns {View} */
export function DraftsButton() {
  listings.value;
  const [isOpen, setOpen] = useState(false);
  const { name } = shownDraft();
  return html`<button type="button" id="drafts" aria-label="Drafts: ${name}" title="Switch, rename or delete drafts" aria-haspopup="dialog"
      onClick=${() => setOpen(true)}><small>Drafts:</small> <span>${name}</span><${Icon} name="down" /></button>
    ${isOpen && html`<${DraftList} onClose=${() => setOpen(false)} />`}`;
}

/** @returns {View} */
export function ReplaceOffer() {
  if (!offer.value) return null;
  const { id, into, values, accept } = offer.value;
  if (id !== draftId.value || keys.some((key) => store[key].value !== values[key])) return null;
  const decline = () => {
    offer.value = null;
  };
  return html`<div class="offer row" role="status">
    <p>Is this a new version of “${into}”?</p>
    <button type="button" class="quiet" onClick=${accept}>Replace the text</button>
    <${IconButton} icon="close" label="Keep both drafts" onClick=${decline} />
  </div>`;
}

/** @returns {View} */
export function StorageWarning() {
  if (!refused.value) return null;
  const text =
    refused.value === "list"
      ? "Your file is kept, but not the list of URLs, as this browser's storage is full or off."
      : "Your latest changes are not kept, as this browser's storage is full or off. Download your work before you leave.";
  return html`<div class="callout warning unsaved" role="alert">${text} Deleting a draft may make room; saving then goes on by itself.</div>`;
}
