import { focusLast, focusLater, html } from "../html.js";
import { act } from "../state/analysis.js";
import { useRef, useState } from "../third_party/bundle.js";
import { Icon, IconButton } from "../widgets/controls.js";
import { Field } from "../widgets/field.js";
import { Picker } from "../widgets/picker.js";
import { Help } from "./help.js";
import { Rules } from "./rules.js";

/** @import { Group, View } from "../types.js" */

const FEW_AGENTS = 6;

/** @param {{group: Group}} props @returns {View} */
function Agents({ group: { agents, line } }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [adding, setAdding] = useState(false);
  const [all, setAll] = useState(false);
  const shown = all || agents.length <= FEW_AGENTS + 1 ? agents : agents.slice(0, FEW_AGENTS);
  /** @param {boolean} on */
  const toggle = (on) => {
    setAdding(on);
    focusLast(box.current, on ? "input" : ".add-agent");
  };
  /** @param {string} value */
  const add = async (value) => {
    const focus = focusLater(box.current, ".add-agent");
    if (!(await act({ do: "add-agent", line, value }))) return;
    setAll(true);
    setAdding(false);
    focus();
  };
  /** @param {number} at */
  const remove = (at) => act({ do: "remove-agent", line: at }).then(focusLater(box.current, ".add-agent, input"));
  return html`<div class="agents" ref=${box}>
    <div class="chips">
      ${shown.map(
        ({ line, value }) => html`<span class="chip">
        ${value === "*" ? "All crawlers (*)" : value || "(no name)"}
        ${agents.length > 1 && html`<${IconButton} icon="close" label="Remove ${value}" onClick=${() => remove(line)} />`}
      </span>`,
      )}
      ${shown !== agents && html`<button type="button" class="quiet" onClick=${() => setAll(true)}>and ${agents.length - shown.length} more</button>`}
      ${!adding && html`<button type="button" class="quiet add-agent" onClick=${() => toggle(true)}><${Icon} name="plus" />Add crawler</button>`}
    </div>
    ${adding && html`<${Picker} label="Crawler to add" onPick=${add} onLeave=${() => toggle(false)} />`}
    ${shown.map(({ value, note }) => note && html`<p class="hint">${value}: ${note}.</p>`)}
  </div>`;
}

/** @param {{group: Group, index: number, total: number}} props @returns {View} */
export function GroupCard({ group, index, total }) {
  const { line } = group;
  const name = `group ${index + 1}`;
  /** @param {boolean} down */
  const move = (down) => {
    const button = `[aria-label="Move group ${index + (down ? 2 : 0)} ${down ? "down" : "up"}"]`;
    act({ do: "move-group", line, on: down }).then(focusLater(document, button));
  };
  const remove = () => act({ do: "remove-group", line }).then(focusLater(document, ".add-group button"));
  /** @param {Event} event */
  const inherit = (event) => {
    event.preventDefault(); // the switch follows the file
    act({ do: "inherit", line, on: !group.inherits });
  };
  return html`<div class="card group" role="group" aria-label="Group ${index + 1}">
    <div class="row top">
      <${Agents} group=${group} />
      ${
        total > 1 &&
        html`
        <${IconButton} icon="up" label="Move ${name} up" disabled=${index === 0} onClick=${() => move(false)} />
        <${IconButton} icon="down" label="Move ${name} down" disabled=${index === total - 1} onClick=${() => move(true)} />`
      }
      <${IconButton} icon="close" label="Remove ${name}" onClick=${remove} />
    </div>
    ${
      group.canInherit &&
      html`<label class="choice">
      <input type="checkbox" role="switch" checked=${group.inherits} onClick=${inherit} />
      <span><b>Also follow the rules for all crawlers</b>
        <small>${group.inherits ? "They are repeated in this group, and kept in step." : "A crawler with its own group ignores them unless they are repeated."}</small>
      </span>
    </label>`
    }
    <${Rules} group=${group} />
    <details class="more">
      <summary>Crawl delay${group.delay && `: ${group.delay} s`}</summary>
      <div class="row top delay">
        <${Field} label="Crawl delay in seconds" mode="decimal" placeholder="Seconds" value=${group.delay} action=${{ do: "set-delay", line }} />
        <p class="hint">${group.delayNote}</p>
      </div>
      <${Help} topics=${["delay"]} />
    </details>
  </div>`;
}
