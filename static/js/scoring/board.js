// Draws the scoreboard: as the server sent it, or with what waits on this phone.
import { tell } from "../core/connection.js";
import { all, fill, one, table } from "../core/page.js";
import { recall, recallAll } from "../core/storage.js";
import { changeWaiting, correctRound } from "./changes.js";
import { listIn } from "./entry.js";
import { afterWaiting, change, enqueue } from "./outbox.js";
import { provisionalBoard } from "./provisional.js";
import { enterRound, saveInOneTap, tapPlace } from "./round.js";
import { held } from "./sender.js";
import { adoptKept, board, isPageOutdated, standing, unheld } from "./state.js";
import { show, view, words } from "./views.js";
import { openWaiting } from "./waiting.js";

const region = one("#board");
const PAUSE = 1000;
const SAME_WINNER = 6000;
const COUNT_UP = 500;
let isOwnShown = false;
let shownTotals = new Map();
let seen = board.state;
let pauses = [];

/** @type {(total: HTMLElement, from: number) => void} */
const countUp = (total, from) => {
  const to = +total.dataset.total;
  const began = performance.now();
  const step = () => {
    const share = Math.min((performance.now() - began) / COUNT_UP, 1);
    total.textContent = `${Math.round(from + (to - from) * share * (2 - share))}`;
    if (share < 1 && total.isConnected) requestAnimationFrame(step);
  };
  if (Math.abs(to - from) > 1 && matchMedia("(prefers-reduced-motion: no-preference)").matches)
    step();
};

/** @param {number} id */
const seatOf = (id) => standing().players.find((player) => player.id === id)?.seat;

// What another phone has just changed takes no tap for a moment, or an Undo on its way down would
// take back their round. Two people who tap the same winner are slower, so that tile waits longer.
const notePauses = () => {
  const { game, version, terms, last, players } = board.state;
  if (game === seen.game && version === seen.version) return;
  pauses = [[".last button", Date.now() + PAUSE]];
  const winner = players.find(({ seat }) => seat === last?.winner);
  if (!terms[0].cards && terms[0].scoring !== "places" && last?.id > seen.version)
    pauses.push([`[data-winner="${winner.id}"]`, Date.now() + SAME_WINNER]);
};

const draw = () => {
  if (view() !== "board") return;
  if (isPageOutdated()) return location.reload();
  const now = standing();
  const newest = unheld().at(-1);
  const isOwn = Boolean(
    one("#provisional") && (now.count?.order || (newest && (now.provisional || !held()))),
  );
  if (isOwn) {
    const news = all("#news", board.content).map((line) => line.cloneNode(true));
    region.replaceChildren(...news, provisionalBoard(now, newest));
  } else if (isOwnShown) region.replaceChildren(board.content.cloneNode(true));
  isOwnShown = isOwn;
  const before = shownTotals;
  shownTotals = new Map();
  for (const total of all(".total", region)) {
    const { id } = total.closest("li");
    shownTotals.set(id, +total.dataset.total);
    if (before.has(id)) countUp(total, before.get(id));
  }
  if (focused && document.activeElement === document.body)
    one(`#${focused} > *`, region)?.focus({ preventScroll: true });
  for (const [which, until] of pauses) {
    for (const button of until > Date.now() ? all(which, region) : []) {
      button.setAttribute("aria-disabled", "true");
      setTimeout(() => button.removeAttribute("aria-disabled"), until - Date.now());
    }
  }
  document.dispatchEvent(new Event("redrawn"));
};

let focused;
document.addEventListener("focusin", ({ target }) => {
  focused = /** @type {Element} */ (target).closest("#board li[id]")?.id;
});

/** @param {number} seat */
const wentOut = (seat) => {
  const { rules } = standing();
  if (rules.cards) enterRound(seat);
  else if (rules.scoring === "places") tapPlace(seat);
  else saveInOneTap({ winner: `${seat}` });
};

region.addEventListener("click", (event) => {
  const control = event.target.closest("[data-winner], [data-does]");
  const { winner, hand, does } = control?.dataset ?? {};
  if (event.target.closest("[aria-disabled]:not(.unreachable)")) {
    if (winner) tell(fill(words.alreadySaved, { what: board.state.last.text }), SAME_WINNER);
    return event.preventDefault();
  }
  if (!control) return;
  event.preventDefault();
  const { game, base, count } = standing();
  const newest = unheld().at(-1);
  if (does === "count")
    enterRound(+count.winner, { hand: hand && `${seatOf(+hand)}`, joins: true });
  else if (does === "again")
    enqueue({ kind: "rematch", base: afterWaiting(base) }, { game, text: words.dealtAgain });
  else if (does === "edit") changeWaiting(newest);
  else if (does === "redo") change(newest, "correct", newest.fields);
  else if (does !== "undo") wentOut(seatOf(+winner));
  else if (count?.order) tapPlace(+listIn(count.order).at(-1));
  else change(newest, "drop");
});

document.addEventListener("state", (/** @type {any} */ { detail: { received = [], isKept } }) => {
  if (!received.length) notePauses();
  seen = board.state;
  // The server's board is in place, unless it came from storage. `forget` draws what is left.
  isOwnShown = Boolean(isKept);
  if (isKept) draw();
});
for (const event of ["outbox", "view"]) document.addEventListener(event, () => draw());

const followAddress = () => {
  const { pathname, searchParams, hash } = new URL(location.href);
  const now = standing();
  const [tapped, hand] = [now.players[+searchParams.get("winner") - 1], +searchParams.get("hand")];
  if (hash === "#waiting" && one("#review")) openWaiting();
  else if (/\/rounds\/\d+$/.test(pathname) && one("#correction")) correctRound();
  else if (pathname.endsWith("/score") && now.open && now.rules.cards && one("#pad")) {
    enterRound(tapped?.seat ?? +now.count?.winner, { hand: hand && `${seatOf(hand)}` });
  } else show("board");
};
addEventListener("popstate", followAddress);

const older = ["outbox", "pad", "places", "correction"].some((name) => recall(`${name}:${table}`));
adoptKept();
if (
  one("#pad") &&
  (older || recall(`draft:${table}:false`) || recallAll(`waiting:${table}:`).length)
)
  await import("./legacy.js").catch(() => {});
followAddress();
