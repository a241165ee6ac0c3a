// The new-game and amendment forms. The server draws them afresh after every change, and nothing
// in them is lost to a slow answer, a reload or a discarded tab.
import { offline } from "../core/connection.js";
import { all, make, one } from "../core/page.js";
import { keep, recall } from "../core/storage.js";

const form = one("form.agreeing");
const names = one("#players");
const DRAFT = `agreeing:${location.pathname}`;
const NOT_KEPT = ["csrf_token", "key", "passphrase"];
/** What to send in place of the form's own entries, once. @type {[string, string][]} */
let restored;

const hidden = (name, value) => make("input", { type: "hidden", name, value });
const fire = (type) => form.dispatchEvent(new Event(type));
const entries = () => [...new FormData(form)].filter(([name]) => !NOT_KEPT.includes(name));
// An amendment's draft is good only for the game and the rules that it started from.
const basis = () => `${form.elements.game?.value}/${form.elements.seen?.value}`;
const keepDraft = () => keep(DRAFT, { basis: basis(), entries: entries() });

/** An answer that is on its way is now out of date. Its taps go again with the next request. */
const redraw = (trigger = "redraw") => {
  keepDraft();
  fire("htmx:abort");
  fire(trigger);
};

const holdMainButton = (isHeld) => {
  for (const button of all("[data-main]", form)) button.disabled = isHeld;
};

/** A tap waits in the form, and nothing is dealt, until the screen shows what it did. */
const queue = (tap) => {
  one("#choices").append(hidden("redraw", tap));
  holdMainButton(true);
};

const addTypedNames = () => {
  const text = names?.value.trim();
  if (!text) return;
  names.before(make("span", { className: "chip" }, text, hidden("player", text)));
  names.value = "";
  redraw();
};

form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=redraw]");
  if (!button) return;
  event.preventDefault();
  addTypedNames();
  queue(button.value);
  redraw();
});

form.addEventListener("input", ({ target: control, inputType }) => {
  if (NOT_KEPT.includes(control.name)) return;
  if (control === names) {
    // Some phones' keyboards send no Enter key, only the line that it makes.
    const isList = inputType === "insertFromPaste" && /[,\n]/.test(names.value);
    if (isList || inputType === "insertLineBreak") return addTypedNames();
  } else if (one("input[name=redraw]", form)) {
    // Chosen after a preset that is still on its way, it must outlast the preset.
    const start = `set:${encodeURIComponent(control.name)}=`;
    const value = control.type === "checkbox" && !control.checked ? "" : control.value;
    for (const tap of all("input[name=redraw]", form))
      if (tap.value.startsWith(start)) tap.remove();
    queue(start + encodeURIComponent(value));
  }
  redraw(inputType ? "typed" : "redraw");
});

form.addEventListener("keydown", (event) => {
  if (
    event.key !== "Enter" ||
    event.isComposing ||
    !event.target.matches("#who :is(input, textarea), #box, .own-card input")
  )
    return;
  event.preventDefault();
  // Describing a box is not yet a deal.
  if (!event.target.matches("#who *")) event.target.blur();
  else if (event.target !== names) one("#handicap .quiet").click();
  else if (names.value.trim()) addTypedNames();
  else names.blur();
});

// Not on leaving the field, when chips would move the control that is being tapped.
form.addEventListener("change", ({ target }) => target !== names && addTypedNames());

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { body } = ctx.request;
  body.delete("passphrase");
  if (!restored) return;
  for (const [name] of entries()) body.delete(name);
  for (const [name, value] of restored) body.append(name, value);
  restored = null;
});

// A fold stays as the person left it.
form.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  for (const fold of tasks.flatMap(({ fragment }) => all("details[id]", fragment))) {
    const was = one(`#${fold.id}`);
    if (was) fold.open = was.open || (fold.open && fold.matches(".numbers *"));
  }
});

const showAsAdding = () => Object.assign(names, { rows: 1, placeholder: names.dataset.add });

// A morph sets attributes, which a control that has been touched no longer follows.
form.addEventListener("htmx:after:swap", () => {
  for (const option of all("option", form)) option.selected = option.defaultSelected;
  for (const control of all("#choices :is(input, textarea):not([type=password])")) {
    if ("checked" in control) control.checked = control.defaultChecked;
    if (control.value.trim() !== control.defaultValue.trim()) control.value = control.defaultValue;
  }
  if (names) showAsAdding();
  holdMainButton(false);
  keepDraft();
});

// Only a whole page can say what went wrong, and the main button now leads to it.
form.addEventListener("htmx:response:error", () => holdMainButton(false));
document.addEventListener("connection", () => offline || redraw());

if (names) {
  // What was typed before this script arrived is the whole list.
  if (names.value !== names.defaultValue) for (const chip of all(".player-chip")) chip.remove();
  else if (one(".player-chip")) names.value = "";
  form.append(hidden("chips", "y"));
  form.classList.add("chips");
  showAsAdding();
}

// A reload then asks for the form afresh, and the draft fills it.
if ("sent" in form.dataset) history.replaceState(null, "", location.href);
const { type } = /** @type {any} */ (performance.getEntriesByType("navigation")[0] ?? {});
// To a frame, its tab's reload is a first visit. The pocket edition's shell knows better.
const draft = (type !== "navigate" || frameElement?.matches("[data-returns]")) && recall(DRAFT);
if (draft?.basis === basis()) restored = draft.entries;
else keepDraft();
/** @type {any} */ (window).htmx.process(form);
if (restored) fire("redraw");
