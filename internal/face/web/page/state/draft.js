// The drafts of this tab: which is on show, when they are saved, and what other tabs have done to them.
import { batch, effect, signal } from "../third_party/bundle.js";
import { caughtUp, pending } from "./analysis.js";
import { contentsOf, erase, eraseExpired, keepDeleted } from "./deleted.js";
import { isWriting } from "./large.js";
import { asking, notify } from "./notice.js";
import {
  allRecords,
  keyOf,
  newId,
  orNothing,
  RELEASED,
  rawText,
  readRecord,
  readReleased,
  unreadableKeys,
  writeRecord,
} from "./records.js";
import { isInConflict, readNews, unsavedKeys, write } from "./saving.js";
import {
  commit,
  currentValues,
  future,
  INITIAL,
  ids,
  jumps,
  keys,
  past,
  showValues,
  store,
  valuesOf,
} from "./store.js";

/** @import { Deleted } from "./deleted.js" */
/** @import { About } from "./records.js" */
/** @import { Draft } from "./saving.js" */
/** @import { Key, Values } from "./store.js" */

/** In session storage, the id of this tab's draft. In local storage, that of the draft for a new tab. */
const CHOICE = "robotsmith.shown";

/** In milliseconds. */
const SAVE_DELAY = 150;
const RETRY_DELAY = 2000;

/** The drafts that this tab has shown. They outlast a switch even if the store refuses them. @type {Set<Draft>} */
const held = new Set();

/** @param {About} about @param {Values} values @param {string} [id] @returns {Draft} */
function hold({ name, origin }, values, id = newId()) {
  const draft = { id, name, origin, values, saved: {}, stored: {} };
  held.add(draft);
  return draft;
}

/** The example, which is stored only once it is changed. @returns {Draft} */
const example = () =>
  Object.assign(hold({ name: freeName("Untitled"), origin: "new" }, INITIAL), { saved: { ...INITIAL } });

/** @type {Draft} */
let shown;

export const draftId = signal("");
/** Counts changes to the list of drafts. */
export const listings = signal(0);
/** What the store has refused: "", "list" if only the list of URLs on show, or "draft". */
export const refused = signal("");

export const shownDraft = () => shown;

/** Every draft, the last edited first. */
export function allDrafts() {
  const records = allRecords();
  const unstored = [...held]
    .filter((draft) => draft === shown || unsavedKeys(draft).length > 0)
    .filter(({ id }) => !records.some((record) => record.id === id));
  return [...unstored.map((draft) => ({ ...draft, edited: 0 })), ...records.sort((a, b) => b.edited - a.edited)];
}

/** @param {string} wanted */
function freeName(wanted) {
  const taken = new Set(allDrafts().map(({ name }) => name));
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted} ${n}`;
  return name;
}

function rememberChoice() {
  orNothing(() => sessionStorage.setItem(CHOICE, shown.id));
  if (shown.origin !== "link" && rawText(keyOf(shown.id))) orNothing(() => localStorage.setItem(CHOICE, shown.id));
}

/** Brings the draft on show up to date with the store. */
function collect() {
  const values = currentValues();
  if (shown.origin === "new" && keys.some((key) => values[key] !== shown.values[key]) && !isStarting)
    shown.origin = "own";
  shown.values = values;
}

/** @param {Draft} draft */
function fork(draft) {
  const original = draft.name;
  Object.assign(draft, { id: newId(), name: freeName(`${original} (copy)`), saved: {}, stored: {} });
  if (draft === shown) draftId.value = draft.id;
  notify(`Another tab changed “${original}” too. Both are kept: this tab's work is now “${draft.name}”.`, "warning");
}

async function save() {
  collect();
  const due = [...held].filter((draft) => draft.isRefused || unsavedKeys(draft).length > 0);
  if (due.length === 0 && !refused.peek()) return;
  for (const draft of due.filter(isInConflict)) fork(draft);
  const written = Promise.all(due.map(write));
  if (due.includes(shown)) rememberChoice();
  listings.value++;
  await written;
  const lost = [...held].filter((draft) => draft.isRefused);
  const isListOnly = lost.every((draft) => draft === shown && unsavedKeys(draft).join() === "urls");
  if (lost.length === 0) refused.value = "";
  else refused.value = isListOnly ? "list" : "draft";
}

/** @param {Draft} draft */
function show(draft) {
  if (shown) {
    collect();
    shown.history = { past: past.peek(), future: future.peek(), ids: ids.peek() };
  }
  shown = draft;
  asking.peek()?.answer(false); // it was about the other draft
  batch(() => {
    showValues(draft.values, draft.history);
    draftId.value = draft.id;
    listings.value++;
  });
  save();
  rememberChoice();
}

/** @param {Key} key */
const nounFor = (key) => ({ text: "file", urls: "list of URLs" })[/** @type {string} */ (key)] ?? key;

/** Finds a draft, as it is stored now. @param {string} id @returns {Promise<Draft | undefined>} */
async function load(id) {
  const record = readRecord(id);
  const known = [...held].find((draft) => draft.id === id);
  if (known && (known === shown || unsavedKeys(known).length > 0)) return known;
  if (!record) return undefined;
  const draft = known ?? { id, ...record, values: INITIAL, saved: { ...INITIAL }, stored: {} };
  const news = await readNews(draft, record);
  for (const { key, value, stored, isLost } of news) {
    draft.values = { ...draft.values, [key]: value };
    draft.saved[key] = value;
    draft.stored[key] = stored;
    draft.history = undefined; // its steps would undo another tab's work
    if (isLost) notify(`This browser did not keep the latest ${nounFor(key)} of “${record.name}”.`, "warning");
  }
  held.add(Object.assign(draft, { name: record.name, origin: record.origin }));
  return draft;
}

/** Takes in what another tab has written to the draft on show, as a step that can be undone. @returns {Promise<void>} */
async function follow() {
  const [draft, raw, record] = [shown, rawText(keyOf(shown.id)), readRecord(shown.id)];
  if (!record) return;
  Object.assign(draft, { name: record.name, origin: record.origin });
  const news = (await readNews(draft, record)).filter(({ isLost }) => !isLost);
  if (news.length === 0 || draft !== shown) return;
  if (pending.peek() > 0) return caughtUp().then(follow);
  if (raw !== rawText(keyOf(draft.id))) return follow();
  collect();
  if (isInConflict(draft)) return save();
  for (const { key, value, stored } of news) {
    draft.saved[key] = value;
    draft.stored[key] = stored;
  }
  batch(() => {
    commit({ example: draft.values.example, ...Object.fromEntries(news.map(({ key, value }) => [key, value])) });
    jumps.value++;
  });
  draft.values = currentValues();
}

/** @param {StorageEvent} event */
function onStorage({ key, newValue }) {
  if (key === null || (key === keyOf(shown.id) && newValue === null)) {
    // New, in another tab, clears away an untouched draft, but this one is in use.
    if (key === null || shown.origin === "new") shown.saved = {};
    else notify(`Another tab deleted “${shown.name}”. Change it here to keep it.`, "warning");
  } else if (key === keyOf(shown.id)) {
    follow();
  }
  listings.value++;
}

/** Removes a draft that is not worth restoring. @param {string} id */
export function forget(id) {
  for (const draft of held) if (draft.id === id) held.delete(draft);
  orNothing(() => writeRecord(id, undefined));
  listings.value++;
}

/** Changes a draft's name or origin. @param {string} id @param {Partial<About>} about */
function describe(id, about) {
  const record = readRecord(id);
  if (record) writeRecord(id, { ...record, ...about });
  for (const draft of held) if (draft.id === id) Object.assign(draft, about, record ? {} : { saved: {} });
  listings.value++;
  save();
}

/** @param {string} id @param {string} name */
export function renameDraft(id, name) {
  const origin = allDrafts().find((draft) => draft.id === id)?.origin === "link" ? "link" : "own";
  describe(id, { name, origin });
}

/** Shows a draft, once what was typed has reached the one on show. Resolves to whether it is still there. @param {string} id */
export async function switchDraft(id) {
  const draft = await load(id);
  await caughtUp();
  if (draft && draft !== shown) show(draft);
  return Boolean(draft);
}

/** Shows a draft that the user chose, which makes a shared one their own. @param {string} id */
export async function chooseDraft(id) {
  if (!(await switchDraft(id)) || shown.origin !== "link") return;
  orNothing(() => describe(id, { origin: "own" }));
  rememberChoice();
}

/**
 * Shows values as a new draft. Two sites may have the same file, so it is never taken for one that is there.
 * The caller must have waited for caughtUp.
 * @param {About} about @param {Values} values
 */
export function addDraft(about, values) {
  show(hold({ ...about, name: freeName(about.name) }, values));
}

/** Whether the New menu is still writing the draft on show, which is no change of the user's. */
let isStarting = false;

/** Starts a draft in place of the one on show if that was started and never changed. @param {Values} values @param {() => Promise<unknown>} [fill] writes its file */
export async function startDraft(values, fill) {
  if (pending.peek() > 0) await caughtUp();
  collect();
  if (shown.origin === "new") forget(shown.id);
  addDraft({ name: "Untitled", origin: "new" }, values);
  isStarting = true;
  await fill?.();
  collect();
  isStarting = false;
  if (past.peek().length > 1) shown.origin = "own";
  else past.value = [];
}

/** The draft for a new tab, which is never one from a link. */
async function usualDraft() {
  const own = allRecords().filter(({ origin }) => origin !== "link");
  const last = own.find(({ id }) => id === rawText(CHOICE)) ?? own.sort((a, b) => b.edited - a.edited)[0];
  return (last && (await load(last.id))) ?? example();
}

/** Deletes a draft, which can then be restored for a time. @param {string} id */
export async function deleteDraft(id) {
  const draft = await load(id);
  await caughtUp();
  if (!draft) return;
  collect();
  await keepDeleted(draft.name, { values: draft.values }, () => forget(id));
  if (draft === shown) show(await usualDraft());
  listings.value++;
}

/** Deletes a record that cannot be read, in the same way. @param {string} key */
export async function deleteUnreadable(key) {
  await keepDeleted(key, { key, text: rawText(key) ?? "" }, () => localStorage.removeItem(key));
  listings.value++;
}

/** Brings back a deleted draft, and shows it. Its copy stays until the draft is stored again. @param {Deleted} deleted */
export async function restoreDraft({ key, name }) {
  const contents = await contentsOf(key);
  if (!contents) throw new Error(`This browser no longer holds “${name}”`);
  if ("values" in contents) {
    await caughtUp();
    const draft = hold({ name: freeName(name), origin: "own" }, valuesOf(contents.values));
    const written = write(draft);
    show(draft);
    await written;
    if (unsavedKeys(draft).length === 0) erase(key);
  } else {
    localStorage.setItem(contents.key, contents.text);
    erase(key);
  }
  listings.value++;
}

/** Copies release 1's draft, and removes it only once all of the copy is stored. */
async function migrate() {
  const [raw, released] = [rawText(RELEASED), readReleased()];
  if (!raw || !released) return undefined;
  // The id follows from the content, so that a second try, or a second tab, makes no second copy.
  let hash = 0;
  for (let i = 0; i < raw.length; i++) hash = (Math.imul(hash, 31) + raw.charCodeAt(i)) >>> 0;
  const id = `v1-${raw.length}-${hash}`;
  const draft = hold({ name: freeName("My draft"), origin: "own" }, valuesOf(released), id);
  const record = readRecord(id);
  for (const { key, value, stored, isLost } of record ? await readNews(draft, record) : []) {
    draft.stored[key] = stored;
    if (!isLost) draft.values[key] = draft.saved[key] = value;
  }
  await write(draft);
  if (unsavedKeys(draft).length === 0 && rawText(RELEASED) === raw) localStorage.removeItem(RELEASED);
  return record ? undefined : draft;
}

/** Shows this tab's draft, and keeps every draft saved from then on. */
export async function keepDraft() {
  eraseExpired();
  const migrated = await migrate();
  const own = await load(orNothing(() => sessionStorage.getItem(CHOICE)) ?? "");
  show(own ?? migrated ?? (await usualDraft()));
  const unreadable = unreadableKeys();
  if (unreadable.length > 0)
    notify(
      `A draft is damaged, or from a later release. It is kept under Drafts as ${unreadable.join(", ")}.`,
      "warning",
    );

  effect(() => {
    for (const key of keys) store[key].value;
    const timer = setTimeout(save, SAVE_DELAY);
    return () => clearTimeout(timer);
  });
  setInterval(() => refused.peek() && !isWriting() && save(), RETRY_DELAY);
  addEventListener("storage", onStorage);
  addEventListener("pageshow", follow); // a page that comes back from the history has missed events
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (pending.peek() > 0 || isWriting() || [...held].some((draft) => draft.isRefused)) event.preventDefault();
  });
  follow();
}
