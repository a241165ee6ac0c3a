// Runs Python in Pyodide for the builder: compile.mjs PYODIDE STATEMENTS [PLACE FOLDER]...
import { pathToFileURL } from "node:url";

const [home, statements, ...mounts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`).href);
const pyodide = await loadPyodide({
  // Tracebacks then name lines but not columns, and the download is a tenth smaller.
  env: { PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
});
while (mounts.length) pyodide.mountNodeFS(...mounts.splice(0, 2));
try {
  pyodide.runPython("import sys; sys.path += ['/app', '/libraries', '/inside']");
  pyodide.runPython(statements);
} catch (error) {
  // Node would print all of Pyodide's one line of source.
  console.error(error.message);
  process.exit(1);
}
