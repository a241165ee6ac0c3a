// Sends the outbox from any page of the table, and keeps a scoreboard up to date. One request is
// on its way at a time, so no answer can overtake another.
import { exchange, offline, request } from "../core/connection.js";
import { fill, one, table } from "../core/page.js";
import { isForgetful, keep, recall } from "../core/storage.js";
import { forget, queued, waiting } from "./outbox.js";
import "./way-back.js";

const RETRY = 3000;
// A save that goes through at once needs no word.
const SLOW = 1500;
// In bytes of JSON, which a form's encoding can treble.
const MOST_AT_ONCE = 15000;
const [board, notice, source] = ["#board", "#waiting", "#notices"].map((id) => one(id));
export const KEPT_BOARD = `board:${table}`;

let busy = "";
let isDue = false;
let choice;
let newestStamp;
let slow = queued().length > 0;
let trouble = "";
let timer;

/** The command that needs a person, if it still waits. */
export const held = () =>
  waiting().find(({ key, dropped }) => key === one("#clash")?.dataset.held && !dropped);

const show = () => {
  if (!notice) return;
  const count = waiting().filter(({ dropped }) => !dropped).length;
  const { kept, decide, forgetful } = notice.dataset;
  const sentence = held() ? decide : isForgetful() ? forgetful : kept;
  notice.hidden = !count || !(slow || offline);
  one("span", notice).textContent = `${fill(sentence, { count })} ${trouble}`;
};

/** The oldest, each with the later ones that change it. */
const batch = () => {
  const all = queued().map(({ command }) => command);
  let size = 0;
  const first = all.filter((command, at) => {
    size += JSON.stringify(command).length;
    return size < MOST_AT_ONCE || !at;
  });
  return all.filter((command) =>
    first.some(({ key }) => [command.key, command.fields.of].includes(key)),
  );
};

/** A page from a cache may hold a token that has lapsed. */
const renewToken = async () => {
  const token = (await request(table))?.text.match(/data-token="([^"]+)"/)?.[1];
  if (token) document.body.dataset.token = token;
};

/** @param {import("./outbox.js").Command[]} commands */
const ask = (commands) => {
  const swapping = { source, target: board ?? source, swap: board ? "innerHTML settle:0" : "none" };
  // Under an address of its own, or it would take the page's place in the browser's cache.
  if (!commands.length)
    return exchange("GET", board.dataset.address, { ...swapping, values: { part: 1 } });
  const hasWaited = slow || offline || Date.now() - commands[0].at * 1000 > RETRY;
  const values = { commands: JSON.stringify(commands), csrf_token: document.body.dataset.token };
  Object.assign(values, board && { board: "y" }, hasWaited && { waited: "y" }, choice);
  choice = null;
  const { search } = new URL(board?.dataset.address ?? table, location.href);
  return exchange("POST", `${table}/submit${search}`, { ...swapping, values });
};

export const sync = async () => {
  show();
  const commands = notice ? batch() : [];
  if (busy) {
    isDue = true;
    if (busy === "fetching" && commands.length) source.dispatchEvent(new Event("htmx:abort"));
    return;
  }
  if (!commands.length && !board) return;
  clearTimeout(timer);
  [busy, isDue] = [commands.length ? "sending" : "fetching", false];
  const late = setTimeout(() => {
    slow = queued().length > 0;
    show();
  }, SLOW);
  const answer = await ask(commands);
  clearTimeout(late);
  if (answer?.status === 400) await renewToken();
  busy = trouble = "";
  if (answer?.status !== 200) {
    slow = commands.length > 0;
    if (answer)
      trouble = new DOMParser().parseFromString(answer.text, "text/html").body.textContent;
    timer = setTimeout(() => queued().length && sync(), isDue && !commands.length ? 0 : RETRY);
    return show();
  }
  // Kept first, so that no tab and no reload shows the board from before these, less these.
  if (board && !board.dataset.address.includes("?"))
    keep(KEPT_BOARD, { html: board.innerHTML, language: document.documentElement.lang });
  const received = commands.length ? JSON.parse(one("#clash").dataset.received) : [];
  const { stamp = newestStamp } = board ? JSON.parse(one("#state").dataset.state) : {};
  busy = "drawing";
  document.dispatchEvent(new CustomEvent("answered", { detail: { received } }));
  forget(received);
  const isNew = ({ command }) => !commands.some(({ key }) => key === command.key);
  const hasMore = held() ? batch().some((command) => isNew({ command })) : queued().length > 0;
  [busy, slow] = ["", Boolean(held()) || (slow && hasMore)];
  show();
  if (hasMore || choice || isBehind(stamp)) sync();
};

/** A stamp is a run of the server and a count. @param {string} stamp */
const isBehind = (stamp) => {
  const [[run, count], [newestRun, newest]] = [stamp, newestStamp ?? stamp].map((each) =>
    `${each}`.split("."),
  );
  newestStamp = undefined;
  return run !== newestRun || +count < +newest;
};

/** @param {Record<string, string>} fields Those of the clash form. */
export const choose = (fields) => {
  choice = fields;
  sync();
};

const syncIfWaiting = () => (queued().length ? sync() : show());
document.addEventListener("table-changed", (/** @type {any} */ { detail }) => {
  const state = one("#state") && JSON.parse(one("#state").dataset.state);
  newestStamp = detail.stamp;
  if (busy || state?.stamp === newestStamp) return;
  newestStamp = undefined;
  sync();
});
document.addEventListener("outbox", () => busy === "drawing" || syncIfWaiting());
document.addEventListener("connection", () => (offline ? show() : syncIfWaiting()));
addEventListener("pageshow", syncIfWaiting);

if (notice && (location.hash.startsWith("#carry=") || recall(`carried:${table}`)))
  import("./carried.js");
