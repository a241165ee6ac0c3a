// A round as it is entered, which is the score form's own fields, and what it adds up to.

/**
 * @typedef {Record<string, string>} Fields A tap in them is a card's id, or "=47" for points.
 * @typedef {{seat: number, name: string, team: number, total?: number}} Player
 * @typedef {Record<string, any>} Terms What board_state.py tells of an agreement.
 */

/** A hand goes by its seat, or is this. */
export const PILE = "pile";

/** Starts the tap of a card in a photo that a person has yet to look at. It counts for nothing. */
export const DOUBT = "?";

/** @type {(hand: string | number) => string} */
export const tapsField = (hand) => (hand === PILE ? "taps" : `taps-${hand}`);

/** @type {(text?: string) => string[]} */
export const listIn = (text) => (text ? text.split(",") : []);

/** @type {(fields: Fields, hand: string | number) => string[]} */
export const tapsOf = (fields, hand) => listIn(fields[tapsField(hand)]);

/** @param {string} tap */
export const isPoints = (tap) => tap?.[0] === "=";

/** @type {(fields: Fields, hand: string | number) => boolean} */
export const isCounted = (fields, hand) =>
  Boolean(fields[tapsField(hand)] || fields[`out-${hand}`]);

/** @param {Fields} fields */
export const hasCards = (fields) =>
  Object.keys(fields ?? {}).some((name) => /^(taps|out)/.test(name) && fields[name]);

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((all, number) => all + number, 0);

/** @type {(taps: string[], terms: Terms) => number} */
export const worth = (taps, terms) =>
  sum(taps.map((tap) => (isPoints(tap) ? +tap.slice(1) : (terms.values[tap] ?? 0))));

/** @type {(fields: Fields, hand: string | number, terms: Terms) => number} */
export const pointsOf = (fields, hand, terms) =>
  fields[`out-${hand}`] ? terms.knockout : worth(tapsOf(fields, hand), terms);

/** @type {(winner: string | number, playing: Player[]) => Player[]} */
export const opponentsOf = (winner, playing) => {
  const ours = playing.find(({ seat }) => seat === +winner)?.team;
  return playing.filter(({ team }) => team !== ours);
};

/** By seat. @type {(fields: Fields, terms: Terms, playing: Player[]) => Record<string, number>} */
export const gainsOf = (fields, terms, playing) => {
  const { winner } = fields;
  const order = listIn(fields.order);
  if (order.length)
    return Object.fromEntries(order.map((seat, at) => [seat, order.length - 1 - at]));
  if (!terms.cards) return { [winner]: 1 };
  const held = opponentsOf(winner, playing).map(({ seat }) => [
    seat,
    pointsOf(fields, seat, terms),
  ]);
  if (terms.own) return Object.fromEntries(held);
  return { [winner]: pointsOf(fields, PILE, terms) + sum(held.map(([, points]) => points)) };
};
