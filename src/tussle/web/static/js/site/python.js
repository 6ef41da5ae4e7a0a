// Starts a Python with Tussle in it, in the worker that calls.

const PACKAGES = "/lib/python/packages";
const LATER = "later-";
export const DATA_FOLDER = "/data";

/** `files` is a map of the build's gzipped files, which need nothing of the host that serves them. */
export async function startPython(files) {
  const opened = (name, type = "") =>
    new Response(files.get(name).stream().pipeThrough(new DecompressionStream("gzip")), {
      headers: { "Content-Type": type },
    });
  const script = async (name) =>
    import(URL.createObjectURL(await opened(name, "text/javascript").blob()));
  const bundles = Promise.all(["once", "tussle"].map((name) => opened(name).arrayBuffer()));
  // Pyodide has no other way to be handed these two.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm") ? opened("wasm", "application/wasm") : opened("stdlib");
  const [loader, module] = await Promise.all(["loader", "module"].map(script));
  const python = await Promise.race([
    loader.loadPyodide({
      indexURL: import.meta.url,
      createPyodideModule: module.default,
      lockFileContents: await opened("lock").text(),
      env: { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1", TUSSLE_HOME: DATA_FOLDER },
    }),
    failureToCompile(),
  ]);
  for (const bundle of await bundles) unpack(python.FS, new Uint8Array(bundle));
  const packed = new Map();
  for (const [name, blob] of files) {
    if (name.startsWith(LATER)) packed.set(name.slice(LATER.length), await blob.arrayBuffer());
  }
  python.pyimport("importlib").invalidate_caches();
  python
    .pyimport("tussle.web.site.libraries")
    .unpack_on_import(packed, (bundle) => unpack(python.FS, bundle.toJs()));
  return python;
}

/** Pyodide only logs that a browser is too old for it, and then waits for ever. */
function failureToCompile() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_resolve, reject) => {
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
  });
}

/** A bundle is a line of JSON with each file's size by its path, and then the files. */
function unpack(FS, bundle) {
  let at = bundle.indexOf(10) + 1;
  let folder;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const path = `${PACKAGES}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== folder) FS.mkdirTree(parent);
    folder = parent;
    FS.writeFile(path, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}
