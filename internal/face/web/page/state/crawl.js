// Starting from a site. Its crawl becomes one of the draft's data files, and what it found is offered in the form.
import { call, sentence } from "../engine.js";
import { computed, effect, signal } from "../third_party/bundle.js";
import { analysis } from "./analysis.js";
import { addFiles, callOnData, files, isSending, putFile, readData } from "./data.js";
import { draftId, shownDraft } from "./draft.js";
import { BLANK } from "./example.js";
import { download, openAsDraft } from "./files.js";
import { keepForm } from "./layout.js";
import { watchForWork } from "./live.js";
import { notify, reporting } from "./notice.js";
import { isExample, store } from "./store.js";
import { tab } from "./view.js";

/** @import { CrawlFacts, CrawlProgress, ServedFile } from "../calls.js" */
/** @import { DataFile } from "./data.js" */

/**
 * @typedef {object} Run
 * @property {AbortController} [request] while it is under way
 * @property {string} [id] the server's name for it
 * @property {string} [doing]
 * @property {string} [error]
 * @property {ServedFile} [served] the site's robots.txt
 * @property {boolean} [waits] that file came while the user was busy, and waits for a click
 * @property {object} [draft] the one that it was opened as
 * @property {DataFile} [file] what has been seen so far
 */
export const crawling = signal(/** @type {Run} */ ({}));

/** @param {Run} patch */
function update(patch) {
  crawling.value = { ...crawling.peek(), ...patch };
}

/** Whether the draft on show has only a part of its crawl yet. */
export const isFilling = computed(() => {
  draftId.value;
  return Boolean(crawling.value.request) && crawling.value.draft === shownDraft();
});

/** Whether a crawl has just come whose proposals have not been brought into view. */
export const isFresh = signal(false);

/** Opens a site's file as a new draft, beside its map. @param {ServedFile} served */
async function openSite({ site, text, doubt }) {
  await openAsDraft(text || BLANK, new URL(site).host, { site: `${site}/robots.txt`, url: "/" });
  keepForm();
  isFresh.value = true;
  tab.value = "map";
  if (doubt) notify(`${doubt} This draft starts blank: open that file before you replace it.`, "warning");
  else
    notify(
      text
        ? `Opened ${site}/robots.txt as a draft.`
        : `The crawl read no robots.txt on ${site}, so this draft starts blank.`,
    );
  return shownDraft();
}

/** Gives the crawl its draft. */
export async function openCrawled() {
  const { served } = crawling.peek();
  if (!served) return;
  update({ waits: false });
  const draft = await openSite(served);
  if (crawling.peek().served !== served) return;
  update({ draft });
  const { file } = crawling.peek();
  if (file) putFile(draft, file);
}

/** @param {string} packed the crawl file, gzipped and in base64 */
function keep(packed) {
  const { served, draft } = crawling.peek();
  if (!served) return;
  const name = `${new URL(served.site).hostname}.crawl`;
  const file = { name, size: (packed.length * 3) / 4, data: packed, isCrawled: true };
  update({ file });
  if (draft) putFile(draft, file);
}

/** @param {string} site as it was typed */
export async function startFrom(site) {
  if (crawling.peek().request) return;
  const request = new AbortController();
  const hasWorked = watchForWork(request.signal);
  crawling.value = { request, doing: "Asking for its robots.txt" };
  /** @param {CrawlProgress} progress */
  const take = ({ id, doing, served, file }) => {
    if (request.signal.aborted) return;
    update({ id, doing });
    if (served && !crawling.peek().served) {
      update({ served, waits: hasWorked() });
      if (!crawling.peek().waits) reporting(openCrawled);
    }
    if (file && !isSending()) keep(file);
  };
  try {
    const last = await call("crawlSite", { site }, request.signal, take);
    take({ ...last, file: "" });
    keep(last.file);
  } catch (error) {
    if (!request.signal.aborted) update({ error: sentence(error) });
  } finally {
    request.abort(); // which ends the watch
    update({ request: undefined });
  }
}

/** Asks the crawl to end early. It then answers with what it has seen. */
export function stopCrawl() {
  const { id, request } = crawling.peek();
  if (id) call("leaveSite", { id }).catch(() => request?.abort());
  else request?.abort();
}

/** Starts from a crawl that the command has made. @param {File} dropped */
export const openCrawlFile = (dropped) =>
  reporting(async () => {
    const file = await readData(dropped);
    putFile(await openSite(await call("openCrawl", file)), file);
  });

/** The robots.txt of the first crawl among some files. The map says what is wrong with any other. @param {DataFile[]} given */
async function servedIn(given) {
  for (const file of given) {
    const served = await call("openCrawl", file).catch(() => null);
    if (served) return served;
  }
  return null;
}

/** Gives the map some files. A crawl names its site, so on the example it opens that site's draft. @param {File[]} added */
export const addToMap = (added) =>
  reporting(async () => {
    const fresh = await Promise.all(added.map(readData));
    const served = isExample.peek() && (await servedIn(fresh));
    if (served && isExample.peek()) await openSite(served);
    addFiles(fresh);
  });

/** Saves a crawl as the command writes it. @param {DataFile} file */
export const downloadCrawl = ({ name, data }) =>
  reporting(async () => {
    const packed = new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]);
    const text = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    download(name, text, "application/octet-stream");
  });

/** What the draft's crawl found, if it has one. */
export const facts = signal(/** @type {CrawlFacts | null} */ (null));

const platform = computed(() => analysis.value?.form.platform ?? "");

export function startFinding() {
  effect(() => {
    draftId.value;
    facts.value = null;
  });
  effect(() => {
    draftId.value;
    if (files.value.length === 0) {
      facts.value = null;
      return;
    }
    const params = { site: store.site.value, platform: platform.value };
    const stop = new AbortController();
    // The map says why the files cannot be read.
    callOnData("crawlFacts", params, stop.signal)
      .catch(() => null)
      .then((found) => {
        if (!stop.signal.aborted) facts.value = found;
      });
    return () => stop.abort();
  });
}
