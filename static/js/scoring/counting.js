// What a pad's entry comes to: which hands count, which are missing, and what Save does now.
import { fill } from "../core/page.js";
import { hasCards, isCounted, opponentsOf, PILE, pointsOf, sum, tapsField } from "./entry.js";
import { words } from "./views.js";

/**
 * A round is one pile or separate hands: whichever is on show. A knock-out goes with either, and
 * so does a pile that is the rest of a count.
 * @param {Record<string, any>} pad What round.js asked for.
 * @param {import("./entry.js").Fields} own Entered on this phone.
 * @param {import("./entry.js").Fields} theirs Handed in by others.
 * @param {boolean} onPile
 */
export const tally = (pad, own, theirs, onPile) => {
  const { terms, playing } = pad;
  const seats = (own.winner ? opponentsOf(own.winner, playing) : []).map(({ seat }) => `${seat}`);
  const isRest = own.taps ? Boolean(own.rest) : hasCards(theirs);
  const byHand = isRest || !onPile;
  const hasPile = Boolean(own.taps) && (isRest || onPile);
  const only = (fields) => {
    const names = [
      ...seats.flatMap((seat) => [`out-${seat}`, byHand && tapsField(seat)]),
      hasPile && "taps",
    ];
    return Object.fromEntries(
      names.flatMap((name) => (fields[name] ? [[name, fields[name]]] : [])),
    );
  };
  const { winner, side, mixed = "" } = own;
  const mine = { winner, side, mixed, rest: hasPile && isRest ? "y" : "", ...only(own) };
  const all = { ...(byHand && theirs), ...own };
  const whole = { ...mine, ...only(all) };
  const counted = [...seats, PILE].filter((hand) => isCounted(whole, hand));
  const missing = hasPile
    ? []
    : seats.filter((seat) => !counted.includes(seat) && !pad.spared?.includes(+seat));
  const isTogether = hasCards(theirs) || Boolean(pad.together);
  return {
    seats,
    all,
    mine,
    whole,
    counted,
    missing,
    isRest,
    isTogether,
    entered: counted.filter((hand) => isCounted(mine, hand)),
    points: sum(counted.map((hand) => pointsOf(whole, hand, terms))),
    withoutPhone: missing.filter((seat) => !pad.others?.includes(+seat)),
    // It goes into the count that the phones share.
    isPart: byHand && (hasCards(theirs) || (isTogether && (isRest || missing.length > 0))),
  };
};

/** As many names as the main button has room for. @type {(names: string[], between: string) => string} */
const someOf = (names, between) =>
  names[1] && names.join(between).length > 60
    ? fill(words.andMore, { names: names[0], count: names.length - 1 })
    : names.join(between);

/** The main button's words, and the hand that it leads on to if it does not save yet.
 * @type {(pad: Record<string, any>, now: ReturnType<typeof tally>, current: string) => {label: string, next?: string}} */
export const saving = (pad, now, current) => {
  const { terms, playing } = pad;
  const { whole, entered, missing, points, isTogether } = now;
  const nameOf = (seat) => playing.find((player) => player.seat === +seat)?.name;
  if (terms.cards && missing.length && entered.length && current !== PILE) {
    const mayFillIn = isTogether ? (+current === pad.me ? [] : now.withoutPhone) : missing;
    const next = mayFillIn.find((seat) => seat !== current);
    if (next && isCounted(whole, current)) {
      const one = { points: pointsOf(whole, current, terms), name: nameOf(current) };
      return { next, label: fill(words.saveThenNext, { ...one, next: nameOf(next) }) };
    }
    if (!isTogether) return { label: fill(words.saveNeeds, { next: nameOf(current) }) };
    const own = sum(entered.map((seat) => pointsOf(whole, seat, terms)));
    return {
      label: fill(words.saveHands, { points: own, names: someOf(entered.map(nameOf), ", ") }),
    };
  }
  if (!terms.cards || missing.length || !whole.winner) return { label: words.save };
  const winner = playing.find(({ seat }) => seat === +whole.winner);
  const total = winner.total + points;
  const team = playing.filter((each) => each.team === winner.team).map(({ name }) => name);
  const wins = words[team.length > 1 ? "saveTeamWins" : "saveWins"];
  const label = pad.toWin && total >= pad.toWin ? wins : words.savePoints;
  return { label: fill(label, { points, total, name: someOf(team, " + ") }) };
};

/** What was entered and does not count. @type {(pad: Record<string, any>, now: ReturnType<typeof tally>) => string[]} */
export const setAside = ({ playing, terms }, { all, seats, counted }) => {
  const aside = (hand) => isCounted(all, hand) && !counted.includes(hand);
  const hands = seats.filter(aside).map((seat) => pointsOf(all, seat, terms));
  const gone = all.winner
    ? playing.filter(({ seat }) => !seats.includes(`${seat}`) && aside(seat))
    : [];
  return [
    ...gone.map(({ seat, name }) =>
      fill(words.setAside, { name, points: pointsOf(all, seat, terms) }),
    ),
    hands.length > 0 && fill(words.handsAside, { points: sum(hands) }),
    aside(PILE) && fill(words.pileAside, { points: pointsOf(all, PILE, terms) }),
  ];
};
