import { call, sentence } from "../engine.js";
import { control, count, html } from "../html.js";
import { copy, download, isReady } from "../state/files.js";
import { reporting } from "../state/notice.js";
import { store } from "../state/store.js";
import { useLayoutEffect, useState } from "../third_party/bundle.js";
import { Dialog } from "../widgets/controls.js";

/** @import { Results } from "../calls.js" */
/** @import { View } from "../types.js" */
/** @typedef {Results["serverRules"]} Config */

const SERVERS = { nginx: "nginx", apache: "Apache", caddy: "Caddy" };

/** By their --agent values. */
const CRAWLERS = {
  "": "Those that the file names",
  "@ai-training": "AI training crawlers, named or under *",
  "@ai-training @ai-search @ai-user": "All AI crawlers, named or under *",
};

/** @param {{label: string, options: Record<string, string>, value: string, onChoose: (value: string) => void}} props @returns {View} */
const Choice = ({ label, options, value, onChoose }) =>
  html`<label class="row"><b>${label}</b>
    <select aria-label=${label} value=${value} onChange=${(/** @type {Event} */ event) => onChoose(control(event).value)}>
      ${Object.entries(options).map(([key, text]) => html`<option value=${key}>${text}</option>`)}
    </select>
  </label>`;

/** @param {{config: Config}} props @returns {View} */
const Rules = ({ config }) =>
  html`${config.warnings?.map((warning) => html`<p class="callout warning" role="alert">${warning}</p>`)}
    <p role="status">These rules cover ${count(config.enforced?.length ?? 0, "crawler")}. Their first lines say where they go.</p>
    <textarea class="code" rows="10" readonly wrap="off" aria-label="Server rules" value=${config.text}></textarea>
    ${config.notes?.map((note) => html`<p class="hint">${note}</p>`)}`;

/** @param {{onClose: () => void}} props @returns {View} */
function EnforceDialog({ onClose }) {
  const [server, setServer] = useState("nginx");
  const [agents, setAgents] = useState("");
  const [answer, setAnswer] = useState(/** @type {{config?: Config, error?: string}} */ ({}));
  const text = store.text.value;
  useLayoutEffect(() => {
    const stale = new AbortController();
    setAnswer({});
    call("serverRules", { text, server, agents: agents.split(" ").filter(Boolean) }, stale.signal).then(
      (config) => setAnswer({ config }),
      (error) => stale.signal.aborted || setAnswer({ error: sentence(error) }),
    );
    return () => stale.abort();
  }, [text, server, agents]);
  const { config, error } = answer;
  const copyRules = () => {
    reporting(() => copy(config?.text ?? "", "Copied the server rules."));
    onClose();
  };
  return html`<${Dialog} title="Enforce this file at your server" onClose=${onClose}>
    <p>A robots.txt only asks. With these rules your server answers 403 to a crawler, for just the URLs that the file
      disallows to it. Browsers are never refused. A crawler that lies about its name gets through.</p>
    <div class="row wrap">
      <${Choice} label="Server" options=${SERVERS} value=${server} onChoose=${setServer} />
      <${Choice} label="Crawlers" options=${CRAWLERS} value=${agents} onChoose=${setAgents} />
    </div>
    ${config && html`<${Rules} config=${config} />`}
    ${error && html`<p class="callout error" role="alert">${error}</p>`}
    ${!config && !error && html`<p role="status">Writing the rules…</p>`}
    <div class="row end">
      <button type="button" onClick=${onClose}>Close</button>
      <button type="button" disabled=${!config} onClick=${copyRules}>Copy rules</button>
      <button type="button" class="primary" disabled=${!config}
        onClick=${() => config && download(config.file, config.text, "text/plain")}>Download rules</button>
    </div>
  <//>`;
}

/** @returns {View} */
export function EnforceButton() {
  const [isOpen, setOpen] = useState(false);
  return html`<button type="button" class="quiet" title="Rules that make nginx, Apache or Caddy refuse what the file disallows"
      onClick=${() => reporting(async () => setOpen(await isReady()))}>Enforce…</button>
    ${isOpen && html`<${EnforceDialog} onClose=${() => setOpen(false)} />`}`;
}
