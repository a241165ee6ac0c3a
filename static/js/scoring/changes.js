// Changing a round on the pad: one that waits on this phone, or one that is saved.
import { fill, one, table } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { about } from "./about.js";
import { isCounted, opponentsOf } from "./entry.js";
import { change, enqueue } from "./outbox.js";
import { openPad } from "./pad.js";
import { board, keysOf, standing } from "./state.js";
import { show, showBoard, words } from "./views.js";

export const CORRECTION_DRAFT = `correcting:${table}`;

/** @type {(round: any, pad: object, send: (fields: any, shows: object) => void) => void} */
const open = (round, pad, send) => {
  const { number, fields, playing, terms } = round;
  const onSave = (mine, whole) => {
    const shows = about(round, whole ?? mine, fields.round && words.corrected);
    send({ ...mine, seats: fields.seats, round: fields.round, shown: shows.shown }, shows);
    showBoard();
  };
  const title = fill(words.changing, { number });
  openPad({ title, fields, isSaved: true, playing, terms, onSave, ...pad });
};

/** @param {import("./outbox.js").Waiting} first */
export const changeWaiting = (first) => {
  const { terms, handed, me, others } = standing();
  const { game, round, count } = board.state;
  const isUnderWay = first.fields.round || (first.game === game && first.number <= round);
  const edition = isUnderWay ? 0 : terms.length - 1;
  const pad = { keys: keysOf(edition), read: { game, edition }, me, others };
  show("pad", one("#board").dataset.address);
  open(
    { ...first, terms: terms[edition] },
    {
      ...pad,
      together: first.kind === "hand",
      count: () => (handed?.key === first.key ? count : null),
    },
    (fields, shows) => change(first, "correct", fields, shows),
  );
};

/** The round of this page's address, as it was saved when the page was drawn. */
export const correctRound = () => {
  const saved = JSON.parse(one("#correction").dataset.correction);
  const { game, revision, base, fields, playing } = saved;
  const id = `${game}/${fields.round}/${revision}`;
  const draft = recall(CORRECTION_DRAFT)?.id === id && recall(CORRECTION_DRAFT);
  const before = { game, was: about(saved, fields).gains, version: board.state.version };
  const send = (sent, shows, kind = "correct") => {
    enqueue({ kind, base, fields: sent }, { ...before, ...shows });
    keep(CORRECTION_DRAFT);
  };
  const opponents = opponentsOf(fields.winner, playing).map(({ seat }) => seat);
  const pad = {
    // A round that was saved without some hands can be saved without them again.
    spared: opponents.filter((seat) => !fields.taps && !isCounted(fields, seat)),
    keys: one("#correction [data-edition]"),
    read: { game, round: fields.round },
    draft: draft && { text: words.oldDraft, label: words.useIt, fields: draft.fields },
    onChange: (entered) => {
      if (JSON.stringify(entered) !== JSON.stringify({ side: "", ...fields }))
        keep(CORRECTION_DRAFT, { id, fields: entered });
    },
    onDelete: () => {
      const text = fill(words.deleted, { what: fill(words.round, saved) });
      send({ round: fields.round }, { text, gains: {} }, "drop");
      showBoard();
    },
  };
  show("pad");
  open(saved, pad, send);
};
