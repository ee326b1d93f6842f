// Runs the Python package off the page's thread. Each message is one call of `respond`, in JSON both ways.
const runtime = new URL("runtime/", import.meta.url);

async function fetched(name) {
  const response = await fetch(new URL(name, runtime), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  return response.arrayBuffer();
}

async function python() {
  // Pyodide may wait for ever when one of its own files is missing or broken, so they are tried here first.
  const [wasm] = await Promise.all(["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"].map(fetched));
  if (!WebAssembly.validate(wasm)) throw new Error("pyodide.asm.wasm: it is damaged, or this browser is too old");
  postMessage({ progress: "Starting Python…" });
  const { loadPyodide } = await import(new URL("pyodide.mjs", runtime));
  return loadPyodide({ indexURL: runtime.href, env: { PYTHONDONTWRITEBYTECODE: "1" } });
}

async function start() {
  const [pyodide, ...archives] = await Promise.all([python(), fetched("libraries.zip"), fetched("package.zip")]);
  postMessage({ progress: "Reading the rule book…" });
  for (const archive of archives) pyodide.unpackArchive(archive, "zip");
  return pyodide.pyimport("ligretto_spec.tools.playground").Playground();
}

const ready = start();

onmessage = async ({ data }) => {
  try {
    postMessage({ reply: (await ready).respond(data) });
  } catch (error) {
    postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
