// What the phone shows of a round, or of a part of one, until the server has it.
import { fill } from "../core/page.js";
import { gainsOf, isCounted, listIn, opponentsOf, pointsOf, sum } from "./entry.js";
import { words } from "./views.js";

/** @type {(where: Record<string, any>, fields: import("./entry.js").Fields, line?: string) => Record<string, any>} */
export const about = (
  { game, number, playing, terms, players = playing },
  fields,
  line = words.roundLine,
) => {
  const name = (seat) => players.find((player) => player.seat === +seat)?.name;
  const gains = Object.entries(gainsOf(fields, terms, playing));
  const opponents = fields.winner ? opponentsOf(fields.winner, playing) : [];
  const counted = opponents.filter(({ seat }) => isCounted(fields, seat));
  const isPart =
    terms.cards && !fields.taps && counted.length < opponents.length && line === words.roundLine;
  const wentOut = fill(words.wentOut, { name: name(fields.winner) });
  const plus = gains.map(([seat, points]) =>
    fill("{name} +{points}", { name: name(seat), points }),
  );
  let parts = terms.own ? [wentOut, ...plus] : terms.cards ? plus : [wentOut];
  if (isPart)
    parts = [
      wentOut,
      ...counted.map((each) =>
        fill(words.handOf, { ...each, points: pointsOf(fields, each.seat, terms) }),
      ),
    ];
  if (fields.order) parts = [listIn(fields.order).map(name).join(" → ")];
  return {
    game,
    number,
    playing: playing.map(({ seat, name, team }) => ({ seat, name, team })),
    line,
    result: parts.join(", "),
    gains: Object.fromEntries(gains.map(([seat, points]) => [name(seat), points])),
    shown: terms.cards && !isPart ? `${sum(gains.map(([, points]) => points))}` : "",
  };
};

/** @param {import("./standings.js").Standing} now */
export const whereIs = ({ game, round, playing, players, rules }) => ({
  game,
  number: round,
  playing,
  players,
  terms: rules,
});
