// What waited at the server's old address. Anyone can make such a link, so a person sees it first.
import { tell } from "../core/connection.js";
import { one, table } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { enqueue } from "./outbox.js";

const KEPT = `carried:${table}`;
const panel = one("#carried");

if (location.hash.startsWith("#carry=")) {
  try {
    const sent = JSON.parse(decodeURIComponent(location.hash.slice("#carry=".length)));
    if (sent.table === table) keep(KEPT, sent);
    else tell(panel.dataset.otherTable);
  } catch {}
  history.replaceState(history.state, "", location.pathname + location.search);
}

const { text, queued = [] } = recall(KEPT) ?? {};
panel.hidden = !queued.length;
one(".lines", panel).textContent = text;
panel.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  // They keep their keys, so any that had arrived count once.
  for (const { command, about } of target.value ? queued : []) enqueue(command, about);
  keep(KEPT);
  panel.hidden = true;
});
