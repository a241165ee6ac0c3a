// Keeps one whole version of the site's files, and passes every other request on to a tab, whose
// Python answers it. It holds no state, so the browser may stop it whenever it likes.
// The builder puts VERSION and FILES in front: each file's name, with its hash, size and type.
const worker = /** @type {any} */ (self);
const SITE = worker.registration.scope;
const CACHE = `${SITE} ${VERSION}`;
const STALLED = 30000;
const STILL_THERE = 1000;

/** A file goes by its content, so one that a new version leaves alone is not fetched again. */
const sourceOf = (name) => `${SITE}parts/${FILES[name].hash}.bin`;

/** @type {(name: string, signal?: AbortSignal, count?: (bytes: number) => void) => Promise<Response>} */
const download = async (name, signal, count = () => {}) => {
  const answer = await fetch(sourceOf(name), { signal, cache: "no-store" });
  const [reader, chunks] = [answer.body.getReader(), []];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  const unpacked = new Response(await new Blob(chunks).arrayBuffer()).body.pipeThrough(
    new DecompressionStream("gzip"),
  );
  const content = await new Response(unpacked).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!hash.startsWith(FILES[name].hash)) throw new TypeError(`${name} is damaged.`);
  const headers = { "Content-Type": FILES[name].type };
  // These have the version in their address, so the next page may take them from memory.
  if (name.startsWith("static/")) headers["Cache-Control"] = "max-age=31536000, immutable";
  return new Response(content, { headers });
};

/** Fails unless it gets them all. What it did get is there for the next try. */
const keepFiles = async () => {
  const news = new BroadcastChannel(worker.location.href);
  const total = Object.values(FILES).reduce((sum, { size }) => sum + size, 0);
  const stop = new AbortController();
  let [done, timer] = [0, 0];
  const count = (bytes) => {
    done += bytes;
    news.postMessage({ share: done / total });
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALLED);
  };
  const keep = async (name) => {
    const [cache, source] = [await caches.open(CACHE), sourceOf(name)];
    const known = await caches.match(source);
    if (known) count(FILES[name].size);
    await cache.put(source, known ?? (await download(name, stop.signal, count)));
  };
  count(0);
  const outcomes = await Promise.allSettled(Object.keys(FILES).map(keep));
  clearTimeout(timer);
  const errors = outcomes.flatMap((each) => (each.status === "rejected" ? [each.reason] : []));
  if (!errors.length) return;
  const causes = { QuotaExceededError: "full", SecurityError: "refused" };
  news.postMessage({ cause: errors.map(({ name }) => causes[name]).find(Boolean) ?? "cutOff" });
  // The tab must hear why before it sees that it has failed.
  await new Promise((resolve) => setTimeout(resolve, 200));
  throw errors[0];
};

const forgetOtherVersions = async () => {
  // One of them may be a newer one, on its way.
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(`${SITE} `) && name !== CACHE) await caches.delete(name);
  }
};

/** @param {string} name */
const file = async (name) => {
  const kept = await caches.match(sourceOf(name), { cacheName: CACHE });
  // Another app of this site may have emptied every cache.
  if (!kept) {
    await (await caches.open(CACHE)).put(sourceOf(name), await download(name));
    return file(name);
  }
  return kept;
};

const shell = async () => {
  const page = await file("index.html");
  const html = (await page.text()).replace('<base href="./">', () => `<base href="${SITE}">`);
  return new Response(html, { headers: page.headers });
};

const tabs = async () =>
  (await worker.clients.matchAll({ includeUncontrolled: true })).filter(
    ({ url, frameType }) => url.startsWith(SITE) && frameType !== "nested",
  );

/** All tabs have the same data, and a frozen one does not speak. */
const firstToSpeak = async () =>
  Promise.any(
    (await tabs()).map(
      (tab) =>
        new Promise((resolve) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve({ tab, port: port1 });
          tab.postMessage("request", [port2]);
        }),
    ),
  );

/** @param {Request} request */
const passOn = async (request) => {
  const { method, url } = request;
  const body = await request.arrayBuffer();
  const { tab, port } = await firstToSpeak();
  let watch;
  const reply = await new Promise((resolve) => {
    port.onmessage = ({ data }) => resolve(data);
    port.postMessage({ method, url, headers: [...request.headers], body }, [body]);
    watch = setInterval(async () => (await worker.clients.get(tab.id)) || resolve(), STILL_THERE);
  });
  clearInterval(watch);
  port.close();
  if (!reply) return Response.error();
  const [status, headers, content] = reply;
  const location = new Headers(headers).get("Location");
  if (location) return Response.redirect(new URL(location, url), status);
  return new Response(content.length ? content : null, { status, headers });
};

const WISHES = {
  claim: () => worker.clients.claim(),
  // Only the tab that asks is open, and it has not started yet.
  "take-over": async () => {
    const isFreshStart = (await tabs()).length <= 1;
    if (isFreshStart) worker.skipWaiting();
    return isFreshStart;
  },
};

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOtherVersions()));
worker.addEventListener("message", (event) =>
  event.waitUntil(WISHES[event.data]().then((outcome) => event.ports[0].postMessage(outcome))),
);

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(SITE)) return;
  const name = request.url.slice(SITE.length).split(/[?#]/)[0];
  if (name !== "index.html" && Object.hasOwn(FILES, name)) event.respondWith(file(name));
  // So a form that another site posts here never reaches the app.
  else if (request.destination === "document") event.respondWith(shell());
  else event.respondWith(passOn(request));
});
