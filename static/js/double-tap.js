// When what was tapped moves or goes, the spot is covered for a moment, so that the second half of
// a double tap cannot land on whatever has come beneath it. This runs before the page is drawn.
{
  const COVERED = 500;
  const COVERED_IF_FINAL = 700;
  // On slow Wi-Fi the change comes late, and so does an impatient second tap.
  const WATCHED = 2000;
  const KEPT = "last-tap";

  const cover = ({ x, y, lasting }) => {
    const shield = document.documentElement.appendChild(document.createElement("div"));
    shield.className = "shield";
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    setTimeout(() => shield.remove(), lasting);
  };

  /** @type {{control: Element, tap: any}} */
  let last;
  const watcher = new MutationObserver(() => {
    const { control, tap } = last;
    const isLate = Date.now() - tap.at > WATCHED;
    if (!isLate && control.contains(document.elementFromPoint(tap.x, tap.y))) return;
    watcher.disconnect();
    if (!isLate) cover(tap);
  });

  addEventListener(
    "click",
    ({ target, detail, clientX: x, clientY: y }) => {
      const control = /** @type {Element} */ (target).closest?.("a, button");
      // A keyboard's click has no place.
      if (!control || !detail) return;
      const lasting = control.matches("[data-final]") ? COVERED_IF_FINAL : COVERED;
      last = { control, tap: { x, y, lasting, at: Date.now() } };
      watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    },
    true,
  );

  // Storage can be forbidden, and then a new page is simply not covered.
  try {
    const tap = JSON.parse(sessionStorage.getItem(KEPT));
    sessionStorage.removeItem(KEPT);
    if (Date.now() - tap?.at < WATCHED) cover(tap);
    addEventListener("pagehide", () => {
      // A link only leads somewhere. It is a button that changes the rows.
      if (last?.control.matches("button")) sessionStorage.setItem(KEPT, JSON.stringify(last.tap));
    });
  } catch {}
}
