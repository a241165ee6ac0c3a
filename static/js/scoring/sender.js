// Sends the outbox from any page of the table, and keeps a scoreboard up to date. One request is
// on its way at a time, so no answer can overtake another.
import { exchange, offline, request } from "../core/connection.js";
import { fill, one, table } from "../core/page.js";
import { isForgetful, recall } from "../core/storage.js";
import { forget, queued, waiting } from "./outbox.js";
import "./way-back.js";

// A save that goes through sooner needs no word. A command's time is cut to whole seconds.
const SLOW = 2500;
// In bytes of JSON, which a form's encoding can treble.
const MOST_AT_ONCE = 15000;
const [board, notice, source] = ["#board", "#waiting", "#notices"].map((id) => one(id));

let isBusy = false;
// The commands that the server last held, which need sending again only with news or a choice.
let heldBack = "";
// The stamp that the table has announced since the last request, and that of the last board.
let announced;
let shown;
let choice;
let trouble = "";
let timer;

/** The command that needs a person, if it still waits. */
export const held = () =>
  waiting().find(({ key, dropped }) => key === one("#clash")?.dataset.held && !dropped);

const hasWaited = () => offline || Date.now() - queued()[0]?.command.at * 1000 >= SLOW;

const show = () => {
  if (!notice) return;
  const count = waiting().filter(({ dropped }) => !dropped).length;
  const { kept, decide, forgetful } = notice.dataset;
  const sentence = held() ? decide : isForgetful() ? forgetful : kept;
  notice.hidden = !count || !(held() || trouble || hasWaited());
  one("span", notice).textContent = `${fill(sentence, { count })} ${trouble}`;
};

/** The oldest, each with the later ones that change it. */
const batch = () => {
  const all = notice ? queued().map(({ command }) => command) : [];
  const keys = new Set();
  let room = MOST_AT_ONCE;
  for (const command of all) {
    if (room > 0) keys.add(command.key);
    room -= JSON.stringify(command).length;
  }
  return all.filter(({ key, fields }) => keys.has(key) || keys.has(fields.of));
};

/** @param {import("./outbox.js").Command[]} commands */
const ask = (commands) => {
  const swapping = { source, target: board ?? source, swap: board ? "innerHTML settle:0" : "none" };
  const address = new URL(board?.dataset.address ?? table, location.href);
  // Under an address of its own, or it would take the page's place in the browser's cache.
  if (!commands.length) return exchange("GET", address.href, { ...swapping, values: { part: 1 } });
  const values = { commands: JSON.stringify(commands), csrf_token: document.body.dataset.token };
  Object.assign(values, board && { board: "y" }, hasWaited() && { waited: "y" }, choice);
  return exchange("POST", `${table}/submit${address.search}`, { ...swapping, values });
};

/** Takes in the server's answer. @param {import("./outbox.js").Command[]} commands */
const settle = (commands) => {
  const answer = commands.length ? one("#clash").dataset : { received: "[]" };
  const received = JSON.parse(answer.received);
  if (answer.held) heldBack = JSON.stringify(commands.filter(({ key }) => !received.includes(key)));
  shown = board && JSON.parse(one("#state").dataset.state).stamp;
  document.dispatchEvent(new CustomEvent("answered", { detail: { received } }));
  forget(received);
};

/** @param {{status: number, text: string}} answer */
const explain = async ({ status, text }) => {
  trouble = new DOMParser().parseFromString(text, "text/html").body.textContent;
  // A page from a cache may hold a token that has lapsed.
  const token = status === 400 && (await request(table))?.text.match(/data-token="([^"]+)"/)?.[1];
  if (token) document.body.dataset.token = token;
};

const sync = async () => {
  show();
  const [commands, isStale] = [batch(), choice || (announced && announced !== shown)];
  const isDue = commands.length
    ? isStale || JSON.stringify(commands) !== heldBack
    : isStale && board;
  if (isBusy || !isDue) return;
  const asked = ask(commands);
  [isBusy, heldBack, announced, choice] = [true, "", null, null];
  setTimeout(show, SLOW);
  const answer = await asked;
  trouble = "";
  if (answer?.status === 200) settle(commands);
  else if (answer) await explain(answer);
  isBusy = false;
  clearTimeout(timer);
  timer = setTimeout(sync, answer?.status === 200 ? 0 : SLOW);
  show();
};

/** Asks the server again, with the fields of the clash form if a person has chosen. */
export const refresh = (fields = {}) => {
  choice = { ...choice, ...fields };
  sync();
};

document.addEventListener("table-changed", (/** @type {any} */ { detail }) => {
  announced = detail.stamp;
  sync();
});
document.addEventListener("outbox", sync);
document.addEventListener("connection", () => (offline ? show() : sync()));
addEventListener("pageshow", sync);

if (notice && (location.hash.startsWith("#carry=") || recall(`carried:${table}`)))
  import("./carried.js");
