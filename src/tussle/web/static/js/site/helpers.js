// The workers for long sums. A job takes an idle one, or else a new one.

const MOST_IDLE = 2; // each holds a Python in memory
const GRACE_MILLISECONDS = 3000; // about what it costs to start another

export class Helpers {
  #files;
  #idle = [];

  constructor(files) {
    this.#files = files;
  }

  /** Gives {result, soFar, stop, abandon}. One that is abandoned may still end by itself. */
  start(job) {
    const worker = this.#idle.shift() ?? this.#newWorker();
    let ended = false;
    const end = (sound) => {
      if (ended) return;
      ended = true;
      if (sound && this.#idle.length < MOST_IDLE) this.#idle.push(worker);
      else worker.terminate();
    };
    const running = { soFar: undefined, stop: () => end(false) };
    running.abandon = () => setTimeout(running.stop, GRACE_MILLISECONDS);
    running.result = new Promise((resolve, reject) => {
      const fail = (reason) => {
        end(false);
        reject(new Error(reason));
      };
      worker.onerror = (event) => {
        event.preventDefault(); // or it would reach the page as the table's own
        fail(event.message);
      };
      worker.onmessage = ({ data: { soFar, result, error } }) => {
        if (soFar) running.soFar = soFar;
        else if (error) fail(error);
        else {
          end(true);
          resolve(result);
        }
      };
    });
    worker.postMessage({ job });
    return running;
  }

  #newWorker() {
    const worker = new Worker(new URL("helper-worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ files: this.#files });
    return worker;
  }
}
