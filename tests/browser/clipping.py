"""Finding text that cannot be read whole."""

_CLIPPED = """() => {
  const faults = new Set();
  const fault = (why, element) => faults.add(`${why}: ${element.outerHTML.slice(0, 140)}`);
  const isShown = (element) => !element.closest(".unseen, .card, option, textarea")
    && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const sticksOut = (line, left, right) => line.left < left - 1 || line.right > right + 1;
  // A font's box is taller than its letters.
  const hangsOut = (line, { top, bottom }) =>
    line.top + line.height / 4 < top || line.bottom - line.height / 4 > bottom;

  const whyCut = (line, element, isNumber) => {
    let scrollsDown = false;
    for (let box = element; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box), edges = box.getBoundingClientRect();
      if (/auto|scroll/.test(style.overflowX) && box.scrollWidth > box.clientWidth + 1) {
        if (!box.matches(".sheet, .whose")) return "scrolls sideways";
        const isPinned = element.closest("tr > :first-child");
        const left = edges.left + (isPinned ? 0 : parseFloat(style.scrollPaddingLeft) || 0);
        const isInSight = line.right > left + 2 && line.left < edges.right - 2;
        return isNumber && isInSight && sticksOut(line, left, edges.right) && "half a number";
      }
      scrollsDown ||= /auto|scroll/.test(style.overflowY);
      const holdsIt = style.overflowX !== "visible" || box.matches("button, .button, td, th, svg");
      if (holdsIt && sticksOut(line, edges.left, edges.right)) return "cut at the side";
      if (holdsIt && !scrollsDown && hangsOut(line, edges)) return "cut above or below";
    }
    return sticksOut(line, 0, innerWidth) && "off the screen";
  };

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode, element = text.parentElement;
    if (!text.data.trim() || !isShown(element)) continue;
    const isNumber = /^\\s*[+−-]?\\d+\\s*$/.test(text.data);
    range.selectNode(text);
    // A range does not know that a chart's text has been narrowed.
    const drawn = element.closest("svg") ? element : range;
    const lines = [...drawn.getClientRects()].filter(({ width }) => width);
    if (isNumber && lines[1]?.top > lines[0]?.top) fault("a number on two lines", element);
    if (/\\p{L}…/u.test(text.data) && element.closest("svg")) fault("shortened", element);
    for (const line of lines) {
      const why = whyCut(line, element, isNumber);
      if (why) fault(why, element);
    }
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const field of [...document.querySelectorAll("select, input")].filter(isShown)) {
    const style = getComputedStyle(field);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const text = field.selectedOptions?.[0]?.text ?? (field.inputMode === "numeric" && field.value);
    const wraps = field.options && style.appearance === "none" && style.whiteSpace === "normal";
    if (text && !wraps && pen.measureText(text).width > room + 1)
      fault(`no room for ${text}`, field);
  }
  return [...faults];
}"""


def clipped(page):
    """What is wrong with each piece of text that is cut off, with every fold open."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    return page.evaluate(_CLIPPED)
