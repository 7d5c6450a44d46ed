// node compile.mjs FOLDER: puts bytecode beside each Python file in FOLDER/source/*, with the Pyodide in FOLDER/pyodide.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide", "pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/source", join(folder, "source"));
const compiled = pyodide.runPython(`
import compileall, pathlib, py_compile

timeless = py_compile.PycInvalidationMode.UNCHECKED_HASH
all(
    # The libraries' docstrings would be a tenth of the download. akq keeps its own, and so its assertions.
    compileall.compile_dir(
        part, stripdir=part, optimize=0 if part.name == "akq" else 2, legacy=True, quiet=1, invalidation_mode=timeless
    )
    for part in pathlib.Path("/source").iterdir()
)
`);
process.exit(compiled ? 0 : 1);
