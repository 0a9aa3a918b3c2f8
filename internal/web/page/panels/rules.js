import { control, count, focusLast, focusLater, html } from "../html.js";
import { act, attempt } from "../state/analysis.js";
import { useRef, useState } from "../third_party/bundle.js";
import { Icon, IconButton } from "../widgets/controls.js";
import { Field } from "../widgets/field.js";

/** @import { Group, View } from "../types.js" */

/** What people mean to block or allow: its name, and an example. @type {Record<string, [string, string]>} */
const INTENTS = {
  folder: ["a folder", "/drafts/"],
  page: ["one exact page", "/thank-you.html"],
  filetype: ["a file type", "pdf"],
  param: ["a query parameter", "sort"],
};

/** @param {{line: number}} props @returns {View} */
function Intent({ line }) {
  const [wish, setWish] = useState({ verb: "block", kind: "folder", value: "", error: "" });
  /** @param {"verb" | "kind" | "value"} key */
  const set = (key) => (/** @type {Event} */ event) => {
    const { value } = control(event);
    setWish((now) => ({ ...now, [key]: value, error: "" }));
  };
  /** @param {Event} event */
  const onSubmit = async (event) => {
    event.preventDefault();
    const error = await attempt([
      { do: "add-rule", line, kind: wish.kind, value: wish.value, on: wish.verb === "allow" },
    ]);
    setWish((now) => ({ ...now, error, value: !error && now.value === wish.value ? "" : now.value }));
  };
  return html`<form class="intent" onSubmit=${onSubmit}>
    <select aria-label="Block or allow" value=${wish.verb} onChange=${set("verb")}>
      <option value="block">Block</option><option value="allow">Allow</option>
    </select>
    <select aria-label="What to block or allow" value=${wish.kind} onChange=${set("kind")}>
      ${Object.entries(INTENTS).map(([kind, [name]]) => html`<option value=${kind}>${name}</option>`)}
    </select>
    <input class="code" aria-label="Which one" placeholder=${INTENTS[wish.kind][1]} autocapitalize="off" spellcheck=${false}
      value=${wish.value} onInput=${set("value")} />
    <button>Add</button>
    ${wish.error && html`<p class="field-error now" role="alert">${wish.error}</p>`}
  </form>`;
}

/** A long group shows this many rules at a time, and always its last few. */
const PAGE = 20;
const TAIL = 3;

/** @param {{group: Group}} props @returns {View} */
export function Rules({ group: { rules, line } }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [shown, setShown] = useState(PAGE);
  const [intending, setIntending] = useState(false);
  // The matches are fixed when the search is typed, so that a rule does not vanish while it is edited.
  const [search, setSearch] = useState({ text: "", total: 0, matches: /** @type {number[]} */ ([]) });
  /** @param {string} text */
  const matching = (text) => [...rules.keys()].filter((i) => rules[i].value.includes(text) || rules[i].value === "");
  const fixed = search.total === rules.length ? search.matches : null;
  const listed = search.text ? (fixed ?? matching(search.text)) : [...rules.keys()];
  const hidden = listed.length - shown - TAIL;

  /** @param {Event} event */
  const onSearch = (event) =>
    setSearch({ text: control(event).value, total: rules.length, matches: matching(control(event).value) });
  /** @param {boolean} on */
  const add = (on) => act({ do: "add-rule", line, kind: "path", on }).then(focusLater(box.current, ".rule input"));
  const intend = () => {
    setIntending(!intending);
    focusLast(box.current, ".intent [aria-label^=What]");
  };
  /** @param {number} i */
  const row = (i) => {
    const { line, value, allow = false } = rules[i];
    const remove = () => act({ do: "remove-rule", line }).then(focusLater(box.current, ".add-rule"));
    return html`<div class="row top rule" key=${i}>
      <select aria-label="Kind of rule ${i + 1}" class=${allow ? "allow" : "disallow"} value=${allow ? "Allow" : "Disallow"}
        onChange=${(/** @type {Event} */ event) => act({ do: "set-allow", line, on: control(event).value === "Allow" })}>
        <option>Disallow</option><option>Allow</option>
      </select>
      <${Field} label="Path of rule ${i + 1}" value=${value} action=${{ do: "set-rule", line }} onEnter=${() => add(allow)}
        placeholder=${allow ? "A path, such as /public/" : "Nothing yet; / blocks everything"} />
      <${IconButton} icon="close" label="Remove rule ${i + 1}" onClick=${remove} />
    </div>`;
  };
  const more = html`<button type="button" key="more" class="quiet" onClick=${() => setShown(shown * 3)}>Show more (${count(hidden, "rule")} hidden)</button>`;
  return html`<div class="rules" ref=${box}>
    ${
      (rules.length > PAGE || search.text) &&
      html`<input type="search" aria-label="Find a rule"
      placeholder="Find among ${count(rules.length, "rule")}" value=${search.text} onInput=${onSearch} />`
    }
    ${hidden > 0 ? [...listed.slice(0, shown).map(row), more, ...listed.slice(-TAIL).map(row)] : listed.map(row)}
    <div class="row wrap">
      <button type="button" class="quiet add-rule" onClick=${() => add(false)}><${Icon} name="plus" />Disallow a path</button>
      <button type="button" class="quiet" onClick=${() => add(true)}><${Icon} name="plus" />Allow a path</button>
      <button type="button" class="quiet" aria-expanded=${intending} onClick=${intend}><${Icon} name="plus" />Folder, page, file type or parameter</button>
    </div>
    ${intending && html`<${Intent} line=${line} />`}
  </div>`;
}
