// Turns what releases 1.0 and 1.1 left on this phone into commands and drafts, once.
import { tell } from "../core/connection.js";
import { table } from "../core/page.js";
import { keep, recall, recallAll } from "../core/storage.js";
import { about, whereIs } from "./about.js";
import { CORRECTION_DRAFT } from "./changes.js";
import { listIn, tapsField } from "./entry.js";
import { afterWaiting, enqueue } from "./outbox.js";
import { DRAFT, tapPlace } from "./round.js";
import { board, standing } from "./state.js";
import { words } from "./views.js";

const { game: newest, round: number, last, seats, players } = board.state;
const seatOf = (id, ids = seats) => listIn(ids).indexOf(`${id}`) + 1;
// Both knew a game by the entry of its last round.
const baseOf = (game, latest, slot) => afterWaiting(`${game}.${latest}.${+slot || 1}.0`);

/** Gives what was kept under this name, and forgets it once it has been used. */
const take = (name, use) => {
  if (recall(name)) use(recall(name));
  keep(name);
};

/** 1.1's pad held hands by player. @type {(entry: any, seat: (id: any) => number) => any} */
const asFields = ({ winner, side = "light", hands, order = [], mixed }, seat) => {
  const fields = { winner: `${winner ? seat(winner) : ""}`, side, mixed: mixed ? "y" : "" };
  for (const [id, { taps, out }] of Object.entries(hands)) {
    fields[tapsField(id === "pile" ? id : seat(id))] = taps.join();
    if (out) fields[`out-${seat(id)}`] = "y";
  }
  return { ...fields, order: order.map((id) => seat(id)).join() };
};

const asDraft = ({ id, entry }) => {
  const [at, held] = Object.entries(entry.hands).find(([, each]) => each.typed) ?? [];
  const typed = { text: held?.typed ?? "", hand: +at ? `${seatOf(at)}` : at };
  return { id, fields: asFields(entry, seatOf), typed };
};

// 1.0 kept whole forms. It gave no receipts, so one that had arrived is found as its own twin.
const fromForm = ({ url, body }) => {
  const { pathname, search, searchParams } = new URL(url, location.href);
  const { csrf_token, slot, seen, ...fields } = Object.fromEntries(new URLSearchParams(body));
  const game = +(fields.game ?? searchParams.get("game") ?? newest);
  const base = baseOf(game, game, slot ?? seen);
  const send = (kind, more, shows) =>
    enqueue({ kind, base, fields: { ...fields, rest: "y", ...more } }, { ...shows, game });
  const [, round, deletes] = pathname.match(/\/rounds\/(\d+)(\/delete)?$/) ?? [];
  const [, topic] = pathname.match(/\/referee\/([\w-]+)\/record$/) ?? [];
  if (pathname.endsWith("/score"))
    send(
      fields.together && !fields.taps ? "hand" : "round",
      {},
      about(whereIs(standing()), fields),
    );
  else if (round) send(deletes ? "drop" : "correct", { round }, { text: words.amended });
  else if (topic) send("ruling", { topic, query: search.slice(1) }, { text: words.ruling });
  // Anything else must not happen long after it was tapped.
  else tell(words.notCarriedOut);
};

// 1.1 revised a round in place. The server has kept its receipts, under the same keys.
const fromRound = ({ key, place, entry, game, latest, slot, again = [], ...old }) => {
  const at = Math.floor(place / 1000);
  const here = again.length ? newest : game;
  let base = baseOf(here, again.length ? newest : latest, game === here ? slot : 0);
  if (!entry) {
    const shows = { game: game - 1, text: words.dealtAgain };
    return game > newest && enqueue({ key, base, at, kind: "rematch" }, shows);
  }
  if (game > newest) base = afterWaiting(board.state.base);
  // An earlier game may have had other players. One that was dealt on this phone goes by name.
  const named = [entry.winner, ...Object.keys(entry.hands), ...(entry.order ?? [])];
  const ids = here === newest ? seats : [...new Set(named.map(Number))].filter(Boolean).join();
  const byName = (id) => players.find(({ name }) => name === again[id - 1])?.seat ?? 0;
  const seat = (id) => (again.length ? byName(id) : seatOf(id, ids));
  const fields = {
    ...asFields({ ...entry, mixed: entry.mixed || old.mixed }, seat),
    seats: ids,
    rest: "y",
  };
  const shows = {
    ...about({ ...whereIs(standing()), game, number: old.number }, fields),
    line: "",
    text: old.text,
  };
  enqueue({ key, base, at, kind: old.together ? "hand" : "round", fields }, shows);
  const kind = old.dropped ? "drop" : "correct";
  if (old.revision > 1)
    enqueue({ key: `${key}+`, base, at, kind, fields: { ...fields, of: key } }, shows);
};

take(`outbox:${table}`, (forms) => forms.map(fromForm));
take(`draft:${table}:false`, ({ id, side, entered }) => {
  const hands = {};
  for (const [at, [taps, typed, out]] of Object.entries(entered))
    hands[at] = { taps: listIn(taps), typed, out };
  if (id === `${newest}/${last?.id ?? 0}` && !standing().provisional)
    keep(DRAFT, asDraft({ id: `${newest}/${number}`, entry: { side, hands } }));
});
keep(`taken-over:${table}`);
for (const { id } of recallAll(`waiting:${table}:`).sort((a, b) => a.place - b.place))
  take(`waiting:${table}:${id}`, fromRound);
take(`pad:${table}`, (draft) => keep(DRAFT, asDraft(draft)));
take(`correction:${table}`, (draft) => keep(CORRECTION_DRAFT, asDraft(draft)));
take(`places:${table}`, ({ round, taps }) => {
  for (const [id, isOut] of round === `${newest}/${standing().round}` ? taps : [])
    if (isOut !== listIn(standing().count?.order).includes(`${seatOf(id)}`)) tapPlace(seatOf(id));
});
