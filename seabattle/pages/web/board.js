// A board, as every page draws it. A cell is the number 10 × row + column, on a board of any size.
/* global make, say, usesKeys */
/* exported Board, cellsBetween */

/**
 * @typedef {object} Drawing
 * @property {string} caption
 * @property {string} [note] A few words beside the caption.
 * @property {boolean} [active] Whether the board is under fire.
 * @property {string[]} rows A mark for each cell, as the commands print them.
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

/**
 * A straight ship's cells.
 * @param {number} bow
 * @param {number} stern
 */
function cellsBetween(bow, stern) {
  const step = stern - bow < 10 ? 1 : 10;
  return Array.from({ length: (stern - bow) / step + 1 }, (_, deck) => bow + deck * step);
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

  /** @param {number} cell */
  name(cell) {
    return this.columns[cell % 10] + (Math.floor(cell / 10) + 1);
  }

  /** @param {Drawing} drawing */
  draw({ caption, note = "", active = false, rows, ships = [], accents = {}, chances }) {
    this.caption.textContent = caption;
    this.note.textContent = note;
    this.table.setAttribute("aria-label", caption);
    this.element.classList.toggle("active", active);
    const highest = Math.max(1, ...(chances ?? []));
    for (const [cell, element] of this.cells) {
      const [x, y] = [cell % 10, Math.floor(cell / 10)];
      const mark = rows[y][x];
      const hull = ships.find((ship) => ship.includes(cell));
      const isHeated = chances && mark === ".";
      const chance = isHeated ? chances[y * rows.length + x] : 0;
      const own = Object.keys(accents).filter((accent) => accents[accent].includes(cell));
      const joins = Object.entries({ west: -1, east: 1, north: -10, south: 10 })
        .filter(([, step]) => hull?.includes(cell + step))
        .map(([side]) => side);
      const kinds = [...(hull ? ["hull", ...joins] : []), ...(isHeated ? ["heat"] : [])];
      element.className = ["cell", MARKS[mark], ...kinds, ...own].join(" ");
      element.textContent = chance ? String(chance) : "";
      element.style.setProperty("--heat", String(chance && 0.15 + 0.85 * (chance / highest) ** 2));
      const told = [say(mark), isHeated && `${chance}%`, own.includes("best") && say("best")];
      element.setAttribute("aria-label", [this.name(cell), ...told.filter(Boolean)].join(", "));
    }
  }

  /** @param {BoardInput} input */
  #listen({ pick, point }) {
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };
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
        const step = steps[event.key];
        const staysInRow = Math.floor((cell + step) / 10) === Math.floor(cell / 10);
        if (staysInRow || Math.abs(step) > 1) this.cells.get(cell + step)?.focus();
        // A key that is held down must not pick a cell again and again.
        if (step || (event.repeat && event.key !== "Tab")) event.preventDefault();
      });
    }
  }
}
