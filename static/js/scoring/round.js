// Turning what a person does into commands for a new round.
import { exchange, offline } from "../core/connection.js";
import { fill, one, table } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { about, whereIs } from "./about.js";
import { hasCards, listIn, opponentsOf } from "./entry.js";
import { afterWaiting, change, enqueue, forget, newKey, waiting } from "./outbox.js";
import { openPad } from "./pad.js";
import { board, keysOf, standing } from "./state.js";
import { show, showBoard, view, words } from "./views.js";

/** @typedef {import("./entry.js").Fields} Fields */

export const DRAFT = `round:${table}`;

/** A round with no cards to count. @param {Fields} result */
export const saveInOneTap = (result) => {
  const now = standing();
  const fields = { seats: now.seats, ...result };
  enqueue({ kind: "round", base: afterWaiting(now.base), fields }, about(whereIs(now), fields));
};

/** Puts a player out, or back in. The last tap but one saves the round. @param {number} seat */
export const tapPlace = (seat) => {
  const { game, round: number, seats, base, count, players, playing } = standing();
  const before = listIn(count?.order).map(Number);
  const isBack = before.includes(seat);
  const order = isBack ? before.filter((each) => each !== seat) : [...before, seat];
  const left = playing.map((player) => player.seat).filter((each) => !order.includes(each));
  // Each tap sends the whole order so far, so it stands in for any that still wait.
  forget(waiting().flatMap((each) => (each.tapIn === `${game}/${number}` ? each.key : [])));
  if (!isBack && left.length < 2) return saveInOneTap({ order: [...order, ...left].join() });
  const player = players.find((each) => each.seat === seat);
  const text = fill(isBack ? words.isBack : words.isOut, player);
  const [kind, fields] = order.length ? ["hand", { seats, order: order.join() }] : ["drop", {}];
  enqueue(
    { kind, base: afterWaiting(base), fields },
    { game, number, text, tapIn: `${game}/${number}` },
  );
};

/** Who went out is news only now, so it never waits. @type {(base: string, fields: Fields) => void} */
const announce = (base, fields) => {
  const commands = JSON.stringify([{ key: newKey(), base, at: 0, kind: "hand", fields }]);
  const values = { commands, csrf_token: document.body.dataset.token };
  exchange("POST", `${table}/submit`, { source: one("#words"), values }, () => false);
};

/** With `joins`, it is for the count on the board, even if that may be out of date.
 * @type {(winner: number, options?: {hand?: string, joins?: boolean}) => void} */
export const enterRound = (winner, { hand, joins } = {}) => {
  const now = standing();
  const { game, players, playing, me, others, seats } = now;
  const inReach = !offline && !now.provisional && !now.handed;
  // With no server, a count on the board may long be over, so a tap on a name starts the next round.
  const isApart = !(joins || hand || inReach);
  const where = { ...whereIs(now), number: now.round + (isApart && now.handed ? 1 : 0) };
  const id = `${game}/${where.number}`;
  const draft = recall(DRAFT)?.id === id && recall(DRAFT);
  const base = afterWaiting(now.base).split(".");
  const isOver = () =>
    board.state.game > game || (!now.provisional && board.state.last?.id > now.version);
  let count = isApart ? null : now.count;
  const blank = () => ({ winner: `${winner || ""}`, side: count?.side ?? "light" });
  const opponents = opponentsOf(winner, playing).map((player) => player.seat);
  // With no server too, unless a hand of theirs that is already in could be taken for this one.
  const mayShare = inReach || !(now.provisional || now.handed || hasCards(now.count));
  const shared =
    mayShare && others.length > 0 && [me, ...others].some((seat) => opponents.includes(seat));
  let told = "";
  // Whether what is entered here hides something that others have handed in.
  let isHidden = Boolean(draft);

  const tellWinner = ({ winner, side }) => {
    const isKnown = told ? told === `${winner}/${side}` : count?.winner === winner;
    // Once hands are in, another winner waits for Save.
    if (!shared || offline || !winner || isKnown || isOver() || hasCards(count)) return;
    told = `${winner}/${side}`;
    announce(base.join("."), { seats, winner, side });
  };

  const fields = draft ? { ...draft.fields, winner: `${winner || draft.fields.winner}` } : blank();
  const address = new URL(one("#board").dataset.address, location.href);
  address.pathname += "/score";
  if (winner)
    address.searchParams.set("winner", players.findIndex(({ seat }) => seat === winner) + 1);
  show("pad", address.href);
  // Cards from before were entered with no sight of what has been handed in since.
  if (draft) base[3] = draft.receipt ?? "0";
  openPad({
    title: where.number > now.round && fill(words.round, where),
    fields,
    typed: draft?.typed,
    playing,
    terms: now.rules,
    keys: keysOf(now.edition),
    read: { game: board.state.game, edition: now.edition },
    toWin: !now.deciding.length && !now.rules.own && now.rules.target,
    together: shared || Boolean(count),
    // Whoever went out holds no cards, so what they enter first is everyone's.
    pileFirst: +count?.winner !== winner && me !== null && !opponents.includes(me),
    me,
    others,
    hand,
    count: () => count,
    onNews: (mine) => {
      // Once the round is saved, the pad goes on showing the hands that it had.
      if (isOver() || isApart || now.provisional) return;
      const [before, after] = [count ?? {}, standing().count ?? {}];
      const hides = (name) =>
        /^(taps|out|winner)/.test(name) &&
        before[name] !== after[name] &&
        mine[name] !== after[name];
      isHidden ||= hasCards(after) && Object.keys(mine).some(hides);
      if (!isHidden) base[3] = board.state.base.split(".")[3];
      count = standing().count;
    },
    remark: () => {
      if (board.state.game > game) return words.newerGame;
      return isOver() ? fill(words.alreadySaved, { what: board.state.last.text }) : "";
    },
    draft: draft && { text: words.draft, label: words.clear, fields: blank() },
    onChange: (fields, typed) => {
      keep(DRAFT, (hasCards(fields) || typed.text) && { id, fields, typed, receipt: base[3] });
      tellWinner(fields);
    },
    onSave: (mine, whole) => {
      told = "";
      const shows = about(where, whole ?? mine);
      const fields = { ...mine, seats, shown: shows.shown };
      const first = !isApart && now.handed;
      if (first) change(first, "correct", { ...first.fields, ...fields }, shows);
      else enqueue({ kind: whole ? "hand" : "round", base: base.join("."), fields }, shows);
      keep(DRAFT);
      showBoard();
    },
  });
  tellWinner(fields);

  // However the pad is left, the others are not kept waiting for a count that nobody is making.
  const left = () =>
    view() !== "pad" && told && !recall(DRAFT) && announce(base.join("."), { nobody: "y" });
  document.addEventListener("view", left, { once: true });
};
