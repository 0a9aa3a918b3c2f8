// A box whose value is added to the file as a whole, such as a folder.
import { control, html } from "../html.js";
import { attempt } from "../state/analysis.js";
import { notify } from "../state/notice.js";
import { useRefusal } from "../state/refusals.js";
import { jumps } from "../state/store.js";
import { useId, useLayoutEffect, useRef, useState } from "../third_party/bundle.js";

/** @import { Action, View } from "../types.js" */

/**
 * Adds its value on Enter, and also when it is left, so that nothing typed is missing from a file that is
 * taken away. A value that was not written comes back, and is listed as a refusal under the name.
 * @param {{name: string, label: string, placeholder: string, button: string, action: Action,
 *   children?: View}} props the children are controls that qualify the value
 * @returns {View}
 */
export function Adder({ name, label, placeholder, button, action, children }) {
  const id = useId();
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const [error, setError] = useState("");
  useRefusal(id, name, error);
  /** @param {string} text @param {string} problem */
  const show = (text, problem) => {
    if (box.current) box.current.value = text;
    setError(problem);
  };
  useLayoutEffect(() => show("", ""), [jumps.value]);

  /** The box is emptied at once for the next value. */
  const add = async () => {
    const [value, jump] = [box.current?.value ?? "", jumps.peek()];
    if (value.trim() === "") return;
    show("", "");
    const outcome = await attempt({ ...action, value });
    const problem = outcome.error ?? (outcome.question && `“${value}” has not been added.`);
    if (!problem) return;
    if (box.current?.value === "" && jump === jumps.peek()) show(value, problem);
    else notify(problem, "error");
  };
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    add();
  };
  /** When only the window is left, the focus stays in the form. @param {FocusEvent} event */
  const onFocusOut = (event) => {
    const next = /** @type {Node | null} */ (event.relatedTarget) ?? document.activeElement;
    if (!error && !control(event).contains(next)) add();
  };
  // A text area, so that pasted lines stay lines.
  return html`<form class="adder" onSubmit=${onSubmit} onFocusOut=${onFocusOut} onInput=${() => setError("")}>
    ${children}
    <textarea class="code" id=${id} ref=${box} rows="1" aria-label=${label} placeholder=${placeholder} autocapitalize="off"
      spellcheck=${false} aria-invalid=${Boolean(error)}
      onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.isComposing && onSubmit(event)}></textarea>
    <button>${button}</button>
    ${error && html`<p class="field-error" role="alert">${error}</p>`}
  </form>`;
}
