// The scoreboard's page shows one of three views, and goes between them with no request.
import { one } from "../core/page.js";

/** The sentences of _words.html. */
export const words = one("#words").dataset;

export const view = () => document.body.dataset.view ?? "board";

/** Back leads from any other view to the board. @type {(name: string, address?: string) => void} */
export const show = (name, address) => {
  // A page that was opened on this view takes no step, or Back would only open the view again.
  const { pathname, hash } = new URL(address ?? "", location.href);
  const isThere =
    pathname + hash === location.pathname + location.hash &&
    address !== one("#board").dataset.address;
  if (address && !isThere)
    history[history.state?.ours ? "replaceState" : "pushState"]({ ours: 1 }, "", address);
  document.body.dataset.view = name;
  scrollTo(0, 0);
  document.dispatchEvent(new Event("view"));
};

export const showBoard = () => {
  history.replaceState(history.state, "", one("#board").dataset.address);
  show("board");
};
