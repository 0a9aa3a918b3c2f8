// Controls for one value of the file. They show what the user gave until the file has caught up.
import { control, html } from "../html.js";
import { act, send } from "../state/analysis.js";
import { splitLines } from "../state/lines.js";
import { useRefusal } from "../state/refusals.js";
import { jumps } from "../state/store.js";
import { useId, useLayoutEffect, useRef, useState } from "../third_party/bundle.js";
import { useFocusAtOnce } from "./controls.js";

/** @import { Options, Outcome } from "../state/analysis.js" */
/** @import { Action, View } from "../types.js" */

/**
 * A text box that follows each keystroke. It shows what was typed while it has the focus
 * or an error, and otherwise what the file says.
 * @param {{label: string, value: string, action: Action, placeholder?: string, mode?: string, takesFocus?: boolean,
 *   onEnter?: () => void, complete?: (text: string) => string, ask?: (text: string, retry: () => void) => View}} props
 *   complete gives the value to send for a text; ask may give a question to show in place of the error
 * @returns {View}
 */
export function Field({
  label,
  value,
  action,
  placeholder,
  mode = "url",
  takesFocus = false,
  onEnter,
  complete = (text) => text,
  ask,
}) {
  const [id, input] = [useId(), useFocusAtOnce(takesFocus)];
  const visit = useRef({});
  /** The last keystroke's outcome, until the field has been left and the file has caught up. */
  const latest = useRef(/** @type {Promise<Outcome> | null} */ (null));
  const [typed, setTyped] = useState(/** @type {{text: string, error: string} | null} */ (null));
  const forget = () => {
    visit.current = {};
    latest.current = null;
    setTyped(null);
  };
  useLayoutEffect(forget, [jumps.value]);
  useLayoutEffect(() => {
    if (!latest.current) setTyped(null); // the value was changed elsewhere
  }, [value]);

  /** @param {string} text */
  const write = async (text) => {
    const sent = send({ ...action, value: complete(text) }, { visit: visit.current });
    latest.current = sent;
    setTyped({ text, error: typed?.error ?? "" });
    const { error, question } = await sent;
    if (latest.current === sent) setTyped({ text, error: error ?? question ?? "" });
  };
  /** A text box would join the lines, so they go to the engine as they are. @param {ClipboardEvent} event */
  const onPaste = (event) => {
    const [pasted, box] = [event.clipboardData?.getData("text/plain") ?? "", control(event)];
    if (splitLines(pasted.trim()).length < 2) return;
    event.preventDefault();
    const text = box.value.slice(0, box.selectionStart ?? 0) + pasted + box.value.slice(box.selectionEnd ?? 0);
    act({ ...action, value: complete(text) }, { visit: visit.current });
    forget();
  };
  const onBlur = async () => {
    if (document.activeElement === input.current) return; // only the window was left
    const sent = latest.current;
    visit.current = {};
    const outcome = await sent;
    if (!outcome || latest.current !== sent) return;
    latest.current = null;
    if (!outcome.error && !outcome.question) setTyped(null);
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key === "Enter" && !event.isComposing) onEnter?.();
  };
  const retry = () => {
    write(typed?.text ?? "");
    onBlur();
  };
  const question = typed && ask?.(typed.text, retry);
  const error = !question && typed?.error;
  useRefusal(id, label, error || (typed?.error ? "Answer the question under it." : ""));
  return html`<div class="field" data-text=${typed?.text ?? value}>
    <input class="code" id=${id} ref=${input} data-undo aria-label=${label} placeholder=${placeholder} inputmode=${mode}
      autocomplete="off" autocapitalize="off" spellcheck=${false} value=${typed?.text ?? value}
      aria-invalid=${Boolean(typed?.error)} aria-describedby=${error ? `${id}-error` : undefined}
      onInput=${(/** @type {Event} */ event) => write(control(event).value)} onPaste=${onPaste} onBlur=${onBlur} onKeyDown=${onKeyDown} />
    ${question}
    ${error && html`<p class="field-error" id="${id}-error" role="alert">${error}</p>`}
  </div>`;
}

/**
 * The properties of a select. The options that an arrow key passes on its way leave no trace.
 * @param {string} value @param {(value: string, options: Options) => Promise<unknown>} choose
 */
export function useSelect(value, choose) {
  const visit = useRef({});
  const [chosen, setChosen] = useState(/** @type {{value: string} | null} */ (null));
  /** @param {Event} event */
  const onChange = async (event) => {
    const choice = { value: control(event).value };
    setChosen(choice);
    await choose(choice.value, { visit: visit.current });
    setChosen((now) => (now === choice ? null : now));
  };
  const onBlur = () => {
    visit.current = {};
  };
  return { value: chosen?.value ?? value, onChange, onBlur };
}
