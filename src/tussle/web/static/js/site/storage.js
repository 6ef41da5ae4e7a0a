// Keeps Python's data folder in IndexedDB, in blocks, so that a step writes only what it changed.
//
// Each tab works on a copy. A write is one transaction, which goes through only if the stored
// version is still the one that the copy was made of. So tabs need no lock, and none can hold up
// or overwrite another.

const BLOCK = 32_768;
// `files` has, for each file, its size and the version that last wrote each of its blocks.
const NOTHING = { version: "", files: {} };

export class Storage {
  /** Whether the browser let the database be read, when it was last tried. */
  readable = true;
  #name;
  #FS;
  #folder;
  #database = null;
  #state = NOTHING;
  #stored = new Map(); // the bytes of each file of `#state`

  constructor(name, FS, folder) {
    this.#name = name;
    this.#FS = FS;
    this.#folder = folder;
    FS.mkdirTree(folder);
  }

  get empty() {
    return !this.#stored.size;
  }

  /** Brings in what other tabs have stored. True if there was anything. */
  async catchUp() {
    try {
      // A browser may drop the connection of a tab that has slept.
      const changed = await this.#read().catch(() => this.#read());
      this.readable = true;
      return changed;
    } catch {
      this.readable = false;
      return false;
    }
  }

  /** "stored"; or else "behind", "full" or "refused", and the folder is as it was before. */
  async store() {
    const written = this.#written();
    if (!written.size) return "stored";
    const version = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const state = { version, files: { ...this.#state.files } };
    let outcome = "stored";
    try {
      await this.#transact("readwrite", async (store) => {
        const found = (await resultOf(store.get("state"))) ?? NOTHING;
        if (found.version !== this.#state.version) outcome = "behind";
        else this.#write(store, written, state);
      });
    } catch (error) {
      outcome = error?.name === "QuotaExceededError" ? "full" : "refused";
    }
    if (outcome === "stored") {
      this.#state = state;
      for (const [name, bytes] of written) this.#stored.set(name, bytes);
    }
    for (const name of written.keys()) {
      if (outcome === "stored") this.#markStored(name);
      else this.#restore(name);
    }
    return outcome;
  }

  async #read() {
    let state;
    const files = new Map();
    await this.#transact("readonly", async (store) => {
      state = (await resultOf(store.get("state"))) ?? NOTHING;
      if (state.version === this.#state.version) return;
      for (const [name, { size, blocks }] of Object.entries(state.files)) {
        const bytes = new Uint8Array(size);
        bytes.set(this.#stored.get(name)?.subarray(0, size) ?? []);
        const known = this.#state.files[name]?.blocks ?? [];
        const read = async (version, index) => {
          if (version === known[index]) return;
          bytes.set(await resultOf(store.get([name, index])), index * BLOCK);
        };
        await Promise.all(blocks.map(read));
        files.set(name, bytes);
      }
    });
    if (state.version === this.#state.version) return false;
    const names = new Set([...this.#stored.keys(), ...files.keys()]);
    this.#state = state;
    this.#stored = files;
    for (const name of names) this.#restore(name);
    return true;
  }

  #write(store, written, state) {
    for (const [name, bytes] of written) {
      const old = this.#stored.get(name) ?? new Uint8Array();
      const blocks = [];
      for (let at = 0; at < bytes.length; at += BLOCK) {
        const block = bytes.subarray(at, at + BLOCK);
        const same = isSame(block, old.subarray(at, at + BLOCK));
        if (!same) store.put(block.slice(), [name, blocks.length]);
        blocks.push(same ? state.files[name].blocks[blocks.length] : state.version);
      }
      store.delete(IDBKeyRange.bound([name, blocks.length], [name, Infinity]));
      state.files[name] = { size: bytes.length, blocks };
    }
    store.put(state, "state");
  }

  /** The files that have changed. One that is as it was stored has the time 0. */
  #written() {
    const FS = this.#FS;
    const isWritten = (name) => name[0] !== "." && Number(FS.stat(this.#path(name)).mtime) !== 0;
    const names = FS.readdir(this.#folder).filter(isWritten);
    return new Map(names.map((name) => [name, FS.readFile(this.#path(name))]));
  }

  #markStored(name) {
    this.#FS.utime(this.#path(name), 0, 0);
  }

  #restore(name) {
    if (!this.#stored.has(name)) return this.#FS.unlink(this.#path(name));
    this.#FS.writeFile(this.#path(name), this.#stored.get(name));
    this.#markStored(name);
  }

  #path(name) {
    return `${this.#folder}/${name}`;
  }

  /** Resolves once the browser has it on the disk. If `work` throws, nothing is written. */
  async #transact(mode, work) {
    let transaction;
    try {
      this.#database ??= await open(this.#name);
      transaction = this.#database.transaction("data", mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const abort = (error) => {
        transaction.abort();
        throw error;
      };
      await Promise.all([ended, work(transaction.objectStore("data")).catch(abort)]);
    } catch (error) {
      this.#database?.close();
      this.#database = null;
      throw transaction?.error ?? error;
    }
  }
}

async function open(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("data");
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Four bytes at a time: a database is a whole number of pages. */
function isSame(one, other) {
  if (one.length !== other.length || one.length % 4) return false;
  const words = (bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const [these, those] = [words(one), words(other)];
  for (let at = 0; at < these.length; at++) if (these[at] !== those[at]) return false;
  return true;
}
