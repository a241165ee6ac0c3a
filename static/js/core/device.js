// What only https allows: installing, opening offline, and keeping the screen awake.
import { home, isServerless, one, table } from "./page.js";
import { keep, recall } from "./storage.js";

const SETTLED = 500;

if (navigator.serviceWorker && !isServerless) {
  navigator.serviceWorker.register(`${home}worker.js`).catch(() => {});
  let timer;
  const keepPages = () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      (await navigator.serviceWorker.ready).active.postMessage({ table: table ?? "" });
    }, SETTLED);
  };
  document.addEventListener("table-changed", keepPages);
  keepPages();
}

addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
  if (one("#install"))
    Object.assign(one("#install"), { hidden: false, onclick: () => offer.prompt() });
});

if (navigator.wakeLock && table) {
  /** @type {Promise<WakeLockSentinel | null>} */
  let lock = Promise.resolve(null);
  // The lock is lost whenever the tab is hidden, and WebKit grants one only on a tap.
  const apply = () => {
    lock = lock.then((held) => {
      if (recall("lets-sleep")) return held?.release().then(() => null);
      return held?.released === false ? held : navigator.wakeLock.request().catch(() => null);
    });
  };
  const box = one("#awake input");
  if (box) {
    one("#awake").hidden = false;
    box.checked = !recall("lets-sleep");
    box.onchange = () => {
      keep("lets-sleep", !box.checked);
      apply();
    };
  }
  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, apply);
  apply();
}
