// The findings and the summary. They need proofs, so they follow the file and the verdict.
import { call, engineFailure, sentence } from "../engine.js";
import { computed, effect, signal } from "../third_party/bundle.js";
import { analysis, pending } from "./analysis.js";
import { notify } from "./notice.js";
import { ids } from "./store.js";

/** @import { ReviewResult, SummarySentence } from "../calls.js" */
/** @import { Doc } from "../types.js" */

/** The latest findings, with the file that they are of. */
export const review = signal(/** @type {(ReviewResult & {asked: Doc}) | null} */ (null));
export const summary = signal(/** @type {{sentences: SummarySentence[], asked: Doc} | null} */ (null));

/** @param {{asked: Doc} | null} answer */
const isUpToDate = (answer) => answer?.asked.ids === ids.value && pending.value === 0;

/** Whether the findings are of the file as it is now. Nothing may be called sound unless they are. */
export const isReviewed = computed(() => isUpToDate(review.value));
export const isSummedUp = computed(() => isUpToDate(summary.value));

const analysed = computed(() => analysis.value?.asked.ids);

export function startReviewing() {
  effect(() => {
    const asked = analysis.peek()?.asked;
    if (analysed.value !== ids.value || !asked) return;
    const stop = new AbortController();
    // The timer lets the verdict be drawn first.
    const timer = setTimeout(async () => {
      try {
        review.value = { ...(await call("review", asked.text, stop.signal)), asked };
        summary.value = { sentences: await call("summary", asked.text, stop.signal), asked };
      } catch (error) {
        if (!stop.signal.aborted && !engineFailure.peek()) notify(sentence(error), "error");
      }
    });
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  });
}
