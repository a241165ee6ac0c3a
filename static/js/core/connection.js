// Whether the server is in reach, and when the table has changed. The stream carries only a stamp.
// The document gets "table-changed" and "connection" events, and each [data-live] the former too.
import { all, home, isServerless, one, table } from "./page.js";

// The server sends the stamp at least every 10 s, so a longer silence is a dead connection.
const SILENCE = 25000;
const RETRY = 2000;
const PATIENCE = 8000;

export let offline = false;
let shown = document.body.dataset.stamp;
let stream;
let timer;
let telling;

/** Says something at the top of the page; with no text, or after a time, takes it away. */
export const tell = (text = "", lasting = 8000) => {
  clearTimeout(telling);
  if (text) telling = setTimeout(tell, lasting);
  Object.assign(one("#told"), { textContent: text, hidden: !text });
  if (text) one("#told").scrollIntoView({ block: "nearest" });
};

export const needsServer = () => tell(one("#notices").dataset.needsServer);

const setOffline = (isOffline) => {
  if (offline === isOffline) return;
  offline = isOffline;
  one("#offline").hidden = !offline;
  if (!offline) tell();
  document.dispatchEvent(new Event("connection"));
};

const disconnect = () => {
  stream?.close();
  clearTimeout(timer);
};

const lost = () => {
  disconnect();
  // Whatever was being fetched may have been missed.
  shown = null;
  setOffline(true);
  timer = setTimeout(connect, RETRY);
};

const receive = ({ data: stamp }) => {
  setOffline(false);
  if (stamp === shown) return;
  shown = stamp;
  for (const each of [document, ...all("[data-live]")]) {
    each.dispatchEvent(new CustomEvent("table-changed", { detail: { stamp } }));
  }
};

const connect = () => {
  disconnect();
  // A browser allows six connections to a host, so a hidden tab gives its one back.
  if (document.hidden) return;
  if (!table || isServerless)
    return offline && request(`${home}health`).then((up) => up && setOffline(false));
  stream = new EventSource(`${table}/stream`);
  stream.onmessage = (message) => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
    receive(message);
  };
  stream.onerror = async ({ target }) => {
    const refused = target.readyState === EventSource.CLOSED;
    target.close();
    const answer = refused && (await request(target.url, { method: "HEAD" }));
    // A phone that was removed while it was away finds out here.
    if (answer?.status === 404) location.reload();
    else if (target === stream) lost();
  };
  stream.addEventListener("removed", () => location.reload());
  timer = setTimeout(lost, PATIENCE);
};

/**
 * The server's whole answer, or null once the page knows that it is out of reach.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<{ok: boolean, status: number, headers: Headers, text: string} | null>}
 */
export const request = async (url, options, patience = PATIENCE) => {
  try {
    const answer = await fetch(url, { ...options, signal: AbortSignal.timeout(patience) });
    const { ok, status, headers } = answer;
    // A proxy answers so for a server that is down.
    const isDown = status === 502 || status === 504;
    const text = await answer.text();
    // A browser takes an answer that was cut off in its headers for an empty one.
    const isWhole = text || headers.has("Location") || options?.method === "HEAD";
    if (isWhole && !isDown) return { ok, status, headers, text };
  } catch {}
  lost();
  return null;
};

/**
 * The same through htmx, which swaps the answer in if that is wanted.
 * @type {(method: string, url: string, options: any, isWanted?: (status: number) => boolean) =>
 *   Promise<{status: number, text: string} | null>}
 */
export const exchange = async (method, url, options, isWanted = (status) => status === 200) => {
  let answer = null;
  const check = (event) => {
    const { response, text, hx } = event.detail.ctx;
    const isWhole = (text || hx.redirect) && ![502, 504].includes(response.status);
    if (isWhole) answer = { status: response.status, text };
    else lost();
    if (!isWhole || !isWanted(response.status)) event.preventDefault();
  };
  options.source.addEventListener("htmx:after:request", check);
  await /** @type {any} */ (window).htmx.ajax(method, url, options);
  options.source.removeEventListener("htmx:after:request", check);
  return answer;
};

document.addEventListener("htmx:error", lost);
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
if (isServerless) {
  // Whichever tab has changed the table says so here.
  if (table) new BroadcastChannel(table).onmessage = receive;
} else {
  addEventListener("offline", lost);
  if (navigator.onLine === false) setOffline(true);
}
connect();
