// Changing a round on the pad: one that waits on this phone, or one that is saved.
import { fill, one, table } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { about } from "./about.js";
import { isCounted, opponentsOf } from "./entry.js";
import { change, enqueue } from "./outbox.js";
import { openPad } from "./pad.js";
import { board, keysOf, standing } from "./state.js";
import { show, showBoard, words } from "./views.js";

/** @typedef {import("./entry.js").Fields} Fields */

export const CORRECTION_DRAFT = `correcting:${table}`;

/** @param {import("./outbox.js").Waiting} first */
export const changeWaiting = (first) => {
  const { number, playing, kind, fields, was } = first;
  const now = standing();
  const { count } = now.handed?.key === first.key ? board.state : { count: null };
  const edition =
    fields.round || (first.game === board.state.game && number <= board.state.round)
      ? 0
      : now.terms.length - 1;
  const terms = now.terms[edition];
  show("pad", one("#board").dataset.address);
  openPad({
    title: fill(words.changing, { number }),
    fields,
    isSaved: true,
    playing,
    terms,
    keys: keysOf(edition),
    read: { game: board.state.game, edition },
    together: kind === "hand",
    me: now.me,
    others: now.others,
    count: () => count,
    onSave: (mine, whole) => {
      const { shown, ...shows } = about({ ...first, terms }, whole ?? mine, was && words.corrected);
      const { seats, round = "" } = fields;
      change(first, "correct", { ...mine, seats, round, shown }, was ? less(shows, was) : shows);
      showBoard();
    },
  });
};

/** A correction adds to the totals only what it changes. @type {(shows: any, was: any) => any} */
const less = ({ gains, ...shows }, was) => {
  const names = Object.keys({ ...was, ...gains });
  return {
    ...shows,
    gains: Object.fromEntries(names.map((name) => [name, (gains[name] ?? 0) - (was[name] ?? 0)])),
  };
};

/** The round of this page's address, as it was saved when the page was drawn. */
export const correctRound = () => {
  const { round, number, revision, fields, terms, playing, base } = JSON.parse(
    one("#correction").dataset.correction,
  );
  const { game, version } = board.state;
  const where = { game, number, playing, terms };
  const saved = about(where, fields, words.corrected);
  const id = `${game}/${round}/${revision}`;
  const draft = recall(CORRECTION_DRAFT)?.id === id && recall(CORRECTION_DRAFT);
  /** @type {(kind: string, sent: Fields, shows: any) => void} */
  const finish = (kind, sent, shows) => {
    enqueue(
      { kind, base, fields: { ...sent, round } },
      { ...less(shows, saved.gains), was: saved.gains, version },
    );
    keep(CORRECTION_DRAFT);
    showBoard();
  };
  show("pad");
  openPad({
    title: fill(words.changing, { number }),
    fields,
    isSaved: true,
    playing,
    // A round that was saved without some hands can be saved without them again.
    spared: opponentsOf(fields.winner, playing).flatMap(({ seat }) =>
      isCounted(fields, seat) || fields.taps ? [] : seat,
    ),
    terms,
    keys: one("#correction [data-edition]"),
    read: { game, round },
    draft: draft && { text: words.oldDraft, label: words.useIt, fields: draft.fields },
    onChange: (entered) => {
      if (JSON.stringify(entered) !== JSON.stringify(fields))
        keep(CORRECTION_DRAFT, { id, fields: entered });
    },
    onSave: (mine) => {
      const { shown, ...shows } = about(where, mine, words.corrected);
      finish("correct", { ...mine, seats: fields.seats, shown }, shows);
    },
    onDelete: () => {
      const text = fill(words.deleted, { what: fill(words.round, where) });
      finish("drop", {}, { game, text, gains: {} });
    },
  });
};
