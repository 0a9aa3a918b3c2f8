import { control, html } from "../html.js";
import { attempt } from "../state/analysis.js";
import { jumps } from "../state/store.js";
import { useId, useRef, useState } from "../third_party/bundle.js";

/** @import { Action, View } from "../types.js" */

/**
 * A text box for one value of the file, which follows each keystroke. It shows what
 * was typed while it has the focus or an error, and otherwise what the file says.
 * @param {{label: string, value: string, action: Action, placeholder?: string, mode?: string, onEnter?: () => void}} props
 * @returns {View}
 */
export function Field({ label, value, action, placeholder, mode = "url", onEnter }) {
  const id = useId();
  const visit = useRef({ keystrokes: 0, pending: Promise.resolve("") });
  const [draft, setDraft] = useState(
    /** @type {{text: string, error: string, jump: number, left?: string} | null} */ (null),
  );
  const jump = jumps.value;
  const typed = draft?.jump === jump && (draft.left === undefined || draft.left === value) ? draft : null;

  /** @param {Event} event */
  const onInput = async (event) => {
    const [field, text] = [visit.current, control(event).value];
    const keystroke = ++field.keystrokes;
    setDraft({ text, error: typed?.error ?? "", jump });
    field.pending = attempt([{ ...action, value: text }], { field });
    const error = await field.pending;
    if (keystroke === field.keystrokes) setDraft((now) => (now?.text === text ? { ...now, error } : now));
  };
  const onBlur = async () => {
    const field = visit.current;
    visit.current = { keystrokes: 0, pending: field.pending };
    const [next, error] = [visit.current, await field.pending];
    if (next.keystrokes === 0) setDraft((now) => (error && now ? { ...now, error, left: value } : null));
  };
  return html`<div class="field">
    <input class="code" data-undo aria-label=${label} placeholder=${placeholder} inputmode=${mode}
      autocomplete="off" autocapitalize="off" spellcheck=${false} value=${typed?.text ?? value}
      aria-invalid=${Boolean(typed?.error)} aria-describedby=${typed?.error ? id : undefined}
      onInput=${onInput} onBlur=${onBlur}
      onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && onEnter?.()} />
    ${typed?.error && html`<p class="field-error" id=${id} role="alert">${typed.error}</p>`}
  </div>`;
}
