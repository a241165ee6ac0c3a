// Typed cards, which the server reads.
import { offline, request } from "../core/connection.js";
import { table } from "../core/page.js";
import { words } from "./views.js";

/** Sets the hand's `read`, or else its `fault`. Only the server knows the names of the cards.
 * @type {(hand: import("./entry.js").Hand, fields: object) => Promise<void>} */
export const readTyped = async (hand, fields) => {
  const text = hand.typed ?? "";
  const said = text.trim();
  // One digit may be a card that this table values differently, so it goes to the server if it can.
  const isNumber = (offline ? /^\d{1,4}$/ : /^[1-9]\d{1,3}$/).test(said);
  Object.assign(hand, { read: isNumber ? [`=${+said}`] : null, fault: "" });
  if (!said || isNumber) return;
  const body = new URLSearchParams({ ...fields, text, csrf_token: document.body.dataset.token });
  const options = { method: "POST", body, headers: { Accept: "application/json" } };
  const answer = !offline && (await request(`${table}/score/read`, options));
  if (text !== hand.typed) return;
  const isOurs = answer && answer.headers.get("Content-Type") === "application/json";
  const { taps, error } = isOurs
    ? JSON.parse(answer.text)
    : { taps: [], error: words.typedOffline };
  Object.assign(hand, { read: error ? null : taps, fault: error });
};
