// Keeps the engine's analysis in step with the file, and sends it the form's actions.
// One call is under way at a time, and no answer is applied to a text that it was not for.
import { call, engineFailure, sentence } from "../engine.js";
import { batch, computed, effect, signal } from "../third_party/bundle.js";
import { carryLine } from "./lines.js";
import { notify } from "./notice.js";
import { commit, store } from "./store.js";

/** @import { Action, Analysis, Catalogue } from "../types.js" */
/** @import { Patch } from "./store.js" */
/** @typedef {{text: string, url: string, agent: string, dialect: string}} Question */
/**
 * @typedef {object} Job
 * @property {Action[]} actions
 * @property {string} seen the text that the form showed
 * @property {object} [field] stands for one visit to a field
 * @property {Patch} [patch] to commit with the text
 * @property {(error: string) => void} done
 */

export const catalogue = signal(/** @type {Catalogue | null} */ (null));
export const analysis = signal(/** @type {(Analysis & {asked: Question}) | null} */ (null));

const question = computed(() => ({
  text: store.text.value,
  url: store.url.value,
  agent: store.agent.value,
  dialect: store.dialect.value,
}));

/** Whether the analysis is of the file and the test as they are now. */
export const isCurrent = computed(() => {
  const [asked, now] = [analysis.value?.asked, question.value];
  return (
    asked?.text === now.text && asked.url === now.url && asked.agent === now.agent && asked.dialect === now.dialect
  );
});

/** @type {Job[]} */
const jobs = [];
let running = false;

/** How many of the form's actions have not reached the file yet. */
export const pending = signal(0);
let lastAction = Promise.resolve("");

/** Resolves once the file holds all that has been typed. Whatever takes the file away must wait for this. @returns {Promise<void>} */
export async function caughtUp() {
  while (pending.peek() > 0) await lastAction;
}

/**
 * Each keystroke in a field is applied to the text from before the first, so that
 * a half-typed value, such as the "/" that starts every path, leaves no trace.
 * @type {{field?: object, base: string, line?: number, result: string} | null}
 */
let typing = null;

/** @param {Job} job @returns {Promise<void>} */
async function perform(job) {
  const asked = question.peek();
  const resumed = job.field && typing?.field === job.field && typing.result === asked.text ? typing : null;
  const base = resumed?.base ?? asked.text;
  const actions = job.actions.map((action) => ({
    ...action,
    line: resumed?.line ?? carryLine(job.seen, base, action.line ?? 0),
  }));
  if (actions.some((action) => action.line < 0 || (action.edits && job.seen !== base))) {
    throw new Error("the file has changed since: try again");
  }
  const answer = await call("analyse", { ...asked, text: base, actions });
  if (store.text.peek() !== asked.text) return perform(job); // newer typing comes first
  const text = answer.text ?? base;
  typing = { field: job.field, base, line: actions[0].line, result: text };
  batch(() => {
    commit({ ...job.patch, text }, job.field);
    analysis.value = { ...answer, asked: { ...asked, text } };
  });
}

/** @returns {Promise<void>} */
async function run() {
  if (running) return;
  running = true;
  try {
    catalogue.value ??= await call("start", {});
    while (jobs.length > 0 || !isCurrent.peek()) {
      const job = jobs.shift();
      if (job) {
        job.done(await perform(job).then(() => "", sentence));
      } else {
        const asked = question.peek();
        analysis.value = { ...(await call("analyse", asked)), asked };
      }
    }
  } catch (error) {
    for (const job of jobs.splice(0)) job.done(sentence(error));
    if (!engineFailure.peek()) notify(sentence(error), "error");
  } finally {
    running = false;
  }
}

export function startAnalysing() {
  effect(() => {
    question.value;
    queueMicrotask(run);
  });
}

/**
 * Does something in the form, as one step of the history. Resolves to an error, or to "".
 * @param {Action[]} actions @param {{field?: object, patch?: Patch}} [options] @returns {Promise<string>}
 */
export function attempt(actions, options = {}) {
  if (options.field && jobs.at(-1)?.field === options.field) jobs.pop()?.done("");
  pending.value++;
  lastAction = new Promise((done) => {
    jobs.push({ actions, seen: analysis.peek()?.asked.text ?? store.text.peek(), ...options, done });
    run();
  }).finally(() => pending.value--);
  return lastAction;
}

/** Does one thing, and shows any error. Resolves to whether it worked. @param {Action} action @returns {Promise<boolean>} */
export async function act(action) {
  const error = await attempt([action]);
  if (error) notify(error, "error");
  return !error;
}
