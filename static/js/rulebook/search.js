// Searches the one-page rulebook by word. It needs no server, so it stands in for Ask offline.
import { all, make, one } from "../core/page.js";

const MOST_FOUND = 6;
// How much a word counts in a title or headline, against 1 in the rest.
const HEADING = 3;

/**
 * The starts of the words, which is enough to make most forms of a word equal in any language.
 * @param {string} text
 */
const stems = (text) => {
  const plain = text.normalize("NFKC").toLowerCase().replaceAll("ё", "е").replaceAll("уно", "uno");
  const words = plain.match(/\+?\d+|\p{L}{2,}/gu) ?? [];
  return new Set(words.map((word) => word.slice(0, 4)));
};

/** @param {Element[]} elements */
const textOf = (elements) => elements.map((element) => element.textContent).join(" ");

/** @param {HTMLElement} element An entry, or one of its cases. */
const read = (element) => {
  const entry = element.closest("article");
  const own = (/** @type {string} */ selector) => all(`:scope > :is(${selector})`, element);
  const heading = own(element === entry ? "h3, .rule-headline" : "p:not(:last-child)");
  const rest = own(element === entry ? ".rule-reason, .rule-tags" : "p:last-child");
  const pinned = all(".rule-pinned", entry);
  return {
    id: entry.id,
    lines: [heading[0], ...all(".rule-premise", entry), ...pinned, ...heading.slice(1), ...rest],
    heading: stems(`${textOf([...heading, ...pinned])} ${element.dataset.words}`),
    rest: stems(textOf([...rest, ...own(".rule-notes"), one("h3", entry)])),
  };
};

const answers = all("[data-words]").map(read);

/** Rare words count most, so a whole question can be typed. @param {string} text */
const find = (text) => {
  const scores = answers.map(() => 0);
  for (const stem of stems(text)) {
    const hits = answers.map(({ heading, rest }) =>
      heading.has(stem) ? HEADING : +rest.has(stem),
    );
    const rarity = Math.log(answers.length / (hits.filter(Boolean).length || 1));
    hits.forEach((hit, at) => {
      scores[at] += hit * rarity;
    });
  }
  const places = [...scores.keys()].filter((at) => scores[at] > 0);
  return places.sort((a, b) => scores[b] - scores[a]).map((at) => answers[at]);
};

/** @param {Element} line */
const copy = (line) => {
  const isHeadline = line.matches(".rule-headline");
  const content = [...line.cloneNode(true).childNodes];
  if (isHeadline) return make("p", {}, make("b", {}, ...content));
  return make("div", { className: line.className }, ...content);
};

const search = one("#search");
const box = one("input", search);
const status = one("[role=status]", search);
const list = one("ul", search);

const update = () => {
  const found = find(box.value).slice(0, MOST_FOUND);
  list.replaceChildren(
    ...found.map(({ id, lines }) =>
      make("li", { className: "link" }, make("a", { href: `#${id}` }, ...lines.map(copy))),
    ),
  );
  list.hidden = !found.length;
  status.textContent = box.value.trim() ? status.dataset[found.length ? "found" : "none"] : "";
};

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", update);
search.hidden = false;
update();
// Showing the box has moved the entry that the address names.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
