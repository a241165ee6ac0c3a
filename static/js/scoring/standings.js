// The server's totals plus the waiting rounds. It only adds up: the server alone names a winner.
import { isCounted, opponentsOf, sum } from "./entry.js";

/** @typedef {Record<string, any>} Standing The state of state.js, as it would be after the outbox. */

/** @type {(standing: Standing, player: any) => boolean} */
export const isEliminated = ({ rules }, { total }) =>
  rules.scoring === "elimination" && rules.target !== null && total >= rules.target;

/** With who is dealt in and who deals. @param {Standing} standing @returns {Standing} */
const seated = (standing) => {
  const { players, deciding } = standing;
  const playing = players.filter(
    (player) =>
      !player.away &&
      (deciding.length ? deciding.includes(player.team) : !isEliminated(standing, player)),
  );
  const at = players.findIndex(({ seat }) => seat === standing.deal);
  const order = [...players.slice(at), ...players.slice(0, at)];
  const [dealer, first] = order.filter((player) => playing.includes(player));
  return { ...standing, playing, dealer, first };
};

/** A correction adds only what it changes.
 * @type {(standing: Standing, waiting: import("./outbox.js").Waiting) => any[]} */
const playersAfter = ({ players }, { gains, was = {} }) => {
  const [after, before] = [gains, was].map((points) => new Map(Object.entries(points)));
  return players.map((player) => {
    const partners = players.filter(({ team }) => team === player.team);
    const gain = sum(partners.map(({ name }) => (after.get(name) ?? 0) - (before.get(name) ?? 0)));
    return gain ? { ...player, total: player.total + gain, provisional: true } : player;
  });
};

/** @type {(standing: Standing, waiting: import("./outbox.js").Waiting) => Standing} */
const afterRound = (standing, waiting) => {
  const { rules, terms } = standing;
  const round = standing.handed ? Math.max(waiting.number, standing.round) : standing.round;
  const players = playersAfter(standing, waiting);
  const here = players.filter(({ away }) => away !== "left");
  const reached = here.filter(({ total }) => rules.target !== null && total >= rules.target);
  const teamsIn = new Set(here.filter((each) => !reached.includes(each)).map(({ team }) => team));
  const atTarget = rules.scoring === "elimination" ? teamsIn.size < 2 : reached.length > 0;
  const open = !(atTarget || standing.deciding.length || (rules.limit && round >= rules.limit));
  const dealt = standing.players.indexOf(standing.dealer);
  return seated({
    ...standing,
    players,
    open,
    reached: atTarget ? reached : [],
    round: round + 1,
    deal: players[(dealt + 1) % players.length].seat,
    edition: terms.length - 1,
    rules: open ? terms[terms.length - 1] : rules,
    count: null,
    handed: null,
    provisional: true,
  });
};

/** @type {(standing: Standing, waiting: import("./outbox.js").Waiting) => Standing} */
const afterPart = (standing, waiting) => {
  const count = { ...standing.count, ...waiting.fields };
  const counted = ({ seat }) => isCounted(count, seat);
  if (count.taps || (count.winner && opponentsOf(count.winner, standing.playing).every(counted)))
    return afterRound(standing, waiting);
  return { ...standing, count, handed: waiting };
};

/** @param {Standing} standing */
const afterRematch = ({ terms, again, game, ...rest }) => {
  const fresh = { game: game + 1, round: 1, open: true, deciding: [], mixed: false, others: [] };
  const more = { count: null, provisional: true, edition: terms.length - 1, rules: terms.at(-1) };
  return seated({ ...rest, terms, again, ...again, ...fresh, ...more });
};

/** Only what still fits where it was entered is added: the rest may be on this board already.
 * @type {(state: Standing, outbox: import("./outbox.js").Waiting[]) => Standing} */
export const standingAfter = (state, outbox) => {
  let now = seated({ ...state, edition: 0, rules: state.terms[0] });
  for (const waiting of outbox) {
    const { kind, game, number, dropped, fields, version } = waiting;
    if (dropped || game !== now.game || fields.of) continue;
    if (kind === "rematch" && now.again) now = afterRematch(now);
    if (fields.round && version === state.version)
      now = { ...now, players: playersAfter(now, waiting) };
    if (!now.open || !(number >= now.round)) continue;
    if (kind === "round") now = afterRound(now, waiting);
    if (kind === "drop" && !fields.round) now = { ...now, count: null };
    if (kind === "hand") now = afterPart(now, waiting);
  }
  return seated(now);
};
