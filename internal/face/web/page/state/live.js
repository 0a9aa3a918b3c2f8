// Loading and auditing a live site. Both outlast their panel, so they go on while another tab is on show.
import { call, sentence } from "../engine.js";
import { computed, signal } from "../third_party/bundle.js";
import { draftId, shownDraft } from "./draft.js";
import { openAsDraft } from "./files.js";
import { notify } from "./notice.js";
import { store } from "./store.js";
import { tab } from "./view.js";

/** @import { AuditLoaded, AuditReport } from "../calls.js" */

/** @typedef {{site: string, skipDisallowed: boolean, probe: boolean}} Wish what the panel's controls hold */

/** Each draft has its own, so that one site's address, and leave to probe it, do not pass to another. */
const wishes = signal(/** @type {Map<object, Wish>} */ (new Map()));

export const wish = computed(() => {
  draftId.value;
  const [loadedFrom] = store.site.value.split(" ");
  const site = loadedFrom && new URL(loadedFrom).origin;
  return wishes.value.get(shownDraft()) ?? { site, skipDisallowed: false, probe: false };
});

/** @param {Partial<Wish>} patch */
export function setWish(patch) {
  wishes.value = new Map(wishes.peek()).set(shownDraft(), { ...wish.peek(), ...patch });
}

/** `asked` is what the load was asked for. `offered` is a file that came while the user was busy, and waits for a click. */
export const loading = signal(
  /** @type {{asked?: Wish, request?: AbortController, error?: string, offered?: AuditLoaded, opened?: AuditLoaded}} */ ({}),
);

/** `site` is the address as it was typed, and `id` is the server's name for the audit under way. */
export const auditing = signal(
  /** @type {{site?: string, request?: AbortController, id?: string, doing?: string, error?: string, report?: AuditReport}} */ ({}),
);

/** Whether the last audit is of the address on show. Under any other, its result would pass for that site's. */
export const isAuditOfWish = computed(() => auditing.value.site === wish.value.site.trim());

/** Whether the next key would go to something that another draft replaces. */
const isAboutToType = () =>
  document.activeElement?.matches("input:not(#live *, #start *), textarea, select, [contenteditable], dialog *") ??
  false;

/** Returns a function that tells whether the user has been at work since this call. @param {AbortSignal} until */
export function watchForWork(until) {
  const [text, draft] = [store.text.peek(), draftId.peek()];
  let hasTyped = false;
  const onInput = () => {
    hasTyped = true;
  };
  addEventListener("input", onInput, { capture: true, signal: until });
  return () => hasTyped || isAboutToType() || store.text.peek() !== text || draftId.peek() !== draft;
}

/** @param {AuditLoaded} file */
export async function openLoaded(file) {
  const { asked } = loading.peek();
  loading.value = { opened: file };
  await openAsDraft(file.text, new URL(file.url).host, { site: [file.url, ...file.hosts].join(" ") });
  setWish({ ...asked });
}

/** @param {AuditLoaded} file */
function offer(file) {
  loading.value = { asked: loading.peek().asked, offered: file };
  if (tab.peek() !== "live") notify(`${file.url} has arrived. Open it under Live site when you are ready.`, "warning");
}

export function stopLoad() {
  loading.peek().request?.abort();
  loading.value = {};
}

export async function load() {
  stopLoad();
  const request = new AbortController();
  const hasWorked = watchForWork(request.signal);
  loading.value = { asked: wish.peek(), request };
  try {
    const file = await call("loadSite", wish.peek(), request.signal);
    if (request.signal.aborted) return;
    if (hasWorked() || tab.peek() !== "live") offer(file);
    else openLoaded(file);
  } catch (error) {
    if (!request.signal.aborted) loading.value = { error: sentence(error) };
  } finally {
    request.abort(); // which ends the watch
  }
}

function abandonAudit() {
  auditing.peek().request?.abort();
  auditing.value = {};
}

export async function audit() {
  abandonAudit();
  const { opened, error } = loading.peek();
  if (opened || error) loading.value = {}; // old news, and perhaps of another site
  const request = new AbortController();
  const site = wish.peek().site.trim();
  /** @param {typeof auditing.value} state */
  const show = (state) => {
    if (!request.signal.aborted) auditing.value = { site, ...state };
  };
  /** @param {any} progress */
  const onProgress = ({ id, doing }) => show({ request, id, doing });
  show({ request, doing: "Starting" });
  try {
    show({ report: await call("auditSite", wish.peek(), request.signal, onProgress) });
  } catch (error) {
    show({ error: sentence(error) });
  }
}

/** Asks the audit to end early. It then answers with what it has found. */
export function stopAudit() {
  const { id } = auditing.peek();
  if (id) call("leaveSite", { id }).catch(abandonAudit);
  else abandonAudit();
}
