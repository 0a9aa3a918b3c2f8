// What must stay open or closed, and the engine's proofs of it.
import { call, engineFailure, sentence } from "../engine.js";
import { computed, effect, signal } from "../third_party/bundle.js";
import { pending } from "./analysis.js";
import { commit, jumps, past, store } from "./store.js";

/** @import { Expectation, Ledger, Proof } from "../calls.js" */
/** @typedef {{text: string, expect: string, dialect: string}} Question */
/** @typedef {"holds" | "fails" | "undecided" | "checking" | "unchecked"} Status */
/** @typedef {{expectation: Expectation, status: Status, proof?: Proof}} Row */

/** Proofs wait this long after a keystroke, so that the file and the verdict come first. */
const PAUSE = 60;

export const expectations = computed(() => /** @type {Expectation[]} */ (JSON.parse(store.expect.value || "[]")));

/** @param {Expectation} expectation */
const keyOf = ({ agent, allow, pattern, except, list }) => JSON.stringify([agent, allow, pattern, except, list]);

const question = computed(() => ({ text: store.text.value, expect: store.expect.value, dialect: store.dialect.value }));

/** The file before the last edit that broke an expectation at some URL. Later edits must not hide that break. */
let beforeBreak = { text: "", jump: -1 };

/** The file before its latest edit and before the last break, for the engine to compare with. @returns {string[]} */
function earlierTexts() {
  const now = store.text.peek();
  const latest = past.peek().findLast(({ text }) => text !== undefined && text !== now)?.text;
  if (latest === undefined) return [];
  return beforeBreak.jump === jumps.peek() && beforeBreak.text !== latest ? [latest, beforeBreak.text] : [latest];
}

const answer = signal(
  /** @type {{asked: Question, jump: number, proofs: Map<string, Proof>, ledger?: Ledger, error?: string} | null} */ (
    null
  ),
);

const isAnswered = computed(() => answer.value?.asked === question.value);

const isCurrent = computed(() => isAnswered.value && pending.value === 0);

/** Why the expectations cannot be proved now, or "". */
export const failure = computed(() => (isCurrent.value ? (answer.value?.error ?? "") : engineFailure.value));

/** The account of the proofs, once they are of the file as it is now. */
export const ledger = computed(() => (isCurrent.value ? answer.value?.ledger : undefined));

/** Whether proofs are on their way. */
export const isProving = computed(() => expectations.value.length > 0 && !failure.value && !isCurrent.value);

/** Each expectation with its status. One that failed stays so while an edit is checked; nothing else outlives its text. */
export const rows = computed(() =>
  expectations.value.map((expectation) => {
    const isUsable = isAnswered.value || answer.value?.jump === jumps.value;
    const proof = isUsable ? answer.value?.proofs.get(keyOf(expectation)) : undefined;
    if (failure.value) return /** @type {Row} */ ({ expectation, status: "unchecked" });
    if (!proof || (isProving.value && proof.outcome !== "fails"))
      return /** @type {Row} */ ({ expectation, status: "checking" });
    return /** @type {Row} */ ({ expectation, status: proof.outcome, proof });
  }),
);

effect(() => {
  const [asked, list] = [question.value, expectations.value];
  if (list.length === 0 || engineFailure.value || (isAnswered.peek() && !answer.peek()?.error)) return;
  const stop = new AbortController();
  const timer = setTimeout(async () => {
    const [jump, earlier] = [jumps.peek(), earlierTexts()];
    try {
      const { proofs, ledger } = await call("verify", { ...asked, earlier }, stop.signal);
      if (stop.signal.aborted) return;
      if (proofs.some(({ edit }) => edit === 1)) beforeBreak = { text: earlier[0], jump };
      answer.value = { asked, jump, ledger, proofs: new Map(list.map((each, i) => [keyOf(each), proofs[i]])) };
    } catch (error) {
      if (!stop.signal.aborted) answer.value = { asked, jump, proofs: new Map(), error: sentence(error) };
    }
  }, PAUSE);
  return () => {
    clearTimeout(timer);
    stop.abort();
  };
});

/** @param {Expectation[]} list */
const keep = (list) => commit({ expect: list.length > 0 ? JSON.stringify(list) : "" });

/** Adds those that are not in the list yet, and returns how many that was. @param {Expectation[]} wanted @param {number} [at] */
export function insert(wanted, at = expectations.peek().length) {
  const list = expectations.peek();
  const fresh = new Map(wanted.map((each) => [keyOf(each), each]));
  for (const each of list) fresh.delete(keyOf(each));
  if (fresh.size > 0) keep([...list.slice(0, at), ...fresh.values(), ...list.slice(at)]);
  return fresh.size;
}

/** @param {number} at */
export const remove = (at) => keep(expectations.peek().filter((_, i) => i !== at));

/**
 * Adds what was typed, and resolves to the expectations that it stands for and how many of them are new.
 * @param {{agent: string, allow: boolean, kind: string, value: string, except?: string}} typed
 */
export async function add(typed) {
  const jump = jumps.peek();
  const wanted = await call("expect", { ...typed, dialect: store.dialect.peek() });
  if (jump !== jumps.peek()) throw new Error("the file was replaced meanwhile, so nothing was added");
  return { wanted, added: insert(wanted) };
}
