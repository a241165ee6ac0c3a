// On plain http with no server no address can be opened, but the browser's history still holds the
// scoreboard. A link to it then walks back, page by page.
import { offline } from "../core/connection.js";
import { all, one, table, whenDrawn } from "../core/page.js";

const [SEEN, WALKING] = [`board-seen:${table}`, "walking-back"];
const GIVE_UP = 3000;

const step = () => {
  if (one("#board")) sessionStorage.removeItem(WALKING);
  else if (Date.now() - +sessionStorage.getItem(WALKING) < GIVE_UP) history.back();
};

// Storage can be forbidden, and then these links are greyed out like any other.
try {
  if (one("#board")) sessionStorage.setItem(SEEN, "y");
  else if (sessionStorage.getItem(SEEN) && !navigator.serviceWorker) {
    whenDrawn(() => {
      for (const link of all(`a[href="${table}"]`))
        link.toggleAttribute("data-works-offline", true);
    });
    document.addEventListener("click", (/** @type {any} */ event) => {
      if (!offline || !event.target.closest(`a[href="${table}"], #waiting a`)) return;
      event.preventDefault();
      sessionStorage.setItem(WALKING, `${Date.now()}`);
      step();
    });
  }
  addEventListener("pageshow", step);
} catch {}
