// Typed cards, which the server reads.
import { offline, request } from "../core/connection.js";
import { table } from "../core/page.js";
import { PILE, tapsField, tapsOf } from "./entry.js";
import { words } from "./views.js";

/**
 * @typedef {{text: string, hand?: string, hands?: Record<string, string[][]>, fault?: string}} Typed
 *   `hand` is the one that it was typed for. `hands` has the likely readings by seat, or under ""
 *   if nobody was named.
 */

/** Sets `hands`, or else `fault`. Only the server knows the names of the cards.
 * @type {(typed: Typed, fields: object) => Promise<void>} */
export const readTyped = async (typed, fields) => {
  const said = typed.text.trim();
  // One digit may be a card that this table values differently, so it goes to the server if it can.
  const isNumber = (offline ? /^\d{1,4}$/ : /^[1-9]\d{1,3}$/).test(said);
  Object.assign(typed, { hands: isNumber ? { "": [[`=${+said}`]] } : null, fault: "" });
  if (!said || isNumber) return;
  const body = new URLSearchParams({
    ...fields,
    text: said,
    csrf_token: document.body.dataset.token,
  });
  const options = { method: "POST", body, headers: { Accept: "application/json" } };
  const answer = !offline && (await request(`${table}/score/read`, options));
  const isOurs = answer && answer.headers.get("Content-Type") === "application/json";
  const { hands, error } = isOurs
    ? JSON.parse(answer.text)
    : { hands: null, error: words.typedOffline };
  Object.assign(typed, { hands, fault: error });
};

/** The seats that it names. @param {Typed} typed */
export const namedIn = (typed) => Object.keys(typed.hands ?? {}).filter(Boolean);

/** Whether it has been read, and in one way only. @param {Typed} typed */
export const isClear = ({ text, hands }) =>
  !text.trim() || Boolean(hands && Object.values(hands).every((likely) => !likely[1]));

/** A named hand is said whole. Otherwise the words add to the cards that were tapped.
 * @type {(fields: import("./entry.js").Fields, typed: Typed) => import("./entry.js").Fields} */
export const withTyped = (fields, { hands, hand = PILE }) => {
  const more = Object.entries(hands ?? {}).flatMap(([seat, [taps, other]]) =>
    other || !taps.length
      ? []
      : [[tapsField(seat || hand), [...(seat ? [] : tapsOf(fields, hand)), ...taps].join()]],
  );
  return { ...fields, ...Object.fromEntries(more) };
};
