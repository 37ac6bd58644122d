// A board, as every page draws it. A cell is the number 10 × row + column, on a board of any size.
/* global make, say, usesKeys */
/* exported Board, cellName, cellsBetween, columnOf, distance, rowOf, STEPS */

/**
 * @typedef {object} Drawing
 * @property {string} caption
 * @property {string} [note] A few words beside the caption.
 * @property {boolean} [active] Whether the board is under fire.
 * @property {(cell: number) => string} markOf Gives a cell's mark, as the commands print it.
 * @property {number[][]} [ships] The cells of each ship whose hull is drawn.
 * @property {Record<string, number[]>} [accents] For each CSS class, the cells that have it.
 * @property {number[]} [chances] In per cent, row by row.
 *
 * @typedef {object} BoardInput
 * @property {(cell: number) => void} pick
 * @property {(cell: number, byKey?: boolean) => void} point
 */

/** @type {Record<string, string>} */
const MARKS = { ".": "unknown", o: "miss", x: "hit", "#": "sunk", S: "deck", "-": "cleared" };
/** @type {Record<string, number>} How far the next cell is in each direction. */
const STEPS = { Left: -1, Right: 1, Up: -10, Down: 10 };

/** @param {number} cell */
function rowOf(cell) {
  return Math.floor(cell / 10);
}

/** @param {number} cell */
function columnOf(cell) {
  return cell % 10;
}

/** A cell's name, such as "B7". @param {number} cell @param {string} letters */
function cellName(cell, letters) {
  return letters[columnOf(cell)] + (rowOf(cell) + 1);
}

/** It is 1 for cells that touch, even at a corner. @param {number} one @param {number} other */
function distance(one, other) {
  return Math.max(Math.abs(rowOf(one) - rowOf(other)), Math.abs(columnOf(one) - columnOf(other)));
}

/** A straight ship's cells. @param {number} bow @param {number} stern */
function cellsBetween(bow, stern) {
  const step = rowOf(bow) === rowOf(stern) ? STEPS.Right : STEPS.Down;
  const cells = [];
  for (let cell = bow; cell <= stern; cell += step) cells.push(cell);
  return cells;
}

class Board {
  /**
   * @param {Element} parent
   * @param {string} columns Their letters.
   * @param {BoardInput} [input]
   *   Makes the cells buttons. They are pointed at with the mouse or the arrows.
   */
  constructor(parent, columns, input) {
    this.columns = columns;
    this.element = make(parent, "div");
    this.element.className = "board";
    const heading = make(this.element, "div");
    heading.className = "caption";
    this.caption = make(heading, "span");
    this.note = make(heading, "small");
    this.table = make(this.element, "table");
    /** @type {Map<number, HTMLElement>} */
    this.cells = new Map();
    const header = this.table.createTHead().insertRow();
    header.insertCell();
    for (const letter of columns) make(header, "th", letter).scope = "col";
    const body = this.table.createTBody();
    for (let y = 0; y < columns.length; y++) {
      const row = body.insertRow();
      make(row, "th", String(y + 1)).scope = "row";
      for (let x = 0; x < columns.length; x++) {
        const element = make(row.insertCell(), input ? "button" : "span");
        if (!input) element.setAttribute("role", "img");
        this.cells.set(10 * y + x, element);
      }
    }
    if (input) this.#listen(input);
    for (const kind of ["click", "focusin"]) {
      this.element.addEventListener(kind, () => this.enlarge());
    }
  }

  /** Make this the large board on a phone, and the board beside it the small one. */
  enlarge() {
    for (const board of this.element.parentElement?.children ?? []) {
      board.classList.toggle("small", board !== this.element);
    }
  }

  /** @param {Drawing} drawing */
  draw({ caption, note = "", active = false, markOf, ships = [], accents = {}, chances }) {
    this.caption.textContent = caption;
    this.note.textContent = note;
    this.table.setAttribute("aria-label", caption);
    this.element.classList.toggle("active", active);
    const highest = Math.max(1, ...(chances ?? []));
    for (const [cell, element] of this.cells) {
      const mark = markOf(cell);
      const classes = ["cell", MARKS[mark]];
      const label = [cellName(cell, this.columns), say(mark)];
      const hull = ships.find((ship) => ship.includes(cell));
      if (hull) classes.push("hull");
      for (const [side, step] of Object.entries(STEPS)) {
        if (hull?.includes(cell + step)) classes.push(side.toLowerCase());
      }
      let chance = 0;
      if (chances && mark === ".") {
        chance = chances[rowOf(cell) * this.columns.length + columnOf(cell)];
        classes.push("heat");
        label.push(`${chance}%`);
      }
      classes.push(...Object.keys(accents).filter((accent) => accents[accent].includes(cell)));
      if (classes.includes("best")) label.push(say("best"));
      // Even the least chance is brighter than none, and the square makes the best ones stand out.
      const brightness = chance ? 0.15 + 0.85 * (chance / highest) ** 2 : 0;
      element.className = classes.join(" ");
      element.textContent = chance ? String(chance) : "";
      element.style.setProperty("--heat", String(brightness));
      element.setAttribute("aria-label", label.join(", "));
    }
  }

  /** @param {BoardInput} input */
  #listen({ pick, point }) {
    this.table.setAttribute("role", "grid");
    for (const [cell, element] of this.cells) {
      // The board is one stop for Tab, and the arrows move within it.
      element.tabIndex = cell ? -1 : 0;
      element.addEventListener("click", () => pick(cell));
      element.addEventListener("pointerenter", (event) => {
        if (event.pointerType === "mouse") point(cell);
      });
      element.addEventListener("focus", () => {
        for (const other of this.cells.values()) other.tabIndex = other === element ? 0 : -1;
        if (usesKeys()) point(cell, true);
      });
      element.addEventListener("keydown", (event) => {
        const step = STEPS[event.key.replace("Arrow", "")];
        if (step && distance(cell, cell + step) === 1) this.cells.get(cell + step)?.focus();
        // A key that is held down must not pick a cell again and again.
        if (step || (event.repeat && event.key !== "Tab")) event.preventDefault();
      });
    }
  }
}
