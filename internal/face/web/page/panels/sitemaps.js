// The sitemaps. Crawlers need a whole address, so a path is completed with the site's.
import { control, focusLast, html } from "../html.js";
import { act } from "../state/analysis.js";
import { draftId } from "../state/draft.js";
import { newId } from "../state/identity.js";
import { store } from "../state/store.js";
import { useRef, useState } from "../third_party/bundle.js";
import { IconButton } from "../widgets/controls.js";
import { Field } from "../widgets/field.js";
import { usePaged, useRows } from "../widgets/rows.js";
import { FoundSitemaps } from "./start.js";

/** @import { Field as Row, View } from "../types.js" */

/** A long file shows this many sitemaps at a time. */
const PAGE = 3;

/** The start of each path in a list of addresses. */
const PATHS = /(?<=^|[\s,])\/(?!\/)/g;

/** The sites that the user has named, by draft. @type {Map<string, string>} */
const namedSites = new Map();

/** The scheme and host of a site as people type it, or "". @param {string} typed */
function originOf(typed) {
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  return url && /^https?:$/.test(url.protocol) && /^[^%]+\.[^%]+$/.test(url.hostname) ? url.origin : "";
}

/** Puts the draft's site, if it is known, before each path. @param {string} text */
function completed(text) {
  const site = namedSites.get(draftId.peek()) ?? URL.parse(store.site.peek().split(" ")[0])?.origin;
  return site ? text.replace(PATHS, () => `${site}/`) : text;
}

/** @param {{onAnswer: () => void}} props @returns {View} */
function SiteQuestion({ onAnswer }) {
  const [isWrong, setWrong] = useState(false);
  /** @param {Event} event */
  const answer = (event) => {
    const typed = control(event).value.trim();
    const site = originOf(typed);
    setWrong(typed !== "" && !site);
    if (!site) return;
    control(event).value = "";
    namedSites.set(draftId.peek(), site);
    onAnswer();
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (originOf(control(event).value.trim())) control(event).closest(".field")?.querySelector("input")?.focus();
    else answer(event);
  };
  return html`<label class="site-question">Which site is it on? Crawlers need the whole address.
    <input class="code" aria-label="Which site is it on?" placeholder="www.your-site.example" inputmode="url" autocapitalize="off"
      spellcheck=${false} aria-invalid=${isWrong} onKeyDown=${onKeyDown}
      onBlur=${(/** @type {Event} */ event) => document.activeElement !== event.target && answer(event)} />
    ${isWrong && html`<span role="alert">That is not the address of a site, such as www.example.com.</span>`}
  </label>`;
}

/** @param {string} text @param {() => void} retry @returns {View} */
const askForSite = (text, retry) => completed(text).search(PATHS) === 0 && html`<${SiteQuestion} onAnswer=${retry} />`;

/** @param {{sitemaps: Row[]}} props @returns {View} */
export function Sitemaps({ sitemaps }) {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  // The list ends with an empty row. Once that has been written, or left with Enter, another follows it.
  const spare = useRef(0);
  if (!spare.current || sitemaps.some(({ id }) => id === spare.current)) spare.current = newId();
  const [entered, setEntered] = useState(0);
  const { rows: listed, release, whileVisited, isHeld } = useRows(sitemaps);
  const rows = [...listed.filter(({ id }) => id !== spare.current), { id: spare.current, line: 0, value: "" }];
  const onEnter = () => {
    const question = document.activeElement?.closest(".field")?.querySelector(".site-question input");
    const last = /** @type {HTMLInputElement} */ (section.current?.querySelector(".row:last-child input"));
    if (question instanceof HTMLElement) question.focus();
    else if (last.value === "") last.focus();
    else {
      spare.current = newId();
      setEntered(spare.current);
    }
  };
  /** @param {Row} row */
  const draw = (row) => {
    const [action, number] = [{ do: "set-sitemap", id: row.id }, rows.indexOf(row) + 1];
    const isSpare = row.id === spare.current;
    const remove = () => {
      release(row);
      namedSites.delete(draftId.peek()); // which may have been the mistake
      act({ ...action, value: "" });
      focusLast(section.current, "input");
    };
    return html`<div class="row top" key=${row.id} ...${whileVisited(row)}>
      <${Field} label=${isSpare ? "New sitemap" : `Sitemap ${number}`} value=${row.value} takesFocus=${row.id === entered}
        action=${{ ...action, orElse: { do: "add-sitemap" } }} complete=${completed} ask=${askForSite} onEnter=${onEnter}
        placeholder=${number === 1 ? "/sitemap.xml, or its whole address" : "Another sitemap"} />
      ${!isSpare && html`<${IconButton} icon="close" label="Remove sitemap ${number}" onClick=${remove} />`}
    </div>`;
  };
  return html`<div class="question" id="sitemaps" ref=${section} role="group" aria-labelledby="sitemaps-title">
    <h3 id="sitemaps-title">Your sitemap</h3>
    <${FoundSitemaps} listed=${sitemaps} />
    ${usePaged(rows, { page: PAGE, tail: 2, noun: "sitemap", isPinned: isHeld }, draw)}
  </div>`;
}
