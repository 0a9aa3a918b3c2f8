// The stored form of drafts: one JSON record each in local storage, which can be written while a page closes.
// Every later release must open version 2.
import { deleteLarge, getLarge } from "./large.js";

/**
 * A value, or its key in IndexedDB. Until it is known to be there, "before" holds the value that it replaces.
 * @typedef {string | {key: string, before?: Stored}} Stored
 */
/**
 * @typedef {object} About
 * @property {string} name
 * @property {"own" | "new" | "link"} origin "new" until a draft from the New menu is changed; "link" until a shared one is chosen from the list
 */
/** @typedef {About & {edited: number, values: Record<string, Stored>}} DraftRecord */

const VERSION = 2;
const PREFIX = "robotsmith.drafts.";

/** Where release 1 kept its one draft, and one that it could not read. */
export const RELEASED = "robotsmith.draft";
const SET_ASIDE = "robotsmith.draft.unread";

/** @param {string} id */
export const keyOf = (id) => PREFIX + id;

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Gives undefined where the browser refuses storage, or the text is no JSON. @template T @param {() => T} task */
export function orNothing(task) {
  try {
    return task();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const rawText = (key) => orNothing(() => localStorage.getItem(key)) ?? undefined;

/** @param {string} key */
export const parsed = (key) => orNothing(() => JSON.parse(rawText(key) ?? ""));

export const storageKeys = () => orNothing(() => Object.keys(localStorage)) ?? [];

/** @param {any} value @returns {boolean} */
const isStored = (value) => typeof value === "string" || typeof value?.key === "string";

/** @param {string} id @returns {DraftRecord | undefined} */
export function readRecord(id) {
  const record = parsed(keyOf(id));
  if (record?.version !== VERSION || typeof record.name !== "string" || !isStored(record.values?.text)) return;
  return Object.values(record.values).every(isStored) ? record : undefined;
}

/** The values of release 1's draft. @returns {Record<string, unknown> | undefined} */
export function readReleased() {
  const draft = parsed(RELEASED);
  return draft?.version === 1 && typeof draft.text === "string" ? draft : undefined;
}

const storedIds = () => storageKeys().flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));

export const allRecords = () =>
  storedIds().flatMap((id) => {
    const record = readRecord(id);
    return record ? [{ id, ...record }] : [];
  });

/** The keys of drafts that are damaged, or from a later release. They are never written over. */
export const unreadableKeys = () => [
  ...storageKeys().filter((key) => key === SET_ASIDE || (key === RELEASED && !readReleased())),
  ...storedIds().flatMap((id) => (readRecord(id) ? [] : [keyOf(id)])),
];

/** @param {Stored | undefined} value @returns {string[]} */
const largeKeys = (value) => (typeof value === "object" ? [value.key, ...largeKeys(value.before)] : []);

/** Stores or removes a record, and frees the large values that it no longer names. @param {string} id @param {DraftRecord | undefined} record */
export function writeRecord(id, record) {
  const [had, has] = [readRecord(id), record].map((each) => Object.values(each?.values ?? {}).flatMap(largeKeys));
  if (record) localStorage.setItem(keyOf(id), JSON.stringify({ version: VERSION, ...record }));
  else localStorage.removeItem(keyOf(id));
  for (const key of had) if (!has.includes(key)) deleteLarge(key);
}

/** @param {Stored | undefined} a @param {Stored | undefined} b */
export const isSame = (a, b) => (typeof a === "object" && typeof b === "object" ? a.key === b.key : a === b);

/** Gives undefined for a large value that is not there. @param {Stored | undefined} value */
export const fetched = async (value) => (typeof value === "object" ? getLarge(value.key) : value);
