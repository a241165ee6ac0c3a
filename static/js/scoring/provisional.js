// The scoreboard as it will be once the server has this phone's rounds.
import { fill, one } from "../core/page.js";
import { queued } from "./queue.js";
import { isEliminated } from "./standings.js";
import { words } from "./views.js";

export const newestWaiting = () =>
  queued()
    .filter(({ held, dropped }) => !held && !dropped)
    .pop();

/** @type {(now: import("./standings.js").Standing, player: any, order: number[]) => Node} */
const tile = (now, player, order) => {
  const item = one("#tile").content.firstElementChild.cloneNode(true);
  const { id, name, total, color, stars, away, provisional } = player;
  const plays = now.playing.includes(player);
  const place = order.indexOf(id) + 1;
  const notes = [
    provisional && words.provisional,
    away ? words[away === "left" ? "left" : "sittingOut"] : isEliminated(now, player) && words.out,
    now.open && player === now.first && words.first,
    ...player.notes,
  ];
  const seat = one(".seat", item);
  item.id = `seat-${id}`;
  seat.className = `seat color-${color % 24}${plays ? "" : " away"}${place ? " gone-out" : ""}`;
  seat.disabled = !(plays && now.open);
  seat.dataset.winner = id;
  one(".name", item).textContent = name;
  one(".name", item).classList.toggle("long", name.length > 10);
  one(".stars", item).textContent = stars > 3 ? `★${stars}` : "★".repeat(stars);
  one(".badge", item).hidden = !now.open || player !== now.dealer;
  one(".note", item).textContent = place ? words.takeBack : notes.filter(Boolean).join(" · ");
  const shown = one(place ? ".place" : ".total", item);
  one(place ? ".total" : ".place", item).remove();
  shown.textContent = place ? fill(words.place, { place }) : total;
  Object.assign(shown.dataset, { total, digits: `${total}`.length });
  const { target, scoring } = now.rules;
  const hidden = !target || scoring === "single";
  Object.assign(one("progress", item), { max: target ?? 1, value: Math.max(total, 0), hidden });
  return item;
};

/** As it will be once the server has this phone's rounds.
 * @type {(now: import("./standings.js").Standing, order: number[]) => DocumentFragment} */
export const provisionalBoard = (now, order) => {
  const page = one("#provisional").content.cloneNode(true);
  const { round, rules, reached, players } = now;
  const limit = rules.scoring !== "single" && rules.limit;
  const names = reached?.map(({ name }) => name).join(", ");
  const ended = names ? fill(words.reached, { names, target: rules.target }) : words.over;
  const title = fill(limit ? words.roundOf : words.round, { number: round, limit });
  const left = now.playing.length - order.length;
  const hint = order.length
    ? words[left > 2 ? "whoNext" : "oneMore"]
    : `${words.tap} ${rules.goal}`;
  one("h1", page).textContent = now.open ? title : ended;
  one("h1", page).className = now.open ? "" : "ended";
  one(".goal", page).textContent = now.open ? hint : words.confirms;
  one(".seats", page).dataset.players = players.length;
  one(".seats", page).append(...players.map((player) => tile(now, player, order)));
  const newest = (now.provisional || now.handed) && newestWaiting();
  one(".last", page).classList.toggle("blank", !newest);
  one(".last p", page).textContent = newest?.text ?? words.dealtAgain;
  one("[data-does=edit]", page).hidden = !newest?.entry;
  one("[data-does=again]", page).hidden = now.open || !now.again;
  return page;
};
