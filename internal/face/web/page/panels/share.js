import { call } from "../engine.js";
import { control, count, html } from "../html.js";
import { copy, isReady, openValues } from "../state/files.js";
import { notify, reporting } from "../state/notice.js";
import { currentValues, valuesOf } from "../state/store.js";
import { useState } from "../third_party/bundle.js";
import { Dialog } from "../widgets/controls.js";

/** @import { View } from "../types.js" */

/** Some mail and chat programs cut or refuse a link with more characters than this. */
const SAFE_LENGTH = 2000;

/** Opens the share link in the address bar, if there is one. */
export const openLink = () =>
  reporting(async () => {
    if (!/^#v\d+\./.test(location.hash)) return;
    const shared = await call("unpack", location.hash.slice(1));
    await openValues(
      { name: "Shared file", origin: "link" },
      valuesOf({ ...shared, baseline: shared.text, example: "" }),
    );
    history.replaceState(null, "", location.pathname + location.search);
    notify("Opened the shared file and its tests as a draft.");
  });

/** @param {import("../state/store.js").Values} values */
async function linkTo({ text, url, urls, column, agent, dialect, expect, policy }) {
  const fragment = await call("pack", { text, url, urls, column, agent, dialect, expect, policy });
  return `${location.href.split("#")[0]}#${fragment}`;
}

/** @typedef {{whole: string, listless: string}} Links the whole one is "" if the list is too large for any link */

/** Gives null if the user would rather not share the example. @returns {Promise<Links | null>} */
async function makeLinks() {
  if (!(await isReady())) return null;
  const values = currentValues();
  const listless = await linkTo({ ...values, urls: "", column: "" });
  return { listless, whole: values.urls === "" ? listless : await linkTo(values).catch(() => "") };
}

/** @param {{links: Links, onClose: () => void}} props @returns {View} */
function ShareDialog({ links: { whole, listless }, onClose }) {
  const [hasList, setHasList] = useState(whole !== "");
  const link = hasList ? whole : listless;
  const copyLink = () => {
    reporting(() => copy(link, "Copied the link."));
    onClose();
  };
  const advice = hasList && listless.length <= SAFE_LENGTH ? "Leave out the list" : "Send the file itself";
  return html`<${Dialog} title="Share this file and its tests" onClose=${onClose}>
    <p>The link holds them itself, after the #, so no server sees or stores them. Whoever opens it needs access to this page's address.</p>
    <input class="code" readonly aria-label="Share link" value=${link} onFocus=${(/** @type {Event} */ event) => control(event).select()} />
    ${whole === "" && html`<p class="callout warning">The list of URLs does not fit in a link, so it is left out.</p>`}
    ${
      whole !== "" &&
      whole !== listless &&
      html`<label class="choice">
      <input type="checkbox" checked=${hasList} onChange=${() => setHasList(!hasList)} /><b>Include the list of URLs</b>
    </label>`
    }
    ${
      link.length > SAFE_LENGTH &&
      html`<p class="callout warning" role="status">This link has ${count(link.length, "character")}. Mail and chat may cut
      one of more than ${SAFE_LENGTH.toLocaleString("en")}, and it would then not open. ${advice} to be safe.</p>`
    }
    <div class="row end">
      <button type="button" onClick=${onClose}>Close</button>
      <button type="button" class="primary" onClick=${copyLink}>Copy link</button>
    </div>
  <//>`;
}

/** @returns {View} */
export function ShareButton() {
  const [links, setLinks] = useState(/** @type {Links | null} */ (null));
  return html`<button type="button" onClick=${() => reporting(() => makeLinks().then(setLinks))}>Share</button>
    ${links && html`<${ShareDialog} links=${links} onClose=${() => setLinks(null)} />`}`;
}
