import { count, focusLast, focusLater, html } from "../html.js";
import { act } from "../state/analysis.js";
import { useRef, useState } from "../third_party/bundle.js";
import { Icon, IconButton } from "../widgets/controls.js";
import { Field } from "../widgets/field.js";
import { Choice } from "../widgets/notes.js";
import { Picker } from "../widgets/picker.js";
import { Help } from "./help.js";
import { Rules } from "./rules.js";

/** @import { EditSwitch as Switch } from "../calls.js" */
/** @import { Group, View } from "../types.js" */

const FEW_AGENTS = 6;

/** @param {{group: Group}} props @returns {View} */
function Agents({ group: { agents, id } }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [adding, setAdding] = useState(false);
  const [all, setAll] = useState(false);
  const shown = all || agents.length <= FEW_AGENTS + 1 ? agents : agents.slice(0, FEW_AGENTS);
  const leave = () => {
    setAdding(false);
    focusLast(box.current, ".add-agent");
  };
  /** @param {Promise<string>} value */
  const add = (value) => {
    act({ do: "add-agent", id, value });
    setAll(true);
    leave();
  };
  /** @param {number} agent */
  const remove = (agent) => {
    act({ do: "remove-agent", id: agent });
    focusLast(box.current, ".add-agent, input");
  };
  return html`<div class="agents" ref=${box}>
    <div class="chips">
      ${shown.map(
        ({ id, value }) => html`<span class="chip" key=${id}>
        ${value === "*" ? "All crawlers (*)" : value || "(no name)"}
        ${agents.length > 1 && html`<${IconButton} icon="close" label="Remove ${value}" onClick=${() => remove(id)} />`}
      </span>`,
      )}
      ${shown !== agents && html`<button type="button" class="quiet" onClick=${() => setAll(true)}>and ${agents.length - shown.length} more</button>`}
      ${!adding && html`<button type="button" class="quiet add-agent" onClick=${() => setAdding(true)}><${Icon} name="plus" />Add crawler</button>`}
    </div>
    ${adding && html`<${Picker} label="Crawler to add" onPick=${add} onLeave=${leave} />`}
    ${shown.map(({ value, note }) => note && html`<p class="hint">${value}: ${note}.</p>`)}
  </div>`;
}

/** @param {{id: number, state: Switch}} props @returns {View} */
function Inherit({ id, state }) {
  const action = { do: "inherit", id };
  const about = state.written
    ? "They are repeated in this group, and kept in step."
    : "A crawler with its own group ignores them unless they are repeated.";
  const keep = html`<button type="button" class="link" onClick=${() => act({ ...action, on: true })}>Keep in step</button>`;
  return html`<${Choice} state=${state} action=${action} title="Also follow the rules for all crawlers" about=${about}>
    ${state.on && !state.written && keep}
  <//>`;
}

/** @typedef {{group: Group, index: number, total: number, onUse: () => void}} Props */

/** @param {Props} props @returns {View} */
function GroupForm({ group, index, total, onUse }) {
  const { id } = group;
  const name = `group ${index + 1}`;
  /** @param {"up" | "down"} way */
  const move = (way) =>
    act({ do: "move-group", id, on: way === "down" }).then(
      focusLater(document, `#group-${id} [aria-label$=" ${way}"]`),
    );
  const remove = () => act({ do: "remove-group", id }).then(focusLater(document, ".add-group button"));
  return html`<div class="group" id="group-${id}" role="group" aria-label="Group ${index + 1}" onFocusIn=${onUse}>
    <div class="row top">
      <${Agents} group=${group} />
      ${
        total > 1 &&
        html`
        <${IconButton} icon="up" label="Move ${name} up" disabled=${index === 0} onClick=${() => move("up")} />
        <${IconButton} icon="down" label="Move ${name} down" disabled=${index === total - 1} onClick=${() => move("down")} />`
      }
      <${IconButton} icon="close" label="Remove ${name}" onClick=${remove} />
    </div>
    ${group.inherit && html`<${Inherit} id=${id} state=${group.inherit} />`}
    <${Rules} group=${group} />
    <details class="more">
      <summary>Crawl delay${group.delay && `: ${group.delay} s`}</summary>
      <div class="row top delay">
        <${Field} label="Crawl delay in seconds" mode="decimal" placeholder=${group.sharedDelay || "Seconds"} value=${group.delay} action=${{ do: "set-delay", id }} />
        <p class="hint">${group.delayNote}</p>
      </div>
      <${Help} topics=${["delay"]} />
    </details>
  </div>`;
}

/** A preset's group is folded under its title, so that rules for everyone are not put there by mistake. @param {Props} props @returns {View} */
export function GroupCard(props) {
  const { title, agents } = props.group;
  const [isOpen, setOpen] = useState(false);
  const form = html`<${GroupForm} ...${props} />`;
  if (!title) return html`<div class="card">${form}</div>`;
  return html`<details class="card preset-group" onToggle=${(/** @type {ToggleEvent} */ event) => setOpen(event.newState === "open")}>
    <summary><b>${title}</b> <small>${count(agents.length, "crawler")}</small></summary>
    ${isOpen && html`<p class="hint">A rule here is for these crawlers alone.</p>${form}`}
  </details>`;
}
