// Keeps the engine's analysis in step with the file, and sends it the user's actions.
// One call is under way at a time, and no answer is applied to a text that it was not for.
import { call, engineFailure, sentence } from "../engine.js";
import { batch, computed, effect, signal } from "../third_party/bundle.js";
import { withoutExample } from "./example.js";
import { carried, groupIds, identifyRows, lineOf, writtenBetween } from "./identity.js";
import { confirm, notify, notifyAbout } from "./notice.js";
import { amend, commit, ids, jumps, snapshot, store } from "./store.js";

/** @import { StartResult as Catalogue, AssistLocated as Finding } from "../calls.js" */
/** @import { Action, Analysis, Doc } from "../types.js" */
/** @import { Patch } from "./store.js" */
/** @typedef {Doc & {url: string, site: string, agent: string, dialect: string}} Question */
/**
 * One stay in a field. Each keystroke is applied to the file from before the first, so that
 * a half-typed value, such as the "/" that starts every path, leaves no trace.
 * @typedef {{base?: ReturnType<typeof snapshot>, result?: number[]}} Visit
 */
/**
 * @typedef {object} Options
 * @property {Visit} [visit]
 * @property {Doc} [from] a file to start from, in place of the user's
 * @property {Patch} [patch] to commit with the text
 * @property {(written: Map<number, string>) => void} [onWrite] is told the lines that the action wrote, as they reach the file
 * @property {{agent: string, dialect: string}} [crawler] whom the action is for
 */
/** @typedef {{error?: string, question?: string, objections?: string[]}} Outcome */
/** @typedef {Options & {action: Action, jump: number, done: (outcome: Outcome) => void}} Job */

export const catalogue = signal(/** @type {Catalogue | null} */ (null));
export const analysis = signal(/** @type {(Analysis & {asked: Question}) | null} */ (null));

const question = computed(() => ({
  text: store.text.value,
  ids: ids.value,
  url: store.url.value,
  site: store.site.value,
  agent: store.agent.value,
  dialect: store.dialect.value,
}));

/** Whether the analysis is of the file and the test as they are now. */
export const isCurrent = computed(() => {
  const [asked, now] = [analysis.value?.asked, question.value];
  return (
    asked?.ids === now.ids &&
    asked.url === now.url &&
    asked.site === now.site &&
    asked.agent === now.agent &&
    asked.dialect === now.dialect
  );
});

/** @type {Job[]} */
const jobs = [];
let running = false;

/** How many actions have not reached the file yet. */
export const pending = signal(0);
let lastAction = Promise.resolve(/** @type {Outcome} */ ({}));

/** Resolves once the file holds all that has been typed. Whatever takes the file away must wait for this. @returns {Promise<void>} */
export async function caughtUp() {
  while (pending.peek() > 0) await lastAction;
}

/** @param {Question} asked @param {object} [action] */
const analyse = ({ text, url, site, agent, dialect }, action) =>
  /** @type {Promise<Analysis>} */ (call("analyse", { text, url, site, agent, dialect, action }));

/** @param {Analysis} answer @param {Question} asked */
function show(answer, asked) {
  identifyRows(answer.form, asked);
  analysis.value = { ...answer, asked };
}

/** Finds an action's line in a file. It gives null if the target is gone. @param {Action} action @param {Doc} doc @returns {Promise<Action & {line: number} | null>} */
async function aimed({ orElse, ...action }, doc) {
  const value = await action.value;
  const line = action.id === undefined ? 0 : lineOf(action.id, doc);
  if (line > 0 || action.id === undefined || action.do === "fix") return { ...action, value, line };
  return orElse && value?.trim() ? aimed({ ...orElse, value, newRow: action.id }, doc) : null;
}

/** Gives what an action wrote the ids of the rows that the form already shows for it. @param {Action} action @param {Analysis} answer @param {Doc} before @param {Doc} after */
function adopt({ newRow, newGroup }, { edit, form }, before, after) {
  if (!newRow || !edit?.line || after.text === before.text) return;
  after.ids[edit.line - 1] = newRow;
  const group = form.groups.findLast(({ line }) => line <= edit.line);
  if (newGroup && group) groupIds.set(after.ids[group.line - 1], newGroup);
}

/** Works out the file after a job. A refusal gives the file from before it. @param {Job} job @param {Question} asked @param {ReturnType<typeof snapshot>} base */
async function tryOn(job, asked, base) {
  const dropsExample = !job.from && base.example !== "" && job.action.do !== "tidy";
  const start = job.from ?? (dropsExample ? withoutExample(base, base, [job.action.id]) : base);
  const action = await aimed(job.action, start);
  /** @type {Outcome} */
  const outcome = {};
  try {
    const answer = action && (await analyse({ ...asked, ...start }, { ...action, proposal: action.proposal?.(start) }));
    if (answer?.edit?.question) {
      Object.assign(outcome, { question: answer.edit.question, objections: answer.edit.objections });
    } else if (action && answer?.edit) {
      const doc = carried(start, answer.edit);
      adopt(action, answer, start, doc);
      return { answer, outcome, patch: { ...job.patch, ...doc }, written: job.onWrite && writtenBetween(start, doc) };
    }
  } catch (error) {
    outcome.error = sentence(error);
  }
  return { answer: await analyse({ ...asked, ...base }), outcome, patch: base };
}

/** Fields drop what they held of the old file. Actions that were asked for after the new one still stand. */
function beginNewFile() {
  jumps.value++;
  for (const job of jobs) job.jump = jumps.peek();
}

/** @param {Job} job @returns {Promise<Outcome>} */
async function perform(job) {
  if (job.jump !== jumps.peek()) return {}; // it was meant for another file
  const { visit } = job;
  const asked = { ...question.peek(), ...job.crawler };
  const base = (visit?.result === asked.ids && visit.base) || snapshot();
  const { answer, outcome, patch, written } = await tryOn(job, asked, base);
  if (ids.peek() !== asked.ids) return perform(job); // newer typing comes first
  batch(() => {
    if (job.action.do === "keep-in-step") amend(patch);
    else commit(patch, visit);
    if (written) job.onWrite?.(written);
    if (job.from && answer.edit) beginNewFile();
    show(answer, { ...asked, text: patch.text, ids: ids.peek() });
    if (answer.edit?.note) notifyAbout(patch.text, answer.edit.note);
  });
  if (visit) Object.assign(visit, { base, result: ids.peek() });
  return outcome;
}

/** Asks only for the verdict if the file is as it was. @param {Question} asked */
async function refresh(asked) {
  const shown = analysis.peek();
  if (shown?.asked.ids !== asked.ids) return show(await analyse(asked), asked);
  const { text, url, site, agent, dialect } = asked;
  analysis.value = { ...shown, asked, verdict: await call("verdict", { text, url, site, agent, dialect }) };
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
        job.done(await perform(job).catch((error) => ({ error: sentence(error) })));
      } else {
        await refresh(question.peek());
      }
    }
  } catch (error) {
    for (const job of jobs.splice(0)) job.done({ error: sentence(error) });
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
  // A verdict must not outlast the file or the URL that it was for.
  effect(() => {
    const shown = analysis.peek();
    if (!engineFailure.value || (isCurrent.value && pending.value === 0) || !shown?.verdict || !shown.asked.url) return;
    const verdict = { ...shown.verdict, line: 0, error: "not tested, as the engine does not answer" };
    analysis.value = { ...shown, verdict, asked: { ...shown.asked, url: "" } };
  });
  addEventListener("beforeunload", (event) => {
    if (engineFailure.peek() && pending.peek() > 0) event.preventDefault();
  });
}

/** Queues an action, as one step of the history. @param {Action} action @param {Options} [options] @returns {Promise<Outcome>} */
export function send(action, options = {}) {
  if (options.visit && jobs.at(-1)?.visit === options.visit) jobs.pop()?.done({});
  pending.value++;
  lastAction = new Promise((done) => {
    jobs.push({ action, jump: jumps.peek(), ...options, done });
    queueMicrotask(run);
  }).finally(() => pending.value--);
  return lastAction;
}

/** Sends an action, and puts the engine's question to the user. @param {Action} action @param {Options} [options] @returns {Promise<Outcome>} */
export async function attempt(action, options) {
  const outcome = await send(action, options);
  if (!outcome.question || !(await confirm("Are you sure?", outcome.question, "Yes, do it", outcome.objections)))
    return outcome;
  return send({ ...action, confirmed: true }, options);
}

/** Does one thing, and shows any error. Resolves to whether there was none. @param {Action} action @param {Options} [options] @returns {Promise<boolean>} */
export async function act(action, options) {
  const { error } = await attempt(action, options);
  if (error) notify(error, "error");
  return !error;
}

/** Asks for a finding's fix, which the engine finds again and gates. @param {Finding} finding @param {Doc} doc the file that it was found in */
export const applyFix = (finding, doc) =>
  act({ do: "fix", id: doc.ids[finding.line - 1], kind: finding.check, value: finding.fix?.title });

/** The count of jumps when the keep-in-step that is under way was sent. */
let keepingInStep = -1;

/** Brings the copies of shared rules in step with what is typed in the editor. @param {string} before the text before the keystroke */
export async function keepInStep(before) {
  const [jump, shown] = [jumps.peek(), analysis.peek()];
  if (shown?.asked.text === before && !shown.form.marked) return;
  if (keepingInStep === jump) return; // the job under way starts again on the newer text
  keepingInStep = jump;
  await send({ do: "keep-in-step", value: before });
  if (keepingInStep === jump) keepingInStep = -1;
}
