// What a page does for itself in the pocket edition's frame, where the browser no longer does it.
import { needsServer } from "../core/connection.js";
import { make, one } from "../core/page.js";

/** False if deploy/pocket/browser/shell.js takes over. @type {(news: string, detail?: string) => boolean} */
const tellShell = (news, detail) =>
  parent.dispatchEvent(new CustomEvent(news, { detail, cancelable: true }));

for (const name of ["pushState", "replaceState"]) {
  const change = history[name].bind(history);
  history[name] = (...to) => {
    change(...to);
    tellShell("frame-moved");
  };
}
for (const event of ["pageshow", "popstate"]) {
  addEventListener(event, () => tellShell("frame-moved"));
}
tellShell("frame-moved");

// A browser honors `autofocus` once for each tab, and not for each page in a frame.
focus();
one("[autofocus]")?.focus();

// Ask takes a moment to load, which passes while the question is typed.
const prepareAsk = () => document.activeElement.closest("form.ask") && tellShell("asking");
document.addEventListener("focusin", prepareAsk);
prepareAsk();

/** A browser's own download would go past the service worker. @param {string} address */
const download = async (address) => {
  const answer = await fetch(address).catch(() => null);
  if (!answer?.ok) return needsServer();
  const [, name] = answer.headers.get("Content-Disposition").split("filename=");
  make("a", { href: URL.createObjectURL(await answer.blob()), download: name }).click();
  document.body.dispatchEvent(new Event("downloaded"));
};

// Only the frame's own history brings back what was typed.
let hasTyped = false;
addEventListener("input", () => {
  hasTyped = true;
});

// On the window, so that the page's own handlers come first.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link?.href || event.defaultPrevented) return;
  const leaves = link.pathname + link.search !== location.pathname + location.search;
  const isPlain = !(event.metaKey || event.ctrlKey || event.shiftKey || link.target);
  if (link.origin !== location.origin) link.target = "_blank";
  else if (link.hasAttribute("download")) {
    event.preventDefault();
    download(link.href);
  } else if (leaves && isPlain && !hasTyped && !tellShell("frame-leaving", link.href))
    event.preventDefault();
});

// The browser makes its offer to the shell.
const { installOffer } = /** @type {any} */ (parent);
if (installOffer && one("#install"))
  Object.assign(one("#install"), { hidden: false, onclick: () => installOffer.prompt() });
