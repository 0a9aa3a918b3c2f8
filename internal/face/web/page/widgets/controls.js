import { control, html } from "../html.js";
import { useId, useLayoutEffect, useRef } from "../third_party/bundle.js";

/** @import { View } from "../types.js" */

const ICONS = {
  close: "M4 4l8 8M12 4l-8 8",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
  enlarge: "M9.5 3H13v3.5M13 3L9.5 6.5M6.5 13H3V9.5M3 13l3.5-3.5",
  shrink: "M13 6.5H9.5V3M9.5 6.5L13 3M3 9.5h3.5V13M6.5 9.5L3 13",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  check: "M3 8.5l3.5 3.5L13 4.5",
  plus: "M8 3v10M3 8h10",
};

/** @param {{name: keyof typeof ICONS}} props @returns {View} */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/** @param {{icon: keyof typeof ICONS, label: string, disabled?: boolean, repeats?: boolean, onClick: () => void}} props @returns {View} */
export const IconButton = ({ icon, label, disabled, repeats, onClick }) =>
  html`<button type="button" class="icon-button" aria-label=${label} title=${label} aria-disabled=${disabled} data-repeats=${repeats}
    onClick=${disabled ? undefined : onClick}><${Icon} name=${icon} /></button>`;

/** A reference whose element takes the focus as it appears, before the next key can go elsewhere. @param {boolean} [wanted] */
export function useFocusAtOnce(wanted = true) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (wanted) element.current?.focus();
  }, []);
  return element;
}

/** A word, with a colour and a sign that say the same. Nothing is green beside a ledger with gaps. @param {{good: boolean, ledger: {gaps: unknown[]}, children: View}} props @returns {View} */
export const Outcome = ({ good, ledger, children }) =>
  good && ledger.gaps.length > 0
    ? html`<span class="outcome unknown">${children}</span>`
    : html`<span class="outcome ${good ? "good" : "bad"}"><${Icon} name=${good ? "check" : "close"} />${children}</span>`;

/** @param {{label: string, items: [string, () => void][]}} props @returns {View} */
export function Menu({ label, items }) {
  const menu = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  const close = () => {
    menu.current?.querySelector("summary")?.focus();
    menu.current?.removeAttribute("open");
  };
  /** @param {FocusEvent} event */
  const onFocusOut = (event) => {
    if (!menu.current?.contains(/** @type {Node | null} */ (event.relatedTarget)))
      menu.current?.removeAttribute("open");
  };
  /** @param {() => void} run */
  const choose = (run) => () => {
    close();
    run();
  };
  return html`<details class="menu" ref=${menu} onFocusOut=${onFocusOut}
    onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close()}>
    <summary class="button">${label}<${Icon} name="down" /></summary>
    <div onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}>
      ${items.map(([text, run]) => html`<button type="button" onClick=${choose(run)}>${text}</button>`)}
    </div>
  </details>`;
}

/** @param {{title: string, onClose: () => void, children: View}} props @returns {View} */
export function Dialog({ title, onClose, children }) {
  const [id, dialog] = [useId(), useRef(/** @type {HTMLDialogElement | null} */ (null))];
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);
  return html`<dialog ref=${dialog} aria-labelledby=${id} onCancel=${onClose}><h2 id=${id}>${title}</h2>${children}</dialog>`;
}

/** @typedef {(first: File, all: File[]) => void} OnFile */

/** A hidden file input, which a button opens by its id. @param {{id: string, multiple?: boolean, onFile: OnFile}} props @returns {View} */
export function FileInput({ id, multiple, onFile }) {
  /** @param {Event} event */
  const onChange = (event) => {
    const input = control(event);
    if (input.files?.[0]) onFile(input.files[0], [...input.files]);
    input.value = "";
  };
  return html`<input type="file" id=${id} multiple=${multiple} hidden onChange=${onChange} />`;
}

/** @param {string} id */
export const chooseFile = (id) => () => document.getElementById(id)?.click();

/** The properties that make an element take a dropped file. @param {OnFile} onFile @returns {object} */
export function dropTarget(onFile) {
  /** @param {DragEvent} event */
  const take = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer.files[0])
      onFile(event.dataTransfer.files[0], [...event.dataTransfer.files]);
  };
  return { onDragOverCapture: take, onDropCapture: take };
}
