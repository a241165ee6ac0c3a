// Draws the scoreboard: as the server sent it, or with the rounds that wait on this phone.
import { offline, tell } from "../core/connection.js";
import { all, fill, one, table } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { outSoFar, tapOut } from "./places.js";
import { newestWaiting, provisionalBoard } from "./provisional.js";
import { enqueue, revise } from "./queue.js";
import { drop, openReview } from "./review.js";
import { enterRound, saveRound } from "./round.js";
import { board, catchUp, standing } from "./state.js";
import { show, view, words } from "./views.js";

const region = one("#board");
const PAUSE = 1000;
const SAME_WINNER = 6000;
const COUNT_UP = 500;
let drawn = board;

const totals = () => new Map(all(".total", region).map((each) => [each.closest("li").id, each]));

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

// A board that has just changed takes no one-tap change for a moment, or a double tap on Undo would
// act on a second round. Two people who tap the same winner are slower, and that tile waits longer.
const pause = () => {
  const { game, version, received, terms, last } = board.state;
  const seen = [`${game}.${version}`, JSON.stringify(received), last?.id ?? 0];
  let { was = seen, since = 0, waits = [] } = recall(`pause:${table}`) ?? {};
  if (was[0] !== seen[0]) {
    const isTheirs = was[1] === seen[1] && !terms[0].cards && seen[2] > was[2];
    since = Date.now();
    waits = [[".last button", PAUSE]];
    if (isTheirs) waits.push([`[data-winner="${last.winner}"]`, SAME_WINNER]);
  }
  keep(`pause:${table}`, { was: seen, since, waits });
  for (const [which, wait] of waits) {
    const left = Math.min(since - Date.now(), 0) + wait;
    for (const button of left > 0 ? all(which, region) : []) {
      button.setAttribute("aria-disabled", "true");
      setTimeout(() => button.removeAttribute("aria-disabled"), left);
    }
  }
};

const draw = () => {
  const now = standing();
  const order = outSoFar(now);
  const isOwn = one("#provisional") && (now.provisional || order.length || now.handed);
  const own = isOwn ? provisionalBoard(now, order) : null;
  if (view() !== "board" || (!own && drawn === board)) return;
  const before = totals();
  const focused =
    region.contains(document.activeElement) && document.activeElement.closest("li[id]");
  region.replaceChildren(own ?? board.content.cloneNode(true));
  drawn = own ? null : board;
  for (const [id, total] of totals())
    if (before.has(id)) countUp(total, +before.get(id).textContent);
  if (focused) one(`#${focused.id} > *`, region)?.focus({ preventScroll: true });
  pause();
  document.dispatchEvent(new Event("redrawn"));
};

/** @param {number} id */
const wentOut = (id) => {
  const now = standing();
  if (now.rules.cards) return enterRound(id);
  if (now.rules.scoring === "places") tapOut(id);
  else saveRound(now, { winner: id, side: "light", hands: {} });
};

const playAgain = () => {
  const { game, latest, again } = standing();
  enqueue({ game: game + 1, latest, slot: 0, again: again.players.map(({ name }) => name) });
};

region.addEventListener("click", (event) => {
  const paused = event.target.closest("[aria-disabled]");
  if (paused?.dataset.winner) {
    tell(fill(words.alreadySaved, { what: board.state.last.text }));
    setTimeout(tell, SAME_WINNER);
  }
  if (paused) return event.preventDefault();
  const control = event.target.closest("[data-winner], [data-does]");
  const { winner, hand, does } = control?.dataset ?? {};
  const newest = newestWaiting();
  // With the server in reach and nothing waiting, Play again is an ordinary form.
  if (!control || (does === "again" && control.form && !(offline && board.state.again))) return;
  event.preventDefault();
  if (does === "count") enterRound(+winner, { hand });
  else if (does === "again") playAgain();
  else if (does === "edit") enterRound(newest.entry.winner, { waiting: newest });
  else if (does === "undo") newest.entry ? drop(newest) : revise(newest, { dropped: true });
  else wentOut(+winner);
});

for (const event of ["state", "queue", "view"]) document.addEventListener(event, draw);
const followAddress = () => {
  const { pathname, searchParams, hash } = new URL(location.href);
  const now = standing();
  const seat = now.players[+searchParams.get("winner") - 1];
  if (hash === "#waiting") openReview();
  else if (pathname.endsWith("/score") && now.open && now.rules.cards && one("#pad")) {
    enterRound(seat?.id ?? now.count?.winner, { hand: searchParams.get("hand") });
  } else show("board");
};
addEventListener("popstate", followAddress);
catchUp();
followAddress();
pause();
