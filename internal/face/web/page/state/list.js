// The list of URLs to test.
import { call } from "../engine.js";
import { computed, signal } from "../third_party/bundle.js";
import { addToMap } from "./crawl.js";
import { files } from "./data.js";
import { draftId } from "./draft.js";
import { read } from "./files.js";
import { notify, reporting } from "./notice.js";
import { commit, store } from "./store.js";
import { showTab } from "./view.js";

/** Which rows are on show. It outlives the panel; skip holds only for these urls. */
export const listView = signal({ filter: "", skip: 0, urls: "" });

/** The list that the user has said is complete. */
const vouchedFor = signal("");

export const isListWhole = computed(() => vouchedFor.value === store.urls.value);

/** @param {boolean} isWhole */
export function vouchForList(isWhole) {
  vouchedFor.value = isWhole ? store.urls.peek() : "";
}

/** The last file that could not be opened, with the draft and the list that it left in place. */
const unopened = signal(/** @type {{draft: string, urls: string, input: string, cause: string} | null} */ (null));

/** That file as a gap, for as long as the verdicts on show might be taken for its own. */
export const unopenedGaps = computed(() => {
  const file = unopened.value;
  if (!file || file.draft !== draftId.value || file.urls !== store.urls.value) return [];
  return [{ input: file.input, cause: file.cause, remedy: "Nothing in it was tested." }];
});

/** Takes another list, and shows all of it. @param {string} urls @param {string} [column] */
export function replaceList(urls, column = "") {
  listView.value = { filter: "", skip: 0, urls: "" };
  unopened.value = null;
  commit({ urls, column });
}

/** Only the engine for data unpacks a file, or reads a crawl. @param {File} file */
async function ask(file) {
  const data = await read(file, 32, "a list in the page; robotsmith test --urls takes any size");
  const opened = await call("openList", { name: file.name, data });
  return opened.isLeftOut ? call("openAnyList", { name: file.name, data }) : opened;
}

/** @param {File} log */
async function sendToMap(log) {
  const before = files.peek();
  await addToMap([log]);
  if (files.peek() === before) return; // the map has said why it refused
  showTab("map");
  notify(`${log.name} is an access log, so it is on the Map. Your list of URLs is unchanged.`);
}

/** @param {File} file */
export const openList = (file) =>
  reporting(async () => {
    const draft = draftId.peek();
    const { urls, column, problem, sheet, isLog } = await ask(file);
    if (draft !== draftId.peek()) throw new Error(`${file.name} was not opened, as another draft is on show now`);
    if (isLog) return sendToMap(file);
    if (problem) {
      unopened.value = { draft, urls: store.urls.peek(), input: file.name, cause: problem };
      return notify(`${file.name} was not opened. ${problem}`, "error");
    }
    replaceList(urls, column);
    if (sheet) notify(`Read ${sheet} of ${file.name}.`);
  });

/** The engine tells a list from a robots.txt by this many bytes. */
const START = 64 << 10;

/** Whether a file is a list of URLs or a sitemap, rather than a robots.txt. @param {File} file @returns {Promise<boolean>} */
export async function isList(file) {
  if (/\.(csv|tsv|xlsx?|zip|zst)$/i.test(file.name)) return true;
  if (/^robots.*\.txt$/i.test(file.name)) return false;
  return (await ask(new File([file.slice(0, START)], file.name))).isList;
}
