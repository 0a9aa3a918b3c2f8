import { focusLast, html } from "../html.js";
import { act, analysis } from "../state/analysis.js";
import { newId } from "../state/identity.js";
import { useRef, useState } from "../third_party/bundle.js";
import { Icon } from "../widgets/controls.js";
import { Picker } from "../widgets/picker.js";
import { usePaged, useRows } from "../widgets/rows.js";
import { Folders } from "./folders.js";
import { GroupCard } from "./group.js";
import { Help } from "./help.js";
import { AiChoice, OtherPresets, Platform } from "./presets.js";
import { Sitemaps } from "./sitemaps.js";
import { Start } from "./start.js";

/** @import { Group, View } from "../types.js" */

/** A long file shows this many groups at a time. */
const PAGE = 12;

/** The card that takes the user's keys until the engine has written its group. @returns {Group} */
function newGroup() {
  const rules = [{ id: newId(), line: 0, value: "" }];
  return {
    id: newId(),
    line: 0,
    title: "",
    agents: [],
    rules,
    intents: [],
    delay: "",
    sharedDelay: "",
    delayNote: "",
    inherit: null,
  };
}

/** @param {{groups: Group[]}} props @returns {View} */
function Groups({ groups }) {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const [adding, setAdding] = useState(false);
  const [lastUsed, setLastUsed] = useState(0);
  const { rows, hold, release } = useRows(groups);
  const leave = () => {
    setAdding(false);
    focusLast(section.current, ".add-group button");
  };
  /** @param {Promise<string>} value */
  const add = async (value) => {
    const group = newGroup();
    setAdding(false);
    setLastUsed(group.id);
    hold(group);
    if (!(await act({ do: "add-group", value, newGroup: group.id, newRow: group.rules[0].id }))) leave();
    release(group);
  };
  const cards = usePaged(
    rows,
    { page: PAGE, tail: 1, noun: "group", isPinned: ({ id }) => id === lastUsed },
    (group) => html`<${GroupCard} key=${group.id} group=${group} index=${rows.indexOf(group)} total=${rows.length}
      onUse=${() => setLastUsed(group.id)} />`,
  );
  return html`<section class="stack" ref=${section} aria-labelledby="groups-title">
    <h2 id="groups-title">Rules in detail</h2>
    ${cards}
    <div class="add-group">
      ${
        adding
          ? html`<${Picker} label="Crawler for the new group" onPick=${add} onLeave=${leave} />`
          : html`<button type="button" onClick=${() => setAdding(true)}><${Icon} name="plus" />Add a group for a crawler</button>`
      }
    </div>
    <${Help} topics=${["winner", "group", "wildcards", "noindex", "secrets"]} />
  </section>`;
}

/** @returns {View} */
export function Form() {
  if (!analysis.value) return html`<p class="hint" role="status">Starting the engine…</p>`;
  const { form, problem } = analysis.value;
  if (problem) return html`<p class="callout error">${problem} To write a new file, choose New above.</p>`;
  return html`<section class="card setup" aria-labelledby="setup-title">
      <h2 id="setup-title" class="pane-head">Set it up</h2>
      <${Start} />
      <${Platform} form=${form} />
      <${AiChoice} form=${form} />
      <${Folders} groups=${form.groups} />
      <${Sitemaps} sitemaps=${form.sitemaps} />
      <${OtherPresets} form=${form} />
    </section>
    <${Groups} groups=${form.groups} />`;
}
