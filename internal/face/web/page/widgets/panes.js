// The controls that resize, fold and unfold a pane. The pane's element has the pane's name as its id.
import { focusLast, html } from "../html.js";
import { fold, LARGEST, panes, resetSize, resize, SMALLEST, unfold } from "../state/layout.js";
import { Icon, IconButton } from "./controls.js";

/** @import { Pane } from "../state/layout.js" */
/** @import { View } from "../types.js" */

/** How far an arrow key moves a splitter, in percent of the window. */
const STEP = 3;

/** For each side of a splitter on which its pane may lie: the way in which it grows, and the keys that change it. */
const SIDES = {
  left: { sign: 1, grow: "ArrowRight", shrink: "ArrowLeft" },
  right: { sign: -1, grow: "ArrowLeft", shrink: "ArrowRight" },
};

/** @typedef {{pane: Pane, title: string, side: keyof typeof SIDES}} Props */

/** @param {Props} props @returns {View} */
export function Splitter({ pane, title, side }) {
  const { sign, grow, shrink } = SIDES[side];
  /** The pane may be held at another size than was asked, so each move starts from what is drawn. */
  const measure = () => {
    const element = /** @type {HTMLElement} */ (document.getElementById(pane));
    const percent = /** @type {HTMLElement} */ (element.parentElement).getBoundingClientRect().width / 100;
    return { percent, size: element.getBoundingClientRect().width / percent };
  };
  /** @param {PointerEvent} start */
  const onPointerDown = (start) => {
    if (start.button !== 0) return;
    const bar = /** @type {HTMLElement} */ (start.currentTarget);
    const { percent, size } = measure();
    bar.setPointerCapture(start.pointerId);
    bar.onpointermove = (now) => {
      if (bar.hasPointerCapture(now.pointerId)) resize(pane, size + (sign * (now.clientX - start.clientX)) / percent);
    };
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const { size } = measure();
    const wanted = { [grow]: size + STEP, [shrink]: size - STEP, Home: SMALLEST, End: LARGEST }[event.key];
    if (event.key === "Enter") resetSize(pane);
    if (wanted === undefined) return;
    event.preventDefault();
    resize(pane, wanted);
  };
  return html`<div class="splitter for-${pane}" role="separator" tabindex="0" aria-label="Resize ${title}" aria-controls=${pane}
    aria-orientation="vertical" title="Drag to resize; double-click to reset"
    aria-valuemin=${SMALLEST} aria-valuemax=${LARGEST} aria-valuenow=${Math.round(panes.value[pane].size)}
    onPointerDown=${onPointerDown} onKeyDown=${onKeyDown} onDblClick=${() => resetSize(pane)}></div>`;
}

/** @param {Props} props @returns {View} */
export function FoldButton({ pane, title, side }) {
  const onClick = () => {
    fold(pane);
    focusLast(document, `.rail.for-${pane}`);
  };
  return html`<span class="fold for-${pane}"><${IconButton} icon=${side} label="Fold ${title}" onClick=${onClick} /></span>`;
}

/** What is left of a folded pane. @param {{pane: Pane, children: View}} props @returns {View} */
export function Rail({ pane, children }) {
  const onClick = () => {
    unfold(pane);
    focusLast(document, `.fold.for-${pane} button`);
  };
  return html`<button type="button" class="rail for-${pane}" aria-expanded="false" aria-controls=${pane} onClick=${onClick}>
    <${Icon} name="right" />${children}
  </button>`;
}
