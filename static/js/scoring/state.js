// The newest board that the server has sent, and what it told the scripts (board_state.py).
import { make, one, table } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { waiting } from "./outbox.js";
import { held, refresh } from "./sender.js";
import { standingAfter } from "./standings.js";

const region = one("#board");
// Only the newest game's is kept.
const KEPT = !region.dataset.address.includes("?") && `board:${table}`;
const { lang: language } = document.documentElement;

/** @param {string} html */
const read = (html) => {
  const { content } = make("template", { innerHTML: html });
  return { content, state: JSON.parse(one("#state", content).dataset.state) };
};

export let board = read(region.innerHTML);
const { page } = board.state;

/** What waits, less the command that the server has held. */
export const unheld = () => waiting().filter(({ key }) => key !== held()?.key);

/** What was entered before a clash came to light may be on this board already. */
export const standing = () => {
  const counted = held()
    ? unheld().filter(({ base }) => `${base}.`.startsWith(`${board.state.base}.`))
    : unheld();
  return standingAfter(board.state, counted);
};

/** This phone's role has changed, or the app has. */
export const isPageOutdated = () => board.state.page !== page;

/** A page from a cache, or in a tab left behind, can be older than a board that has come since. */
export const adoptKept = () => {
  const sent = KEPT && recall(KEPT)?.language === language && read(recall(KEPT).html);
  if (sent?.state?.page !== page) return;
  const [theirs, ours] = [sent, board].map(({ state }) => state.base.split("."));
  if ((theirs.map((part, at) => part - ours[at]).find(Boolean) ?? 0) <= 0) return;
  board = sent;
  document.dispatchEvent(new CustomEvent("state", { detail: { isKept: true } }));
  // It is the kept one that is wrong if a backup has been restored.
  refresh();
};

document.addEventListener("answered", (/** @type {any} */ { detail }) => {
  board = read(region.innerHTML);
  // Before the outbox forgets, so that no tab and no reload shows the old board without its rounds.
  if (KEPT) keep(KEPT, { html: region.innerHTML, language });
  document.body.dataset.token = board.state.token;
  document.dispatchEvent(new CustomEvent("state", { detail }));
});
addEventListener("storage", ({ key }) => key === KEPT && adoptKept());

/** @param {number} edition */
export const keysOf = (edition) => one(`[data-edition="${edition}"]`, board.content);
