// Deleted drafts, which can be restored for a time. Each has a short entry in local storage, and its contents
// in IndexedDB under the same key, so that deleting a draft still makes room. Every later release must open version 1.
import { deleteLarge, getLarge, putLarge } from "./large.js";
import { newId, orNothing, parsed, storageKeys } from "./records.js";

/** @typedef {{values: Record<string, string>} | {key: string, text: string}} Contents a draft's values, or a record that could not be read */
/** @typedef {{key: string, name: string, until: number, isStored: boolean}} Deleted one that is not stored lasts only as long as this tab */

const VERSION = 1;
const PREFIX = "robotsmith.deleted.";

export const DAYS_KEPT = 30;

/** What the browser refused to store, by key. @type {Map<string, Deleted & {contents: Contents}>} */
const unstored = new Map();

/** @returns {Deleted[]} */
const storedEntries = () =>
  storageKeys().flatMap((key) => {
    const { version, name, until } = (key.startsWith(PREFIX) && parsed(key)) || {};
    return version === VERSION && typeof name === "string" && until > 0 ? [{ key, name, until, isStored: true }] : [];
  });

/** Every deleted draft, the last deleted last. */
export const allDeleted = () => [...storedEntries(), ...unstored.values()].sort((a, b) => a.until - b.until);

/** Keeps a copy, and only then removes the original. @param {string} name @param {Contents} contents @param {() => void} remove */
export async function keepDeleted(name, contents, remove) {
  const [key, until] = [PREFIX + newId(), Date.now() + DAYS_KEPT * 24 * 3600_000];
  const isCopied = await putLarge(key, JSON.stringify(contents));
  remove();
  if (isCopied) orNothing(() => localStorage.setItem(key, JSON.stringify({ version: VERSION, name, until })));
  if (parsed(key)) return;
  deleteLarge(key);
  unstored.set(key, { key, name, until, isStored: false, contents });
}

/** Gives undefined if the browser has lost them. @param {string} key @returns {Promise<Contents | undefined>} */
export async function contentsOf(key) {
  const text = await getLarge(key);
  return unstored.get(key)?.contents ?? orNothing(() => JSON.parse(text ?? ""));
}

/** @param {string} key */
export function erase(key) {
  unstored.delete(key);
  orNothing(() => localStorage.removeItem(key));
  deleteLarge(key);
}

export function eraseExpired() {
  for (const { key, until } of storedEntries()) if (until < Date.now()) erase(key);
}
