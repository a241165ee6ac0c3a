// htmx answers while the question is typed. An answer is only ever on screen under its own question.
import { offline } from "../core/connection.js";
import { one } from "../core/page.js";
import { isTooLong, query } from "./box.js";

const form = one("#ask");
const results = one("#results");
const unanswered = one("#unanswered");
const fire = (type) => form.dispatchEvent(new Event(type));

const settle = (failed) => {
  results.removeAttribute("aria-busy");
  unanswered.hidden = !failed;
  one("a", unanswered).search = query(form);
  if (failed || isTooLong(form)) results.replaceChildren();
  // Back and reload then return to this question.
  if (!isTooLong(form)) history.replaceState(null, "", `?${query(form)}`);
};

form.addEventListener("input", () => {
  fire("htmx:abort");
  results.setAttribute("aria-busy", "true");
});
// The keyboard would cover the answer.
form.addEventListener("submit", () => isTooLong(form) || form.elements.q.blur());
form.addEventListener("htmx:config:request", (event) => {
  if (!isTooLong(form)) return;
  event.preventDefault();
  settle(false);
});
form.addEventListener("htmx:after:request", ({ detail }) => settle(!detail.ctx.response.raw.ok));
form.addEventListener("htmx:error", () => settle(true));
document.addEventListener("connection", () => unanswered.hidden || fire("again"));
// Every link on the page carries the deck, so a new deck needs the whole page.
form.elements.deck?.addEventListener("change", () =>
  offline || isTooLong(form) ? fire("again") : form.submit(),
);
