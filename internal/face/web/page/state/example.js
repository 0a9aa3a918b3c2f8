// The file that the page opens with, and what is left of it after the first edit.
import { splitLines } from "./lines.js";

/** @import { Doc } from "../types.js" */

export const BLANK = "User-agent: *\nDisallow:\n";

export const EXAMPLE = `User-agent: *
Disallow: /cart/
Disallow: /account/
Allow: /account/help/

Sitemap: https://example.com/sitemap.xml
`;

const LINES = splitLines(EXAMPLE);

/** Whether a line is one of the example's rules, or its sitemap. @param {string} line */
export const isMadeUp = (line) => LINES.includes(line) && !splitLines(BLANK).includes(line);

/**
 * Gives the example's made-up lines that outlast its first edit, changed or not, as they were before it.
 * @param {number[]} ids the example's @param {Doc} doc the file after that edit @returns {string}
 */
export function leftoversOf(ids, doc) {
  const lines = splitLines(doc.text);
  /** @param {number} id */
  const outlasts = (id) => doc.ids.includes(id) && lines[doc.ids.indexOf(id)] !== splitLines(BLANK)[1];
  return LINES.filter((line, i) => isMadeUp(line) && outlasts(ids[i])).join("\n");
}

/** Lists the leftovers that a file holds word for word. @param {string} text @param {string} leftovers @returns {string[]} */
export function stillIn(text, leftovers) {
  if (leftovers === "") return [];
  const words = `${text} `.replace(/[\s#]+/g, " ");
  return splitLines(leftovers).filter((line) => words.includes(`${line} `));
}

/**
 * Takes out the example's rules and sitemap, except for those that the user has changed or is about to.
 * @param {Doc} example @param {Doc} doc the example, or the example after one edit @param {(number | undefined)[]} spared ids
 * @returns {Doc}
 */
export function withoutExample(example, doc, spared) {
  const lines = new Map(splitLines(doc.text).map((text, i) => [doc.ids[i], text]));
  const [, first, second, third, gap, sitemap] = example.ids;
  /** @param {number} id */
  const isUntouched = (id) => lines.get(id) === LINES[example.ids.indexOf(id)] && !spared.includes(id);
  const rules = [first, second, third].filter((id) => lines.has(id));
  const dropped = [...rules, sitemap].filter(isUntouched);
  if (dropped.includes(sitemap) && isUntouched(gap)) dropped.push(gap);
  // With no rule left, the group would join the next one that is typed.
  const emptied = rules.every(isUntouched) ? rules[0] : undefined;
  for (const id of dropped) {
    if (id === emptied) lines.set(id, splitLines(BLANK)[1]);
    else lines.delete(id);
  }
  return { text: [...lines.values()].join("\n"), ids: [...lines.keys()] };
}
