// Keeps the pages of the table last visited, and shows them when the server cannot be reached.
// They are in one cache, named after all that they depend on. See offline.py.
const worker = /** @type {any} */ (self);
const TABLE = /^\/t\/\w+/;
const INDEX = "/kept/index";
const PATIENCE = 5000;
// Once the server has failed to answer, it is not waited for on every page.
const SHORT_PATIENCE = 700;
let patience = PATIENCE;
let keeping = Promise.resolve();

const kept = (address) => caches.match(address, { ignoreVary: true });
const index = async () => (await kept(INDEX))?.json();

const forgetAllBut = async (name) => {
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
};

/** A page, with the static files that it names. @type {(cache: Cache, address: string) => Promise<void>} */
const keepPage = async (cache, address) => {
  const response = await fetch(address, { headers: { Accept: "text/html" } });
  if (!response.ok || response.redirected) return;
  for (const file of new Set((await response.clone().text()).match(/\/static\/v[^"]+/g))) {
    if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
  }
  await cache.put(address, response);
};

/** With no table, that of the last visit is brought up to date. @param {string} asked */
const keepPages = async (asked) => {
  const table = asked || (await index())?.table || "";
  const answer = await fetch(`${table}/offline.json`);
  if (answer.status === 404 && table === (await index())?.table) await forgetAllBut();
  if (!answer.ok) return;
  const { edition, pages, files } = await answer.json();
  const cache = await caches.open(edition);
  await keepPage(cache, table || "/");
  await cache.put(INDEX, new Response(JSON.stringify({ table })));
  // A verdict under the old rules would be wrong, so those go before the new ones have come.
  await forgetAllBut(edition);
  for (const page of [...pages, ...files]) {
    if (!(await cache.match(page, { ignoreVary: true }))) await keepPage(cache, page);
  }
};

/** @param {URL} url */
const standIn = async ({ pathname, search, origin }) => {
  const { table = "" } = (await index()) ?? {};
  const asked = pathname.match(TABLE)?.[0] ?? "";
  const rest = pathname.slice(asked.length);
  const leadTo = (address) => Response.redirect(origin + address);
  // Another table's pages must never stand in for the one that was asked for.
  if (asked && asked !== table) return kept("/offline");
  if (rest === "/" && table) return leadTo(table);
  if (asked && (rest === "" || rest === "/score") && !search.includes("game=")) return kept(table);
  const exact = await kept(pathname + search);
  if (exact) return exact;
  const [, place, topic = ""] = rest.match(/^\/(rules|ask)(?:\/([\w-]+))?$/) ?? [];
  const rulebook = place && (await kept(`${table}/rules/all`));
  // Rules in the address are not those that the kept rulebook follows.
  if (!rulebook || search.replace(/[?&]q=[^&]*/, "")) return kept("/offline");
  if (pathname === `${table}/rules/all`) return rulebook;
  return leadTo(`${table}/rules/all${search}${topic && topic !== "all" ? `#${topic}` : ""}`);
};

/** @param {Request} request */
const openPage = async (request) => {
  const asked = fetch(request);
  const heard = ({ status }) => {
    if (status < 502) patience = PATIENCE;
  };
  asked.then(heard, () => {});
  const late = new Promise((resolve) => setTimeout(resolve, patience));
  const response = await Promise.race([asked, late]).catch(() => null);
  // A proxy answers so for a server that is down.
  if (response && response.status !== 502 && response.status !== 504) return response;
  patience = SHORT_PATIENCE;
  const page = await standIn(new URL(request.url));
  // With nothing better to show, a slow server is still waited for.
  const isSlow = response === undefined && page?.url.endsWith("/offline");
  return isSlow ? asked.catch(() => page) : (page ?? asked);
};

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const { table = "" } = event.data;
  keeping = keeping.then(() => keepPages(table.match(TABLE)?.[0])).catch(() => {});
  event.waitUntil(keeping);
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const { pathname } = new URL(request.url);
  if (request.headers.has("X-Is-Kept")) {
    const status = (page) => (page && !page.url.endsWith("/offline") ? 204 : 404);
    const answer = (page) => new Response(null, { status: status(page) });
    event.respondWith(standIn(new URL(request.url)).then(answer));
  } else if (pathname.startsWith("/static/")) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  } else if (request.mode === "navigate" && !/\.(json|csv)$/.test(pathname)) {
    event.respondWith(openPage(request));
  }
});
