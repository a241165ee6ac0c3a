// Turns what releases 1.0 and 1.1 left on this phone into commands and drafts, once.
import { tell } from "../core/connection.js";
import { table } from "../core/page.js";
import { keep, recall, recallAll } from "../core/storage.js";
import { about, whereIs } from "./about.js";
import { CORRECTION_DRAFT } from "./changes.js";
import { tapsField } from "./entry.js";
import { afterWaiting, enqueue } from "./outbox.js";
import { DRAFT, tapPlace } from "./round.js";
import { board, standing } from "./state.js";
import { words } from "./views.js";

const { game: newest, seats, players } = board.state;
const seatOf = (id) => seats.split(",").indexOf(`${id}`) + 1;
// Both knew a game by the entry of its last round.
const baseOf = (game, latest, slot) => afterWaiting(`${game}.${latest}.${+slot || 1}.0`);

/** Gives what was kept under this name, and forgets it once it has been used. */
const take = (name, use) => {
  if (recall(name)) use(recall(name));
  keep(name);
};

/** 1.1's pad held hands by player. @type {(entry: any, seat: (id: any) => number) => any} */
const asFields = ({ winner, side = "light", hands, order = [], mixed }, seat) => {
  const fields = { winner: `${winner ? seat(winner) : ""}`, side, order: order.map(seat).join() };
  for (const [id, { taps, out }] of Object.entries(hands)) {
    fields[tapsField(id === "pile" ? id : seat(id))] = taps.join();
    if (out) fields[`out-${seat(id)}`] = "y";
  }
  return { ...fields, mixed: mixed ? "y" : "", rest: "y" };
};

const asDraft = (id, entry) => {
  const [hand, { typed: text = "" } = {}] =
    Object.entries(entry.hands).find(([, each]) => each.typed) ?? [];
  const fields = { ...asFields(entry, seatOf), rest: "" };
  return {
    id,
    fields,
    typed: { text, hand: hand && (hand === "pile" ? hand : `${seatOf(hand)}`) },
  };
};

// 1.0 kept whole forms. It gave no receipts, so one that had arrived is found as its own twin.
take(`outbox:${table}`, (letters) => {
  for (const { url, body } of letters) {
    const { pathname, search, searchParams } = new URL(url, location.href);
    const { csrf_token, key, slot, seen, overrule, ...fields } = Object.fromEntries(
      new URLSearchParams(body),
    );
    const game = +(fields.game ?? searchParams.get("game") ?? newest);
    const [, round, deletes] = pathname.match(/\/rounds\/(\d+)(\/delete)?$/) ?? [];
    const [, topic] = pathname.match(/\/referee\/([\w-]+)\/record$/) ?? [];
    const shows = fields.winner && about(whereIs(standing()), fields);
    const send = (kind, more, text) =>
      enqueue(
        { kind, base: baseOf(game, game, slot ?? seen), fields: { ...fields, rest: "y", ...more } },
        { ...shows, game, text },
      );
    if (pathname.endsWith("/score"))
      send(fields.together && !fields.taps ? "hand" : "round", {}, shows?.text ?? words.pad);
    else if (round) send(deletes ? "drop" : "correct", { round }, words.amended);
    else if (topic) send("ruling", { topic, query: search.slice(1) }, words.ruling);
    // Anything else must not happen long after it was tapped.
    else tell(words.notCarriedOut);
  }
});
take(`draft:${table}:false`, ({ id, side, entered }) => {
  const hands = Object.entries(entered).map(([at, [taps, typed, out]]) => [
    at,
    { taps: taps.split(",").filter(Boolean), typed, out },
  ]);
  const isOpen = id === `${newest}/${board.state.last?.id ?? 0}` && !standing().provisional;
  if (isOpen)
    keep(
      DRAFT,
      asDraft(`${newest}/${board.state.round}`, { side, hands: Object.fromEntries(hands) }),
    );
});
keep(`taken-over:${table}`);

// 1.1 revised a round in place. The server has kept its receipts, under the same keys.
for (const old of recallAll(`waiting:${table}:`).sort((a, b) => a.place - b.place)) {
  const {
    key,
    entry,
    again = [],
    number,
    text = words.dealtAgain,
    revision,
    dropped,
    together,
  } = old;
  // A game that was dealt on this phone numbered its players afresh, so they go by name.
  const named = (id) => players.find(({ name }) => name === again[id - 1]);
  const own =
    entry &&
    old.game !== newest &&
    !again.length &&
    [
      ...new Set([entry.winner, ...Object.keys(entry.hands), ...(entry.order ?? [])].map(Number)),
    ].filter(Boolean);
  const seat = (id) =>
    again.length ? (named(id)?.seat ?? 0) : own ? own.indexOf(+id) + 1 : seatOf(id);
  const game = again.length ? newest : old.game;
  const base = baseOf(
    game,
    again.length ? newest : old.latest,
    again.length && old.game !== newest ? 0 : old.slot,
  );
  const at = Math.floor(old.place / 1000);
  const fields = entry ? asFields({ ...entry, mixed: entry.mixed || old.mixed }, seat) : {};
  fields.seats = own ? own.join() : seats;
  const where = whereIs(standing());
  const shows = {
    ...(entry && about(where, fields)),
    game: old.game - (entry ? 0 : 1),
    number,
    text,
  };
  const kind = entry ? (together ? "hand" : "round") : "rematch";
  if (entry || old.game > newest) {
    enqueue(
      {
        key,
        base: entry && old.game > newest ? afterWaiting(board.state.base) : base,
        at,
        kind,
        fields,
      },
      shows,
    );
    if (revision > 1)
      enqueue(
        {
          key: `${key}+`,
          base,
          at,
          kind: dropped ? "drop" : "correct",
          fields: { ...fields, of: key },
        },
        shows,
      );
  }
  keep(`waiting:${table}:${old.id}`);
}
take(`pad:${table}`, ({ id, entry }) => keep(DRAFT, asDraft(id, entry)));
take(`correction:${table}`, ({ id, entry }) => keep(CORRECTION_DRAFT, asDraft(id, entry)));
take(`places:${table}`, ({ round, taps }) => {
  if (round !== `${newest}/${standing().round}`) return;
  for (const [id, isOut] of taps) tapPlace(isOut ? "order" : "back", seatOf(id));
});
