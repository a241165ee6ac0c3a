// The newest board that the server has sent, and what it told the scripts (board_state.py).
import { make, one } from "../core/page.js";
import { recall } from "../core/storage.js";
import { waiting } from "./outbox.js";
import { held, KEPT_BOARD, sync } from "./sender.js";
import { standingAfter } from "./standings.js";

const region = one("#board");

/** @param {string} html */
const read = (html) => {
  const { content } = make("template", { innerHTML: html });
  return { content, state: JSON.parse(one("#state", content).dataset.state) };
};

export let board = read(region.innerHTML);
const { page } = board.state;

export const standing = () =>
  standingAfter(
    board.state,
    waiting().filter(({ key }) => key !== held()?.key),
  );

/** This phone's role has changed, or the app has. */
export const isPageOutdated = () => board.state.page !== page;

/** A page from a cache, or in a tab left behind, can be older than a board that has come since. */
export const adoptKept = () => {
  const kept = !region.dataset.address.includes("?") && recall(KEPT_BOARD);
  const sent = kept?.language === document.documentElement.lang && read(kept.html);
  if (sent?.state?.page !== page) return;
  const [theirs, ours] = [sent, board].map(({ state }) => state.base.split("."));
  if ((theirs.map((part, at) => part - ours[at]).find(Boolean) ?? 0) <= 0) return;
  board = sent;
  document.dispatchEvent(new CustomEvent("state", { detail: { isKept: true } }));
  // It is the kept one that is wrong if a backup has been restored.
  sync();
};

document.addEventListener("answered", (/** @type {any} */ { detail }) => {
  board = read(region.innerHTML);
  document.body.dataset.token = board.state.token;
  document.dispatchEvent(new CustomEvent("state", { detail }));
});
addEventListener("storage", ({ key }) => key === KEPT_BOARD && adoptKept());

/** @param {number} edition */
export const keysOf = (edition) => one(`[data-edition="${edition}"]`, board.content);
