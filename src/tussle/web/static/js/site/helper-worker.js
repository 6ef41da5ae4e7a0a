// A worker for long sums. It is sent Python's files, and then one pickled job at a time.

import { startPython } from "./python.js";

let starting;

self.onmessage = async ({ data: { files, job } }) => {
  if (files) {
    starting = startPython(files);
    return;
  }
  try {
    const python = await starting;
    const report = (soFar) => postMessage({ soFar: soFar.toJs() });
    const result = python.pyimport("tussle.web.site.jobs").run(job, report);
    postMessage({ result: result.toJs() });
    result.destroy();
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
