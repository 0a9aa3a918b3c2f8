// The file in CodeMirror. It keeps no history of its own, and what it knows of robots.txt comes from the engine.
import { call } from "../engine.js";
import { analysis, applyFix, isCurrent, keepInStep } from "../state/analysis.js";
import { isMadeUp, withoutExample } from "../state/example.js";
import { pasteOver } from "../state/files.js";
import { changesBetween, typedOver } from "../state/identity.js";
import { edited, withLF } from "../state/lines.js";
import { isReviewed, review } from "../state/review.js";
import { commit, ids, isExample, jumps, snapshot, store } from "../state/store.js";
import { revealed } from "../state/view.js";
import {
  Annotation,
  autocompletion,
  EditorState,
  EditorView,
  effect,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  lintGutter,
  lintKeymap,
  StyleModule,
  setDiagnostics,
  standardKeymap,
} from "../third_party/bundle.js";
import { highlighting, markLines } from "./highlight.js";

/** @import { CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { Transaction } from "@codemirror/state" */
/** @import { EditorView as View, ViewUpdate } from "@codemirror/view" */

// CodeMirror would add a <style> element, which the content policy forbids. It allows a constructed sheet.
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];
StyleModule.mount = (_root, modules) =>
  sheet.replaceSync(
    [modules]
      .flat()
      .map((module) => module.getRules())
      .join("\n"),
  );

const fromStore = Annotation.define();

/** Keystrokes closer than this, in milliseconds, are undone together. */
const RUN_GAP = 800;

/** While the text stays one word, an open list narrows at once, and stays usable. */
const WORD = /[\w.-]*/;

/** @param {CompletionContext} context @returns {Promise<CompletionResult | null>} */
async function complete(context) {
  if (!context.explicit && !context.matchBefore(WORD)?.text) return null;
  const line = context.state.doc.lineAt(context.pos);
  const found = await call("complete", { line: line.text, at: context.pos - line.from }).catch(() => null);
  if (!found?.completions.length) return null;
  const options = found.completions.map(({ label, insert, detail }, i) => ({
    label,
    apply: insert,
    detail,
    boost: -Math.min(i, 99),
  }));
  return { from: line.from + found.from, options, validFor: WORD };
}

/** Scrolls the editor, and not the page, to a line. @param {View} view @param {number} number */
function scrollToLine(view, number) {
  const { top, height } = view.lineBlockAt(view.state.doc.line(Math.min(number, view.state.doc.lines)).from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || top + 2 * height > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 2;
}

/** @param {View} view */
function showFindings(view) {
  if (!review.value) return;
  const { findings, asked } = review.value;
  const { doc } = view.state;
  const diagnostics = findings.map((finding) => {
    const { line, from, to, severity, message, fix } = finding;
    const at = doc.line(Math.min(line, doc.lines));
    const actions = fix ? [{ name: fix.title, apply: () => applyFix(finding, asked) }] : [];
    return { from: Math.min(at.from + from, at.to), to: Math.min(at.from + to, at.to), severity, message, actions };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/**
 * Makes typing at the start of one of the example's lines replace that line, which would else pass for the user's.
 * @param {Transaction} transaction
 */
function replaceExampleLine(transaction) {
  if (!transaction.docChanged || !isExample.peek() || transaction.annotation(fromStore)) return transaction;
  /** @type {{from: number, to: number}[]} */
  const changes = [];
  transaction.changes.iterChangedRanges((_from, oldEnd, _start, end) => {
    const line = transaction.startState.doc.lineAt(oldEnd);
    const isJoined = line.from === oldEnd && transaction.newDoc.lineAt(end).from < end;
    if (isJoined && isMadeUp(line.text)) changes.push({ from: end, to: end + line.length });
  });
  return [transaction, { changes, sequential: true }];
}

/** An input method's line must not change under it, so there the example's line goes first. @param {Event} _ @param {View} view */
function clearExampleLine(_, view) {
  const { main } = view.state.selection;
  const { from, to, text } = view.state.doc.lineAt(main.to);
  if (isExample.peek() && main.to === from && isMadeUp(text)) view.dispatch({ changes: { from: main.from, to } });
}

/**
 * Replaces the selection with text that was typed or that an input method committed. Only some lines are drawn,
 * so the browser, left to do it, may join two that lie far from the selection.
 * @param {InputEvent} event @param {View} view
 */
function typeOverSelection({ inputType, data, cancelable }, view) {
  if (inputType !== "insertText" || !data || !cancelable || view.composing || view.state.selection.main.empty)
    return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** Puts the editor into parent, and returns the function that takes it out. @param {HTMLElement} parent @returns {() => void} */
export function mountEditor(parent) {
  /** @type {import("../types.js").Doc} */
  let shown = snapshot();
  let run = { at: 0 };

  /** @param {ViewUpdate} update */
  const onUpdate = (update) => {
    if (!update.docChanged || update.transactions.some((transaction) => transaction.annotation(fromStore))) return;
    /** @type {{from: number, to: number, insert: string}[]} */
    const changes = [];
    update.changes.iterChanges((from, to, _from, _to, insert) => changes.push({ from, to, insert: insert.toString() }));
    if (Date.now() - run.at > RUN_GAP) run = { at: 0 };
    run.at = Date.now();
    const before = snapshot();
    shown = { text: edited(shown.text, changes), ids: typedOver(shown.ids, update) };
    commit(before.example ? withoutExample(before, shown, []) : shown, run);
    if (!before.example) keepInStep(before.text);
  };
  /** A paste over everything is a new version, with its own line ends. @param {ClipboardEvent} event @param {View} view */
  const paste = (event, { state }) => {
    const [text, { from, to }] = [event.clipboardData?.getData("text/plain"), state.selection.main];
    const replacesAll = text && from === 0 && to === state.doc.length;
    if (replacesAll) pasteOver(text);
    return Boolean(replacesAll);
  };
  const extensions = [
    lineNumbers(),
    EditorView.lineWrapping,
    lintGutter(),
    highlightSpecialChars({ addSpecialChars: /[\u00a0\u{10ff80}-\u{10ffff}]/u }),
    highlighting,
    autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
    keymap.of([...standardKeymap, ...lintKeymap]),
    EditorView.contentAttributes.of({ "aria-label": "Text of robots.txt", tabindex: "0", "data-undo": "" }),
    EditorState.transactionFilter.of(replaceExampleLine),
    EditorView.updateListener.of(onUpdate),
    EditorView.domEventHandlers({ paste, beforeinput: typeOverSelection, compositionstart: clearExampleLine }),
  ];
  const view = new EditorView({ parent, state: EditorState.create({ doc: withLF(shown.text), extensions }) });

  let tested = "";
  let jump = jumps.peek();
  const stops = [
    effect(() => {
      const now = { text: store.text.value, ids: ids.value };
      const changes = now.text === shown.text ? [] : changesBetween(shown, now);
      const isTyping = jump === jumps.value && view.hasFocus;
      shown = now;
      jump = jumps.value;
      if (changes.length > 0) {
        const [{ from, insert }] = changes;
        const selection = isTyping ? undefined : { anchor: from + insert.length };
        view.dispatch({ changes, selection, annotations: fromStore.of(true) });
        if (!isTyping) scrollToLine(view, view.state.doc.lineAt(from).number);
      }
      if (!isCurrent.value || !analysis.value) return;
      const { asked, kinds, verdict } = analysis.value;
      view.dispatch({ effects: markLines.of({ kinds, verdict }) });
      if (tested !== asked.agent + asked.url && verdict?.line) scrollToLine(view, verdict.line);
      tested = asked.agent + asked.url;
    }),
    effect(() => {
      if (isReviewed.value) showFindings(view);
    }),
    effect(() => {
      if (!revealed.value) return;
      const { from, to, number } = view.state.doc.line(Math.min(revealed.value.line, view.state.doc.lines));
      view.dispatch({ selection: { anchor: from, head: to } });
      scrollToLine(view, number);
      parent.scrollIntoView({ block: "nearest" });
      view.focus();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
}
