// The scoreboard as it will be once the server has this phone's rounds.
import { fill, one } from "../core/page.js";
import { listIn } from "./entry.js";
import { isEliminated } from "./standings.js";
import { words } from "./views.js";

/** @type {(now: import("./standings.js").Standing, player: any, order: string[]) => Node} */
const tile = (now, player, order) => {
  const item = one("#tile").content.firstElementChild.cloneNode(true);
  const { id, seat: number, name, total, color, stars, away, provisional } = player;
  const plays = now.playing.includes(player);
  const place = order.indexOf(`${number}`) + 1;
  const notes = [
    provisional && words.provisional,
    away ? words[away === "left" ? "left" : "sittingOut"] : isEliminated(now, player) && words.out,
    now.open && player === now.first && words.first,
    ...player.notes,
  ];
  const seat = one(".seat", item);
  item.id = `seat-${id}`;
  seat.className = `seat color-${color % 24}${plays ? "" : " away"}${place ? " gone-out" : ""}`;
  seat.disabled = !(plays && now.open) || place > 0;
  seat.dataset.winner = id;
  one(".name", item).textContent = name;
  one(".name", item).classList.toggle("long", name.length > 10);
  one(".stars", item).textContent = stars > 3 ? `★${stars}` : "★".repeat(stars);
  one(".badge", item).hidden = !now.open || player !== now.dealer;
  const note = place ? words.takeBack : notes.filter(Boolean).join(" · ");
  one(".note", item).textContent = note;
  one(".about", item).classList.toggle("long", note.length > 20);
  const shown = one(place ? ".place" : ".total", item);
  one(place ? ".total" : ".place", item).remove();
  shown.textContent = place ? fill(words.place, { place }) : total;
  Object.assign(shown.dataset, { total, digits: `${total}`.length });
  const { target, scoring } = now.rules;
  const hidden = !target || scoring === "single";
  Object.assign(one("progress", item), { max: target ?? 1, value: Math.max(total, 0), hidden });
  return item;
};

/** @type {(now: import("./standings.js").Standing, newest?: import("./outbox.js").Waiting) => DocumentFragment} */
export const provisionalBoard = (now, newest) => {
  const order = listIn(now.count?.order);
  const page = one("#provisional").content.cloneNode(true);
  const { round, rules, reached, players } = now;
  const limit = rules.scoring !== "single" && rules.limit;
  const names = reached?.map(({ name }) => name).join(", ");
  const ended = names ? fill(words.reached, { names, target: rules.target }) : words.over;
  const title = fill(limit ? words.roundOf : words.round, { number: round, limit });
  const left = now.playing.filter(({ seat }) => !order.includes(`${seat}`)).length;
  const hint = order.length
    ? words[left > 2 ? "whoNext" : "oneMore"]
    : `${words.tap} ${rules.goal}`;
  one("h1", page).textContent = now.open ? title : ended;
  one("h1", page).className = now.open ? "" : "ended";
  one(".goal", page).textContent = now.open ? hint : words.confirms;
  one(".seats", page).dataset.players = players.length;
  one(".seats", page).append(...players.map((player) => tile(now, player, order)));
  const lastOut = players.find(({ seat }) => `${seat}` === order.at(-1));
  const { text, dropped, kind, playing } = lastOut ?? newest;
  one(".last p", page).textContent = lastOut
    ? fill(words.isOut, lastOut)
    : dropped
      ? fill(words.dropped, { what: text })
      : text;
  one("[data-does=edit]", page).hidden = !playing || dropped;
  one("[data-does=undo]", page).hidden = Boolean(dropped || (!lastOut && newest.tapIn));
  one("[data-does=redo]", page).hidden = !dropped || !["round", "hand", "correct"].includes(kind);
  one("[data-does=again]", page).hidden = now.open || !now.again;
  one("#again-sentence", page).textContent = now.open ? "" : (now.again?.sentence ?? "");
  return page;
};
