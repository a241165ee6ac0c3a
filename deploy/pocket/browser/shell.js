// The page that stays while the app's pages come and go in its frame. It owns Python, which so
// lives as long as the tab, whereas a service worker is stopped after half a minute of rest.
import { install, SITE } from "./installing.js";
import { keepStepsInTab } from "./steps.js";
import { load } from "./storage.js";

const LANGUAGE = `language:${SITE}`;
const RETRY = 5000;
// Before these a person has put nothing in that an iPhone could erase.
const BEGINNINGS = /^(new|import)?($|\?)/;

/** @type {(selector: string) => any} */
const one = (selector) => document.querySelector(selector);
const frame = one("iframe");
let isSteered = false;

/**
 * Storage can be forbidden, which is said once it matters, and WebKit rations the history.
 * @param {() => any} use
 */
const quietly = (use) => {
  try {
    return use();
  } catch {}
};

const drawInOwnLanguage = () => {
  const asked = [quietly(() => localStorage.getItem(LANGUAGE)), ...navigator.languages, "en"];
  const screens = [...document.querySelectorAll("template")];
  const { lang, content } = asked
    .map((tag) => screens.find(({ lang }) => lang === tag?.slice(0, 2)))
    .find(Boolean);
  document.documentElement.lang = lang;
  document.body.append(content);
};

/** @param {{cause?: any, message?: string}} problem */
const showProblem = ({ cause, message = "" }) => {
  const { dataset } = one("#problem");
  one("#problem [role=alert]").textContent = dataset[cause] ?? dataset.broken;
  one("#problem .hint").textContent = message;
  one("#rescue").hidden = cause !== "unusable";
  one("#problem").hidden = one("#starting").hidden = false;
  one("#progress").hidden = frame.inert = true;
};

/** The database as it is stored, which a server can open or restore. */
const rescue = async () => {
  const { pieces } = await load();
  const parts = pieces.flatMap(([name, piece]) => (name.startsWith("referee.db/") ? [piece] : []));
  const href = URL.createObjectURL(new Blob(parts));
  Object.assign(document.createElement("a"), { href, download: "referee.db" }).click();
};

/** The app's address stands after "#", so that any host serves a link to it, and never sees it. */
const wanted = () => {
  const { href } = new URL(SITE + location.hash.replace(/^#\/?/, ""));
  return href.startsWith(SITE) ? href : SITE;
};

/** @param {string} address One of the app's. */
const inAddressBar = (address) =>
  address === SITE ? SITE : `${SITE}#/${address.slice(SITE.length)}`;

/** @param {string} address */
const showAddress = (address) => {
  if (location.href !== inAddressBar(address))
    quietly(() => history.replaceState(history.state, "", inAddressBar(address)));
};

const steerFrame = () => {
  if (isSteered && frame.contentWindow.location.href === wanted()) return;
  isSteered = true;
  frame.contentWindow.location.replace(wanted());
};

/** @param {HashChangeEvent} change */
const followAddress = ({ newURL }) => {
  // The frame may have reported where it still is in the meantime.
  history.replaceState(null, "", newURL);
  steerFrame();
};

const leadToInstalling = () => {
  // Only iOS has this property.
  const isInBrowser = /** @type {any} */ (navigator).standalone === false;
  const dialog = one("#install-first");
  if (!isInBrowser || dialog.open || !BEGINNINGS.test(wanted().slice(SITE.length))) return;
  if (quietly(() => sessionStorage.getItem("stays-in-browser"))) return;
  dialog.onclose = () => quietly(() => sessionStorage.setItem("stays-in-browser", "y"));
  dialog.showModal();
};

const followFrame = () => {
  if (!isSteered) return;
  const { URL: address, title, documentElement } = frame.contentDocument;
  showAddress(address);
  document.title = title;
  quietly(() => localStorage.setItem(LANGUAGE, documentElement.lang));
  one("#starting").hidden = one("#problem").hidden;
  frame.inert = !one("#problem").hidden;
  leadToInstalling();
};

/** The service worker offers each request to every tab, and one that is in view speaks first. */
const takeRequests = (/** @type {Worker} */ python) => {
  navigator.serviceWorker.onmessage = ({ ports: [port] }) => {
    port.onmessage = ({ data: request }) => {
      // WebKit adds this header only on the way to the network.
      request.headers.push(["accept-language", navigator.languages.join()]);
      python.postMessage({ request }, [port]);
    };
    setTimeout(() => port.postMessage("here"), document.hidden ? 200 : 0);
  };
};

const startPython = () => {
  const python = new Worker(new URL("python.js", import.meta.url), { type: "module" });
  let hasAsked = false;
  python.onerror = showProblem;
  python.onmessage = ({ data: { problem, started } }) => {
    if (problem) return showProblem(problem);
    if (started) return one("progress").setAttribute("value", started);
    // Asked only once something is saved, as a browser may put the question to the person.
    if (!hasAsked) navigator.storage?.persist?.();
    hasAsked = true;
  };
  const prepare = (method) => () =>
    python.postMessage({
      prepare: { method, language: frame.contentDocument.documentElement.lang },
    });
  addEventListener("asking", prepare("load_ask"));
  // While the first screen is looked at. The Referee would otherwise wait for it.
  addEventListener("frame-moved", prepare("load_rulebook"), { once: true });
  takeRequests(python);
};

const start = async () => {
  const [step, bar] = [one("#step"), one("progress")];
  const starting = step.textContent;
  const showProgress = (share) => {
    step.textContent = step.dataset.downloading;
    bar.value = share;
    one("#progress").hidden = false;
    one("#problem").hidden = true;
  };
  try {
    await install(showProgress);
  } catch (problem) {
    if (problem.cause === "cutOff") setTimeout(start, RETRY);
    return showProblem(problem);
  } finally {
    step.textContent = starting;
    bar.value = 0;
  }
  one("#problem").hidden = true;
  startPython();
  const { type } = /** @type {any} */ (performance.getEntriesByType("navigation")[0] ?? {});
  frame.toggleAttribute("data-returns", type !== "navigate");
  steerFrame();
  if (navigator.vendor.startsWith("Apple")) keepStepsInTab(frame.contentWindow, wanted);
  else addEventListener("hashchange", followAddress);
};

drawInOwnLanguage();
// One of the app's own addresses was opened in a tab.
if (![SITE, `${SITE}index.html`].includes(location.origin + location.pathname))
  showAddress(location.href);
one("#again").onclick = () => location.reload();
one("#rescue").onclick = rescue;
addEventListener("frame-moved", followFrame);
frame.addEventListener("load", () => {
  if (!frame.contentDocument?.URL.startsWith(SITE)) return;
  frame.removeAttribute("data-returns");
  // A page with no scripts, such as an answer in JSON, does not report.
  followFrame();
});
addEventListener("beforeinstallprompt", (offer) => Object.assign(window, { installOffer: offer }));
leadToInstalling();
start();
