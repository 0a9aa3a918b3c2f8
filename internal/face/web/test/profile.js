// A browser profile in memory. Each tab runs its own copy of the page's state modules, on a clock that the test turns.
import { readFileSync } from "node:fs";
import { createContext, SourceTextModule, SyntheticModule } from "node:vm";
import * as bundle from "../page/third_party/bundle.js";
import { fakeIndexedDB, fakeStorage } from "./stores.js";

const STATE = new URL("../page/state/", import.meta.url);

/** Loads the modules into a new global scope, and gives each one's exports by its name. */
async function loadModules(globals, names) {
  const context = createContext(globals);
  const create = (url) =>
    url.endsWith("/third_party/bundle.js")
      ? new SyntheticModule(
          Object.keys(bundle),
          function () {
            for (const [name, value] of Object.entries(bundle)) this.setExport(name, value);
          },
          { context },
        )
      : new SourceTextModule(readFileSync(new URL(url), "utf8"), { context, identifier: url });
  const loaded = new Map();
  const source = names.map((name) => `export * as ${name} from "./${name}.js";`).join("");
  const entry = new SourceTextModule(source, { context, identifier: STATE.href });
  await entry.link((specifier, { identifier }) => {
    const { href } = new URL(specifier, identifier);
    if (!loaded.has(href)) loaded.set(href, create(href));
    return loaded.get(href);
  });
  await entry.evaluate();
  return entry.namespace;
}

export class Profile {
  /** What local storage holds. */
  local = new Map();
  /** How many characters local storage may hold. */
  quota = Number.POSITIVE_INFINITY;
  /** What IndexedDB holds. */
  large = new Map();
  /** How a write to IndexedDB ends: "complete", "abort", or "never". */
  largeWrites = "complete";
  /** Whether the browser denies all storage. */
  isOff = false;
  tabs = new Set();

  /** @param {Record<string, unknown>} local what is stored already, as text or as a value for JSON */
  constructor(local = {}) {
    for (const [key, value] of Object.entries(local))
      this.local.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }

  /** Leaves local storage room for this many more characters. */
  leaveRoom(characters) {
    this.quota = [...this.local].flat().join("").length + characters;
  }

  /** Opens the page in a tab, which has the session storage of an earlier one if it is given. */
  async open(session = new Map()) {
    const tab = new Tab(this, session);
    Object.assign(tab, await loadModules(tab.globals(), ["deleted", "draft", "layout", "notice", "records", "store"]));
    this.tabs.add(tab);
    await tab.draft.keepDraft();
    tab.layout.startArranging();
    await this.settle();
    return tab;
  }

  /** Lets each tab run until it has nothing left to do, and each repeating timer fire once. */
  async settle() {
    for (const tab of this.tabs) tab.tasks.push(...tab.intervals);
    for (;;) {
      await new Promise(setImmediate);
      const tasks = [...this.tabs].flatMap((tab) => tab.tasks.splice(0));
      if (tasks.length === 0) return;
      for (const task of tasks) task();
    }
  }
}

class Tab {
  tasks = [];
  intervals = [];
  events = new EventTarget();
  /** Whether the tab misses what other tabs store, as one that the browser has frozen does. */
  isFrozen = false;

  constructor(profile, session) {
    this.profile = profile;
    this.session = session;
  }

  globals() {
    const { profile } = this;
    const addEventListener = this.events.addEventListener.bind(this.events);
    const stores = {
      localStorage: fakeStorage(
        profile.local,
        () => profile.quota,
        (change) => this.tellOthers(change),
      ),
      sessionStorage: fakeStorage(this.session),
      indexedDB: fakeIndexedDB(profile.large, () => profile.largeWrites),
    };
    return {
      ...(profile.isOff ? {} : stores), // to name a missing global throws, as a denied one does
      addEventListener,
      // The page starts no workers when it has a server, and storage asks nothing of that.
      document: { addEventListener, querySelector: () => ({ getAttribute: () => "server" }) },
      crypto,
      innerWidth: 1440,
      setInterval: (task) => this.intervals.push(task),
      setTimeout: (task) => {
        this.tasks.push(task);
        return task;
      },
      clearTimeout: (task) => {
        const at = this.tasks.indexOf(task);
        if (at >= 0) this.tasks.splice(at, 1);
      },
    };
  }

  tellOthers(change) {
    for (const tab of this.profile.tabs) {
      if (tab !== this && !tab.isFrozen)
        tab.tasks.push(() => tab.events.dispatchEvent(Object.assign(new Event("storage"), change)));
    }
  }

  get values() {
    return { ...this.store.currentValues() };
  }

  /** The names of the drafts, sorted. */
  get names() {
    return Array.from(this.draft.allDrafts(), ({ name }) => name).sort();
  }

  get message() {
    return this.notice.notice.value?.text ?? "";
  }

  /** Changes values as the user would, and waits for all that follows. */
  async edit(patch) {
    this.store.commit(patch);
    await this.profile.settle();
  }

  /** Starts a draft as opening a file does, and resolves to its id. */
  async add(name, values, origin = "own") {
    this.draft.addDraft({ name, origin }, this.store.valuesOf(values));
    await this.profile.settle();
    return this.draft.draftId.value;
  }

  /** Whether the browser would ask before it closed the tab. */
  asksBeforeClosing() {
    return !this.events.dispatchEvent(new Event("beforeunload", { cancelable: true }));
  }

  close() {
    this.events.dispatchEvent(new Event("pagehide"));
    this.profile.tabs.delete(this);
  }

  /** Resolves to the tab that takes this one's place. */
  reload() {
    this.close();
    return this.profile.open(this.session);
  }
}

export const fixture = (name) => readFileSync(new URL(`../testdata/${name}`, import.meta.url), "utf8");

export const closing = (path) => `User-agent: *\nDisallow: ${path}\n`;

/** A list of URLs that is too long for a draft's record. */
export const longList = (path) => `${path}\n`.repeat(20_000);
