// What is on show. None of it is saved.
import { batch, signal } from "../third_party/bundle.js";
import { store } from "./store.js";

export const tab = signal("findings");

/** The line that the editor was last asked to show. */
export const revealed = signal(/** @type {{line: number} | null} */ (null));

/** @param {number} line */
export function reveal(line) {
  revealed.value = { line };
}

/** Puts a URL into the tester. @param {string} url @param {string} [agent] */
export function test(url, agent = store.agent.peek()) {
  batch(() => {
    store.url.value = url;
    store.agent.value = agent;
  });
  document.getElementById("tester")?.scrollIntoView({ block: "nearest" });
}
