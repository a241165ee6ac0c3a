// Playwright's ways to find an element and to judge it. This runs in the tab, and looks into `app`.
const page = app.document;
const tidy = (text) => text.replace(/\s+/g, " ").trim();
const fits = (text, wanted, isExact) =>
  isExact ? tidy(text) === wanted : tidy(text).toLowerCase().includes(wanted.toLowerCase());
const under = (root, selector = "*:not(head, head *, script, style, noscript)") => [
  ...root.querySelectorAll(selector),
];

const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true });
const isVisible = (element) => {
  const { width, height } = element.getBoundingClientRect();
  return isDrawn(element) && width > 0 && height > 0;
};
const isEnabled = (element) => !element.closest(":disabled, [aria-disabled=true]");

const ROLES = {
  alert: "[role=alert]",
  button: "button, input[type=submit], [role=button]",
  link: "a[href]:not([role])",
  searchbox: "input[type=search]",
  textbox: "textarea, input:not([type]), input[type=text]",
};
const isSpoken = (element) => !element.closest("[aria-hidden=true]") && isDrawn(element);
const spoken = (node) => {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || !isSpoken(node)) return "";
  const text = node.getAttribute("aria-label") ?? [...node.childNodes].map(spoken).join("");
  return app.getComputedStyle(node).display === "inline" ? text : ` ${text} `;
};
const labelsOf = (element) => {
  const ids = element.getAttribute("aria-labelledby")?.split(" ");
  if (ids) return [ids.map((id) => page.getElementById(id).textContent).join(" ")];
  if (element.hasAttribute("aria-label")) return [element.getAttribute("aria-label")];
  return [...(element.labels ?? [])].map((label) => label.textContent);
};

const inside = (search) => (found, ...how) => [
  ...new Set(found.flatMap((root) => search(root, ...how))),
];
const STEPS = {
  css: inside(under),
  text: inside((root, ...text) =>
    under(root).filter(
      (each) =>
        fits(each.textContent, ...text) &&
        ![...each.children].some((child) => fits(child.textContent, ...text)),
    ),
  ),
  label: inside((root, ...text) =>
    under(root).filter((each) => labelsOf(each).some((label) => fits(label, ...text))),
  ),
  role: inside((root, role, ...name) =>
    under(root, ROLES[role]).filter(
      (each) => isSpoken(each) && fits(labelsOf(each).join(" ") || spoken(each), ...name),
    ),
  ),
  having: (found, text) => found.filter((each) => fits(each.textContent, text)),
  visible: (found) => found.filter(isVisible),
  nth: (found, at) => [found.at(at)].filter(Boolean),
};
const locate = (steps) =>
  steps.reduce((found, [step, ...how]) => STEPS[step](found, ...how), [page]);

const shareInView = (element) =>
  new Promise((resolve) => {
    const watch = new app.IntersectionObserver(([{ intersectionRatio }]) => {
      watch.disconnect();
      resolve(intersectionRatio);
    });
    watch.observe(element);
    // Its page may be left before it is drawn again.
    setTimeout(resolve, 1000, 0);
  });

const PRESS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];

/** Where a click reaches it, if anywhere. Should the page move meanwhile, the click is dropped. */
const aimAt = (element) => {
  if (!isVisible(element) || !isEnabled(element)) return null;
  const target = element.closest("button, a") ?? element;
  const middle = () => {
    const { x, y, width, height } = [...element.getClientRects()].find((box) => box.width);
    return [Math.round(x + width / 2), Math.round(y + height / 2)];
  };
  const isReached = () => target.contains(page.elementFromPoint(...middle()));
  if (!isReached()) element.scrollIntoView({ block: "center", behavior: "instant" });
  if (!isReached()) return null;
  const press = new AbortController();
  const watch = (event) => {
    if (!event.isTrusted) return;
    if (!target.contains(event.target)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") {
      window.hasClicked = true;
      press.abort();
    }
  };
  window.press?.abort();
  Object.assign(window, { press, hasClicked: false });
  for (const name of PRESS) app.addEventListener(name, watch, { capture: true, signal: press.signal });
  return middle();
};

/** As a paste over all of it. */
const fill = (element, text) => {
  if (!isVisible(element) || !isEnabled(element)) return false;
  element.focus();
  element.select();
  page.execCommand(text ? "insertText" : "delete", false, text);
  return true;
};

const choose = (select, wanted) => {
  const option = [...select.options].find(({ value, label }) => [value, label].includes(wanted));
  if (!option || !isVisible(select) || !isEnabled(select)) return false;
  option.selected = true;
  for (const name of ["input", "change"]) select.dispatchEvent(new app.Event(name, { bubbles: true }));
  return true;
};
