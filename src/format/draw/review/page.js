// Steps through each game, by showing the shapes that belong to a move.

"use strict";

/**
 * Makes the buttons, the rows and the arrow keys of one game work.
 * @param {HTMLElement} section
 */
function setUpReview(section) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...section.querySelectorAll(selector)]);
  const rows = all("[data-move]");
  const [status] = all("[role=status]");
  const [list] = all(".moves");
  let current = rows.length;

  /**
   * Shows the board after a move, or with the main line in its place.
   * @param {number} number
   * @param {boolean} isLine
   */
  function show(number, isLine) {
    current = Math.max(0, Math.min(rows.length, number));
    const played = isLine ? current - 1 : current;
    for (const shape of all("[data-from]")) {
      const isOn = Number(shape.dataset.from) <= played && played <= Number(shape.dataset.to);
      shape.classList.toggle("off", !isOn || (isLine && "mark" in shape.dataset));
    }
    for (const line of all("[data-line]")) {
      line.classList.toggle("off", !isLine || Number(line.dataset.line) !== current);
    }
    rows.forEach((row, place) => row.setAttribute("aria-current", String(place + 1 === current)));
    const row = rows[current - 1];
    const comment = row?.dataset.comment ?? "Before the first move.";
    status.textContent = isLine ? `${comment} The board shows that line, from A on.` : comment;
    list.scrollTop = (row?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  for (const button of all("[data-by]")) {
    button.addEventListener("click", () => show(current + Number(button.dataset.by), false));
  }
  rows.forEach((row, place) => {
    row.addEventListener("click", ({ target }) => {
      show(place + 1, target instanceof HTMLElement && "better" in target.dataset);
    });
  });
  section.addEventListener("keydown", (event) => {
    if (!event.altKey && (event.key === "ArrowLeft" || event.key === "ArrowRight")) {
      event.preventDefault();
      show(current + (event.key === "ArrowLeft" ? -1 : 1), false);
    }
  });

  // The last blunder is the one that decided the game.
  show(Number(all(".blunder").pop()?.dataset.move ?? current), false);
}

document.querySelectorAll("section").forEach(setUpReview);
document.querySelector("section")?.focus({ preventScroll: true });
