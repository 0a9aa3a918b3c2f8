// What is on show. None of it is saved.
import { batch, signal } from "../third_party/bundle.js";
import { isWhole, unfold } from "./layout.js";
import { store } from "./store.js";

export const tab = signal("findings");

/** Chooses a tab, and brings it into view once it is drawn. @param {string} id */
export function showTab(id) {
  tab.value = id;
  unfold("results");
  requestAnimationFrame(() => document.getElementById("results")?.scrollIntoView({ block: "nearest" }));
}

/** The line that the editor was last asked to show. */
export const revealed = signal(/** @type {{line: number} | null} */ (null));

/** Runs show once the results no longer cover the page, as a hidden control cannot take the focus. @param {() => void} show */
function uncover(show) {
  if (!isWhole.peek()) return show();
  isWhole.value = false;
  requestAnimationFrame(show);
}

/** @param {number} line */
export const reveal = (line) =>
  uncover(() => {
    revealed.value = { line };
  });

/** Puts a URL into the tester. @param {string} url @param {string} [agent] */
export function test(url, agent = store.agent.peek()) {
  batch(() => {
    store.url.value = url;
    store.agent.value = agent;
  });
  unfold("results"); // the tester folds with them
  uncover(() => document.getElementById("tester")?.scrollIntoView({ block: "nearest" }));
}
