// What waits on this phone: the server's clash screen, if there is one, and the list.
import { needsServer, offline, tell } from "../core/connection.js";
import { fill, make, one, table } from "../core/page.js";
import { changeWaiting } from "./changes.js";
import { asText, change, queued, waiting } from "./outbox.js";
import { held, refresh } from "./sender.js";
import { board, unheld } from "./state.js";
import { show, showBoard, view, words } from "./views.js";

const JUST_SAVED = 5000;
// A choice is for the screen that was read, not for one that came as the finger went down.
const TIME_TO_NOTICE = 700;
const review = one("#review");
let asked = { key: "", text: "", since: 0 };

const button = (text, onclick) =>
  make("button", { type: "button", className: "chip", onclick }, text);

/** @param {import("./outbox.js").Waiting} each */
const row = (each) => {
  const text = each.dropped ? fill(words.dropped, { what: each.text }) : each.text;
  const controls = each.dropped
    ? [each.playing && button(words.redo, () => change(each, "correct", each.fields))]
    : [
        each.playing && button(words.change, () => changeWaiting(each)),
        button(words.drop, () => change(each, "drop")),
      ];
  const ways = make("div", { className: "row" }, ...controls.filter(Boolean));
  return make("li", {}, make(each.dropped ? "span" : "b", {}, text), ways);
};

const draw = () => {
  if (view() !== "review") return;
  if (!waiting().length) return showBoard();
  const rest = unheld();
  document.body.classList.toggle("clashing", Boolean(held()));
  one("ul", review).replaceChildren(...rest.map(row));
  one("ul", review).hidden = one("h2", review).hidden = !rest.length;
  one("[data-share]", review).dataset.share = asText();
};

export const openWaiting = () => {
  show("review", `${one("#board").dataset.address}#waiting`);
  draw();
  one(held() ? "#clash h1" : "#review h2")?.focus();
};

const notice = () => {
  const { key = "", at } = held() ?? {};
  const text = key && one("#clash").textContent;
  const isNew = key !== asked.key;
  if (text !== asked.text || isNew)
    asked = { key, text, since: view() === "review" && !isNew ? Date.now() : 0 };
  // Whoever has only just pressed Save is still looking, and is shown the trouble at once.
  if (key && isNew && view() === "board" && Date.now() - at * 1000 < JUST_SAVED) openWaiting();
  else draw();
};

/** What is typed is the table's link, or only the address that the server prints. */
const carry = () => {
  const field = one("#new-address");
  const typed = field.value.trim();
  try {
    const link = new URL(/^https?:\/\//i.test(typed) ? typed : `${location.protocol}//${typed}`);
    if (!link.pathname.startsWith("/j/")) link.pathname = board.state.link;
    link.hash = `carry=${encodeURIComponent(JSON.stringify({ table, text: asText(), queued: queued() }))}`;
    // In a new tab, as this page cannot be opened again if that address is wrong.
    open(link);
  } catch {
    tell(field.dataset.wrong);
  }
};

if (review) {
  document.addEventListener("outbox", notice);
  document.addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest(
      "#waiting a, #review [data-leave], #clash button",
    );
    if (!control) return;
    event.preventDefault();
    if (control.matches("a")) return openWaiting();
    if (control.matches("[data-leave]")) return showBoard();
    if (control.matches("[data-change]")) return changeWaiting(held());
    if (control.matches("[data-mix]"))
      return change(held(), "correct", { ...held().fields, mixed: "y" });
    if (offline) return needsServer();
    const { form, value: way } = /** @type {HTMLButtonElement} */ (control);
    if (Date.now() - asked.since > TIME_TO_NOTICE)
      refresh({ of: form.of.value, base: form.base.value, way });
  });
  one("#carry form").addEventListener("submit", (event) => {
    event.preventDefault();
    carry();
  });
}
