// A part of a card that is filled by a request of its own, and holds up no other part.

import { ApiError, post } from "../api.js";

const KEPT = 20; // answers

/**
 * `ask(body, use)` calls `use` with {waiting}, and then with {answer} or {problem}. One request is
 * out at a time, and only the latest question follows it. A `long` one is called off instead.
 */
export function asker(path, signal, { long = false } = {}) {
  const answers = new Map();
  let wanted = null;
  let out = null;
  let sent = { key: null, calling: new AbortController() };
  if (long) signal.addEventListener("abort", () => sent.calling.abort());
  const send = async () => {
    while (wanted && !signal.aborted) {
      const { key, body } = wanted;
      sent = { key, calling: new AbortController() };
      const result = await post(path, body, sent.calling.signal).then(
        (answer) => ({ answer }),
        (error) => {
          if (!(error instanceof ApiError)) throw error;
          return { problem: error.problem };
        },
      );
      if (result.answer) answers.set(key, result);
      if (answers.size > KEPT) answers.delete(answers.keys().next().value);
      if (wanted?.key !== key || signal.aborted || sent.calling.signal.aborted) continue;
      const { use } = wanted;
      wanted = null;
      use(result);
    }
    out = null;
  };
  const ask = (body, use) => {
    const key = JSON.stringify(body);
    wanted = answers.has(key) || signal.aborted ? null : { key, body, use };
    use(answers.get(key) ?? { waiting: true });
    if (long && wanted && key !== sent.key) sent.calling.abort();
    if (wanted) out ??= send();
    return out;
  };
  return { ask, drop: () => (wanted = null) };
}
