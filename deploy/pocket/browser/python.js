// The worker that runs the app. It answers one request at a time, and never before what the
// request changed is in the browser's storage. The other half is inside/bridge.py.
// @ts-expect-error The builder puts it there.
import { loadPyodide } from "../pyodide/pyodide.mjs";
import { load, save } from "./storage.js";

const SITE = new URL("..", import.meta.url).href;
const PACKS = ["libraries", "app", "weights"];

let pyodide;
let pocket;
/** Of the stored data that Python has open. @type {string | undefined} */
let revision;

/** Calls the bridge with plain values, and leaves no Python object behind. */
const call = (method, ...values) => {
  const given = pyodide.toPy([method, values]);
  const result = pocket(given);
  given.destroy();
  if (!(result instanceof pyodide.ffi.PyProxy)) return result;
  const plain = result.toJs({ create_pyproxies: false });
  result.destroy();
  return plain;
};

/** A pack is a line of JSON with names and sizes, then the contents. @param {Uint8Array} pack */
const unpack = (pack) => {
  let at = pack.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, pack.subarray(at, at + size), { canOwn: true });
    at += size;
  }
};

const catchUp = async (mustRead) => {
  const found = await load(revision).catch((error) => {
    // What is open can still be shown and exported, and `save` writes over nothing newer.
    if (mustRead) throw new Error(error.message, { cause: "refused" });
  });
  if (!found) return;
  const objection = call("open", found.pieces);
  if (objection) throw new Error(objection, { cause: "unusable" });
  revision = found.revision;
};

/** Each step tells the shell roughly what share of the time has passed. */
const start = async () => {
  postMessage({ started: 0.1 });
  const packs = PACKS.map(async (name) => (await fetch(`${SITE}${name}.pack`)).arrayBuffer());
  pyodide = await loadPyodide({ indexURL: `${SITE}pyodide/` });
  for (const pack of await Promise.all(packs)) unpack(new Uint8Array(pack));
  postMessage({ started: 0.5 });
  pyodide.runPython("import sys; sys.path += ['/app', '/libraries']");
  pocket = pyodide.pyimport("bridge").serve(SITE);
  postMessage({ started: 0.9 });
  await catchUp(true);
};

/** False if another tab has written first. */
const store = async () => {
  const changes = call("unsaved");
  if (!changes.length) return true;
  const saved = await save(revision, changes);
  if (!saved) return false;
  revision = saved;
  call("mark_saved");
  return true;
};

const answer = async ({ method, url, headers, body }) => {
  const request = [method, url, headers, new Uint8Array(body)];
  for (let isRepeat = false; ; isRepeat = true) {
    await catchUp(isRepeat);
    const [reply, isSave, news] = call("answer", ...request);
    try {
      if (!(await store())) continue;
    } catch (error) {
      if (!isSave) return reply;
      call("take_back");
      const cause = error.name === "QuotaExceededError" ? "full" : "read-only";
      return call("answer", ...request, cause)[0];
    }
    if (isSave) postMessage({ saved: true });
    if (news) {
      const screens = new BroadcastChannel(news[0]);
      screens.postMessage(news[1]);
      screens.close();
    }
    return reply;
  }
};

const report = ({ cause, message = "" }) =>
  postMessage({ problem: { cause, message: message.trim().split("\n").at(-1) } });

// Once in a long while WebKit's engine traps in a start that works the next time.
let turn = start().catch((error) =>
  error instanceof WebAssembly.RuntimeError ? start() : Promise.reject(error),
);
// After a failure nothing more is answered, and the shell offers a fresh start.
turn.catch(report);
/** @param {MessageEvent} message */
self.onmessage = ({ data: { request, prepare }, ports: [port] }) => {
  turn = turn.then(async () =>
    prepare ? call(prepare.method, prepare.language) : port.postMessage(await answer(request)),
  );
  turn.catch((error) => {
    report(error);
    port?.postMessage(null);
  });
};
