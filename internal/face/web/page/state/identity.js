// Every line has an id that stays with it through edits, so that an action cannot land on another line.
import { common, splitLines } from "./lines.js";

/** @import { Edited as Edit } from "../calls.js" */
/** @import { Doc, Form } from "../types.js" */

let lastId = 0;

export const newId = () => ++lastId;

/** Takes a text as all new lines. @param {string} text @returns {Doc} */
export const identified = (text) => ({ text, ids: splitLines(text).map(newId) });

/** Carries the ids through an edit of the engine's. @param {Doc} before @param {Edit} edit @returns {Doc} */
export function carried(before, { head, tail, insert, kept }) {
  const after = identified(before.text.slice(0, head) + insert + before.text.slice(before.text.length - tail));
  for (const [line, oldLine, count] of kept ?? []) {
    for (let i = 0; i < count; i++) after.ids[line - 1 + i] = before.ids[oldLine - 1 + i];
  }
  return after;
}

/** The text of each line, by its id. @param {Doc} doc */
const textsOf = ({ text, ids }) => new Map(splitLines(text).map((line, i) => [ids[i], line]));

/** The lines that an edit added or changed, by their ids. @param {Doc} before @param {Doc} after */
export function writtenBetween(before, after) {
  const old = textsOf(before);
  return new Map([...textsOf(after)].filter(([id, line]) => old.get(id) !== line));
}

/** The numbers of those lines that a file still holds unchanged. @param {Map<number, string>} written @param {Doc} doc */
export const stillWritten = (written, { text, ids }) =>
  splitLines(text).flatMap((line, i) => (written.get(ids[i]) === line ? [i + 1] : []));

/** A group has an id of its own, which outlives any one of its crawlers. This gives it by their lines' ids. @type {Map<number, number>} */
export const groupIds = new Map();

/** Gives each row of the form its id. @param {Form} form @param {Doc} doc the file that the form shows */
export function identifyRows({ groups, sitemaps }, { ids }) {
  for (const rows of [sitemaps, ...groups.flatMap(({ agents, rules, intents }) => [agents, rules, intents])]) {
    for (const row of rows) row.id = ids[row.line - 1];
  }
  const taken = new Set();
  for (const group of groups) {
    const lines = [ids[group.line - 1], ...group.agents.map(({ id }) => id)];
    group.id = lines.map((id) => groupIds.get(id)).find((id) => id && !taken.has(id)) ?? newId();
    taken.add(group.id);
    for (const id of lines) groupIds.set(id, group.id);
  }
}

/** The line that has an id, or that starts the group with it. It is 0 if there is none. @param {number} id @param {Doc} doc */
export const lineOf = (id, { ids }) => ids.findIndex((each) => each === id || groupIds.get(each) === id) + 1;

/**
 * Carries the ids through typing in the editor.
 * @param {number[]} ids @param {import("@codemirror/view").ViewUpdate} update @returns {number[]}
 */
export function typedOver(ids, { changes, startState, state }) {
  let result = ids;
  changes.iterChanges((_from, oldTo, from, to) => {
    const [first, last, oldLast] = [state.doc.lineAt(from), state.doc.lineAt(to), startState.doc.lineAt(oldTo)];
    const rest = ids.slice(oldLast.number);
    const added = Array.from({ length: last.number - first.number }, newId);
    const isAboveLine = oldTo === oldLast.from && to === last.from;
    const touched = isAboveLine ? [...added, ids[oldLast.number - 1]] : [result[first.number - 1], ...added];
    result = result.slice(0, first.number - 1).concat(touched, rest);
  });
  return result;
}

/**
 * Lists what the editor must change to go from one text to another. It spares the lines that stay, and so the caret.
 * @param {Doc} before @param {Doc} after @returns {{from: number, to: number, insert: string}[]}
 */
export function changesBetween(before, after) {
  const [oldLines, newLines] = [splitLines(before.text), splitLines(after.text)];
  const places = new Map(after.ids.map((id, i) => [id, i]));
  /** @type {{from: number, to: number, insert: string}[]} */
  const changes = [];
  let position = 0;
  let [oldNext, newNext] = [0, 0];
  /** @param {string} old @param {string} now */
  const replace = (old, now) => {
    const { start, end } = common(old, now);
    const insert = now.slice(start, now.length - end);
    if (old !== now) changes.push({ from: position + start, to: position + old.length - end, insert });
    position += old.length;
  };
  /** @param {string[]} lines */
  const ended = (lines) => lines.map((line) => `${line}\n`).join("");
  for (let i = 0; i < oldLines.length - 1; i++) {
    const place = places.get(before.ids[i]) ?? -1;
    if (place < newNext || place === newLines.length - 1 || newLines[place] !== oldLines[i]) continue;
    replace(ended(oldLines.slice(oldNext, i)), ended(newLines.slice(newNext, place)));
    position += oldLines[i].length + 1;
    [oldNext, newNext] = [i + 1, place + 1];
  }
  replace(oldLines.slice(oldNext).join("\n"), newLines.slice(newNext).join("\n"));
  return changes;
}
