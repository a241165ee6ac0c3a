// A verdict is on the screen only while it is the verdict on what has been answered.
import { offline, request } from "../core/connection.js";
import { all, make, one } from "../core/page.js";
import { afterWaiting, enqueue, newKey } from "../scoring/outbox.js";

const verdict = one("#verdict");
const noVerdict = one("#no-verdict");
/** The address of the verdict that was asked for and has not come. @type {string | null} */
let wanted = null;
let saving = false;

/** @param {"verdict" | "waiting" | "failed"} state */
const show = (state) => {
  verdict.hidden = state !== "verdict";
  noVerdict.hidden = !verdict.hidden;
  for (const each of all("[data-waiting]", noVerdict)) each.hidden = state !== "waiting";
  for (const each of all("[data-failed]", noVerdict)) each.hidden = state !== "failed";
  if (verdict.hidden) noVerdict.focus();
};

/** A browser shows the old page for as long as the new one takes. @param {string} address */
const open = async (address) => {
  wanted = address;
  show("waiting");
  // A service worker has a page for every address. Without one, a failure is the browser's own.
  const inReach =
    navigator.serviceWorker?.controller || (await request(address, { method: "HEAD" }));
  if (wanted !== address) return;
  // By a link, which the pocket edition can see, unlike `location.assign`.
  if (inReach) document.body.appendChild(make("a", { href: address, hidden: true })).click();
  else show("failed");
};

const takeBack = () => {
  wanted = null;
  show("verdict");
};

verdict.addEventListener("click", (/** @type {MouseEvent} */ event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (link?.pathname !== location.pathname || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  open(link.href);
});
one("[data-retry]", noVerdict).addEventListener("click", () => wanted && open(wanted));
one("[data-back]", noVerdict).addEventListener("click", takeBack);
addEventListener("pageshow", takeBack);

// Another phone may have changed a rule or a seat that this verdict rests on.
document.addEventListener("table-changed", async () => {
  if (wanted) return one("[data-failed]", noVerdict).hidden || open(wanted);
  const answer = await request(location.href);
  const isSame = answer?.text.includes(`data-version="${verdict.dataset.version}"`);
  // A form of this page that is being saved leads to the new verdict by itself.
  if (answer && !isSame && !wanted && !saving) location.reload();
});

verdict.addEventListener("submit", () => {
  saving = true;
});
document.addEventListener("connection", () => {
  saving = false;
});

one("#record")?.addEventListener("submit", (/** @type {any} */ event) => {
  event.preventDefault();
  const { action, base, seen, insists, dataset } = event.target;
  const fields = { topic: dataset.topic, query: new URL(action).search.slice(1) };
  const key = newKey();
  const command = { key, kind: "ruling", base: afterWaiting(base.value) };
  enqueue(
    { ...command, fields: { ...fields, seen: seen.value, insists: insists.value } },
    { text: dataset.text },
  );
  const showWaiting = () => {
    event.submitter.hidden = true;
    one("#record-waits").hidden = one("#record-back").hidden = false;
  };
  event.submitter.disabled = true;
  setTimeout(showWaiting, offline ? 0 : 1500);
  document.addEventListener("answered", (/** @type {any} */ { detail }) => {
    if (detail.received.includes(key)) location.replace(one("#clash").dataset.leadsTo);
  });
});
