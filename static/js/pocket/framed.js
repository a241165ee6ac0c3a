// What a page does for itself in the pocket edition's frame, where the browser no longer does it.
import { needsServer } from "../core/connection.js";
import { make, one } from "../core/page.js";

/** To deploy/pocket/browser/shell.js. @param {string} news */
const tellShell = (news) => parent.dispatchEvent(new Event(news));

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

// On the window, so that the page's own handlers come first.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link?.href || event.defaultPrevented) return;
  if (link.origin !== location.origin) link.target = "_blank";
  else if (link.hasAttribute("download")) {
    event.preventDefault();
    download(link.href);
  }
});

// The browser makes its offer to the shell.
const { installOffer } = /** @type {any} */ (parent);
if (installOffer && one("#install"))
  Object.assign(one("#install"), { hidden: false, onclick: () => installOffer.prompt() });
