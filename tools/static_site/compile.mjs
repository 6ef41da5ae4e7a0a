// node compile.mjs PYODIDE FOLDER: puts bytecode in the place of every source file in FOLDER.
// Only Pyodide's own Python can write its bytecode.

import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // smaller
python.mountNodeFS("/folder", folder);
python.runPython(`
import py_compile, pathlib, warnings

warnings.simplefilter("ignore")
for source in list(pathlib.Path("/folder").rglob("*.py")):
    py_compile.compile(
        source,
        f"{source}c",
        "/".join(source.parts[3:]),
        doraise=True,
        # The others lose their docstrings and assertions.
        optimize=0 if source.parts[3] in ("tussle", "pyodide", "_pyodide") else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
