// Files and the clipboard, in and out. The engine does the reading, as it must see the very bytes.
import { call, engineFailure } from "../engine.js";
import { batch, signal } from "../third_party/bundle.js";
import { caughtUp, pending } from "./analysis.js";
import { addDraft, forget, shownDraft, switchDraft } from "./draft.js";
import { EXAMPLE, stillIn } from "./example.js";
import { asking, confirm, notify, reporting } from "./notice.js";
import { refusals } from "./refusals.js";
import { apply, commit, currentValues, INITIAL, isExample, jumps, store, valuesOf } from "./store.js";

/** @import { About } from "./records.js" */
/** @import { Patch, Values } from "./store.js" */

const MIB = 1 << 20;

/** @param {File} file @param {number} limit in MiB @param {string} what @returns {Promise<string>} base64 */
export function read(file, limit, what) {
  return new Promise((resolve, reject) => {
    if (file.size > limit * MIB) throw new Error(`${file.name} is larger than the ${limit} MiB limit for ${what}`);
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @param {string} name @param {BlobPart} content @param {string} type */
export function download(name, content, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} text @param {string} message */
export async function copy(text, message) {
  if (!navigator.clipboard)
    throw new Error("This browser lets only https and localhost pages copy: select the text, and copy it yourself");
  await navigator.clipboard.writeText(text);
  notify(message);
}

/** What a new draft takes from the one on show. URLs belong to one site, so only the example hands them on, and only once. */
export function carriedOver() {
  const { url, agent, dialect, urls, column } = currentValues();
  if (!isExample.peek()) return { agent, dialect };
  apply({ url: INITIAL.url, urls: INITIAL.urls, column: INITIAL.column });
  return { url, agent, dialect, urls, column };
}

/** Puts another version in place of the file, and keeps what Changes compares with. @param {string} text @param {string} [site] where it was loaded from */
function replaceText(text, site) {
  const patch = { text, leftovers: "", site: site || store.site.peek() };
  batch(() => {
    commit(store.baseline.peek() === EXAMPLE ? { ...patch, baseline: text, platform: "", example: "" } : patch);
    jumps.value++;
  });
}

/** The offer to put what was just opened into the draft that was on show. It holds while the new draft is as it was opened. */
export const offer = signal(
  /** @type {{into: string, values: Values, id: string, accept: () => void} | null} */ (null),
);

/** @param {About} about @param {Values} values */
export async function openValues(about, values) {
  if (pending.peek() > 0) await caughtUp();
  const [before, hadOwnFile] = [shownDraft(), !isExample.peek()];
  addDraft(about, values);
  const { id, name } = shownDraft();
  const accept = () =>
    reporting(async () => {
      offer.value = null;
      if (!(await switchDraft(before.id))) throw new Error(`“${before.name}” has been deleted`);
      replaceText(values.text, values.site);
      const holdsMore = Boolean(values.expect || values.policy || values.urls);
      if (!holdsMore) forget(id);
      const rest = holdsMore ? ` What came with the text stays in “${name}”.` : "";
      notify(`Replaced the text of “${before.name}”. Changes shows what that does, and Undo brings it back.${rest}`);
    });
  const canReplace = hadOwnFile && before.origin !== "new";
  offer.value = canReplace ? { into: before.name, values, id, accept } : null;
}

/** Opens a file as a new draft. @param {string} text @param {string} name @param {Patch} [rest] @returns {Promise<void>} */
export const openAsDraft = (text, name, rest) =>
  openValues({ name, origin: "own" }, valuesOf({ ...carriedOver(), text, baseline: text, example: "", ...rest }));

/** @param {File} file */
export const openRobots = (file) =>
  reporting(async () => {
    const data = await read(file, 16, "a robots.txt");
    await openAsDraft(await call("openFile", { name: file.name, data }), file.name);
    notify(`Opened ${file.name} as a draft.`);
  });

/** @param {string} text */
function fits(text) {
  const isTooLarge = new Blob([text]).size > 16 * MIB;
  if (isTooLarge) notify("That is larger than the 16 MiB limit for a robots.txt.", "error");
  return !isTooLarge;
}

/** @param {string} text */
export function pasteRobots(text) {
  if (fits(text)) openAsDraft(text, "Pasted file");
}

/** @param {string} text */
export function pasteOver(text) {
  if (fits(text)) replaceText(text);
}

/** Waits for what has been typed, and resolves to whether the file is the user's own to take away. @returns {Promise<boolean>} */
export async function isReady() {
  if (engineFailure.peek() && pending.peek() > 0)
    throw new Error("Your latest typing has not reached the file, as the engine does not answer");
  await caughtUp();
  await new Promise((drawn) => setTimeout(drawn)); // fields then show what became of their values
  if (asking.peek()) return false; // the file depends on the answer
  const refused = refusals.peek().map(({ label, error }) => `${label}: ${error}`);
  if (refused.length > 0) {
    const text = "Take the file without it?";
    if (!(await confirm("Something that you typed is not in the file", text, "Go on without it", refused)))
      return false;
  }
  if (isExample.peek()) {
    const text = "Its rules and its sitemap are made up, and are unlikely to suit your site. Take them all the same?";
    if (!(await confirm("This file is only the example", text, "Keep these rules"))) return false;
    commit({ example: "" });
  }
  const lines = stillIn(store.text.peek(), store.leftovers.peek());
  if (lines.length > 0) {
    const text = "This is made up, and is unlikely to suit your site. Keep it all the same?";
    if (!(await confirm("Part of this file is from the example", text, "Keep it", lines))) return false;
    commit({ leftovers: "" });
  }
  return true;
}

export const copyRobots = () =>
  reporting(async () => {
    if (await isReady()) await copy(store.text.peek(), "Copied the file.");
  });

export const downloadRobots = () =>
  reporting(async () => {
    if (!(await isReady())) return;
    if (engineFailure.peek())
      throw new Error("Download needs the engine, which does not answer. Copy works without it");
    const bytes = atob((await call("saveFile", store.text.peek())) ?? "");
    download(
      "robots.txt",
      Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
      "text/plain",
    );
  });
