import { call, engineFailure, sentence } from "../engine.js";
import { pending } from "../state/analysis.js";
import { useEffect, useRef, useState } from "../third_party/bundle.js";

/** @import { Results } from "../calls.js" */

/** Panels wait this long after a keystroke, so that the file and the verdict come first. */
const PAUSE = 120;

/**
 * Keeps a panel's answer in step with its parameters. A call for earlier ones is abandoned.
 * @template {keyof Results} Name
 * @param {Name} name @param {Record<string, unknown>} params which are compared by identity
 * @param {{ask?: typeof call, pause?: number}} [options]
 * @returns {{result?: Results[Name], error?: string, busy: boolean}}
 */
export function useAnswer(name, params, { ask = call, pause = PAUSE } = {}) {
  const values = Object.values(params);
  const [answer, setAnswer] = useState(
    /** @type {{result?: Results[Name], error?: string, values?: unknown[]}} */ ({}),
  );
  const hasAsked = useRef(false);
  useEffect(() => {
    const stop = new AbortController();
    const run = () =>
      ask(name, params, stop.signal).then(
        (result) => stop.signal.aborted || setAnswer({ result, values }),
        (error) => stop.signal.aborted || setAnswer({ error: sentence(error), values }),
      );
    const timer = setTimeout(run, hasAsked.current ? pause : 0);
    hasAsked.current = true;
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, values);
  const busy = values.some((value, i) => value !== answer.values?.[i]);
  // An old answer may stand in for a moment, but not for as long as the engine is away.
  if (engineFailure.value && (busy || pending.value > 0))
    return { error: "Not checked, as the engine does not answer.", busy };
  return { ...answer, busy };
}
