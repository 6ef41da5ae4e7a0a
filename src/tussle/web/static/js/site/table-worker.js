// The worker that is the site's server: it loads Python, and answers the page's requests.

import { Helpers } from "./helpers.js";
import { DATA_FOLDER, startPython } from "./python.js";
import { Storage } from "./storage.js";

const REPORTED_BYTES = 200_000;

const unbegun = new Set(); // the numbers of the requests that Python does not have yet
let starting;
let storage;

/** `sizes` has Python's files by their paths. Gives a map of blobs, by the files' bare names. */
async function download(sizes, root) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const fetched = async ([path, size]) => {
    const response = await fetch(new URL(path, root));
    const counter = new TransformStream({
      transform(chunk, output) {
        const before = Math.floor(done / REPORTED_BYTES);
        done += chunk.length;
        if (done / REPORTED_BYTES >= before + 1) postMessage({ stage: "fetching", done, total });
        output.enqueue(chunk);
      },
    });
    const blob = await new Response(response.body.pipeThrough(counter)).blob();
    if (!response.ok || blob.size !== size) throw new Error(`${path}: ${response.status}`);
    return [path.match(/([^/]+)\.bin$/)[1], blob];
  };
  return new Map(await Promise.all(Object.entries(sizes).map(fetched)));
}

async function start({ build, root }) {
  let stage = "fetching";
  const reach = (next) => {
    stage = next;
    postMessage({ stage });
  };
  try {
    const files = await download(build.sizes, root);
    reach("python");
    const python = await startPython(files);
    reach("rules");
    storage = new Storage(`tussle ${new URL(root).pathname}`, python.FS, DATA_FOLDER);
    const helpers = new Helpers(files);
    const { Site } = python.pyimport("tussle.web.site.answering");
    const site = Site(storage, (job) => helpers.start(job.toJs()));
    await storage.catchUp();
    postMessage({ stage: "ready", readable: storage.readable });
    return site;
  } catch (error) {
    postMessage({ failed: stage, reason: String(error) });
    return new Promise(() => {});
  }
}

async function answer({ number, method, address, body }) {
  unbegun.add(number);
  const bytes = await new Response(body).arrayBuffer().catch(() => null);
  const site = await starting;
  if (!unbegun.delete(number)) return;
  if (!bytes) return postMessage({ number, unreadable: true });
  const result = await site.ask(number, method, address, bytes);
  if (!result) return;
  const answered = result.toJs();
  result.destroy();
  postMessage({ number, answered, hasData: !storage.empty }, [answered[2].buffer]);
}

async function cancel(number) {
  if (!unbegun.delete(number)) (await starting).cancel(number);
}

self.onmessage = async ({ data }) => {
  try {
    if (data.build) starting = start(data);
    else if (data.warmUp) (await starting).warm_up();
    else if (data.cancel) await cancel(data.cancel);
    else await answer(data);
  } catch (error) {
    postMessage({ failed: "running", reason: String(error) });
  }
};
