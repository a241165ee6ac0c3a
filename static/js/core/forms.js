// Keeps links and forms off the browser's error page. Nothing here waits for the network to return.
import { exchange, needsServer, offline } from "./connection.js";
import { all, isServerless, make, table, whenDrawn } from "./page.js";

// These are the scoreboard's own, or go to the outbox.
const WORKS_OFFLINE =
  "[data-winner], [data-does], [data-works-offline], [href*='#waiting'], [href^='#']";

/** Only a service worker can open a page with no server, and it knows which. */
const canOpen = async (link) =>
  !isServerless &&
  navigator.serviceWorker?.controller &&
  !link.hasAttribute("download") &&
  (await fetch(link.href, { headers: { "X-Is-Kept": "?" } }).catch(() => null))?.ok;

/** @type {(control: Element, isOut: boolean) => void} */
const mark = (control, isOut) => {
  if (control.classList.contains("unreachable") === isOut) return;
  control.classList.toggle("unreachable", isOut);
  if (isOut) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
};

const markWhatNeedsTheServer = () => {
  for (const control of all(offline ? "a[href], button:not([type=button])" : ".unreachable")) {
    const method = control.form?.getAttribute("method");
    if (!offline || control.matches(WORKS_OFFLINE) || method === "dialog") mark(control, false);
    else if (control.href) canOpen(control).then((can) => mark(control, offline && !can));
    else mark(control, method === "post" || !navigator.serviceWorker?.controller);
  }
};
whenDrawn(markWhatNeedsTheServer);
document.addEventListener("connection", markWhatNeedsTheServer);

document.addEventListener(
  "click",
  (event) => {
    if (!(/** @type {Element} */ (event.target).closest(".unreachable"))) return;
    event.preventDefault();
    event.stopPropagation();
    needsServer();
  },
  true,
);

let sending = false;

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (!offline && (!table || "plain" in form.dataset)) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  const address = form.getAttribute("action") ?? location.href;
  const whole = { source: form, event, swap: "none", headers: { "X-Whole-Form": "y" } };
  const answer = !offline && (await exchange("POST", address, whole, (status) => status === 204));
  sending = false;
  if (!answer) return needsServer();
  if (answer.status === 204) return;
  // Nothing was saved, and only a page can show why.
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter) ?? {};
  const pressed = form.appendChild(make("input", name ? { type: "hidden", name, value } : {}));
  HTMLFormElement.prototype.submit.call(form);
  pressed.remove();
});
