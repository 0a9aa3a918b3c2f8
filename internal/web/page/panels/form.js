import { count, focusLast, focusLater, html } from "../html.js";
import { act, analysis } from "../state/analysis.js";
import { useRef, useState } from "../third_party/bundle.js";
import { Icon, IconButton } from "../widgets/controls.js";
import { Field } from "../widgets/field.js";
import { Picker } from "../widgets/picker.js";
import { GroupCard } from "./group.js";
import { Help } from "./help.js";
import { Presets } from "./presets.js";

/** @import { Field as Value, Group, View } from "../types.js" */

/** A long file shows this many groups or sitemaps at a time, and always its last. */
const PAGE = 12;

/**
 * @template T
 * @param {T[]} items @param {string} noun @param {(item: T, index: number) => View} show @returns {View}
 */
function usePaged(items, noun, show) {
  const [shown, setShown] = useState(PAGE);
  const hidden = items.length - shown - 1;
  const more = html`<button type="button" key="more" class="quiet" onClick=${() => setShown(shown * 3)}>
    Show more (${count(hidden, noun)} hidden)</button>`;
  if (hidden <= 0) return items.map(show);
  return [...items.slice(0, shown).map(show), more, show(items[items.length - 1], items.length - 1)];
}

/** @param {{groups: Group[]}} props @returns {View} */
function Groups({ groups }) {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const [adding, setAdding] = useState(false);
  /** @param {boolean} on */
  const toggle = (on) => {
    setAdding(on);
    focusLast(section.current, ".add-group :is(input, button)");
  };
  /** @param {string} value */
  const add = async (value) => {
    const focus = focusLater(section.current, ".rule input");
    if (!(await act({ do: "add-group", value }))) return;
    setAdding(false);
    focus();
  };
  const cards = usePaged(
    groups,
    "group",
    (group, i) => html`<${GroupCard} key=${i} group=${group} index=${i} total=${groups.length} />`,
  );
  return html`<section class="stack" ref=${section} aria-labelledby="groups-title">
    <h2 id="groups-title">Rules</h2>
    ${cards}
    <div class="add-group">
      ${
        adding
          ? html`<${Picker} label="Crawler for the new group" onPick=${add} onLeave=${() => toggle(false)} />`
          : html`<button type="button" onClick=${() => toggle(true)}><${Icon} name="plus" />Add a group for a crawler</button>`
      }
    </div>
    <${Help} topics=${["winner", "group", "wildcards", "noindex", "secrets"]} />
  </section>`;
}

/** @param {{sitemaps: Value[]}} props @returns {View} */
function Sitemaps({ sitemaps }) {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {number} line */
  const remove = (line) => act({ do: "set-sitemap", line, value: "" }).then(focusLater(section.current, "input"));
  const rows = usePaged(
    [...sitemaps, { line: 0, value: "" }],
    "sitemap",
    ({ line, value }, i) =>
      html`<div class="row top" key=${i}>
      <${Field} label=${line ? `Sitemap ${i + 1}` : "New sitemap"} value=${value} action=${{ do: "set-sitemap", line }}
        placeholder="https://your-site.example/sitemap.xml" />
      ${line > 0 && html`<${IconButton} icon="close" label="Remove sitemap ${i + 1}" onClick=${() => remove(line)} />`}
    </div>`,
  );
  return html`<section class="card" ref=${section} aria-labelledby="sitemaps-title">
    <h2 id="sitemaps-title">Sitemaps</h2>
    ${rows}
  </section>`;
}

/** @returns {View} */
export function Form() {
  if (!analysis.value) return html`<p class="hint" role="status">Starting the engine…</p>`;
  const { form, problem } = analysis.value;
  if (problem) return html`<p class="callout error">${problem} To write a new file, choose New above.</p>`;
  return html`<${Presets} held=${form.presets} /><${Groups} groups=${form.groups} /><${Sitemaps} sitemaps=${form.sitemaps} />`;
}
