// Placing a fleet. The host judges every ship; this only keeps the one that is in hand.
/* global Board, cellOf, cellsBetween, find, latin, make, say */
/* exported Placing */

class Placing {
  upright = false;
  /** The length that the player chose. While none such is left, the longest is in hand. */
  wanted = 0;
  /** @type {number[]} The cells of the ship in hand, while it is held over the board. */
  ghost = [];
  clashes = false;
  #checking = 0;

  /**
   * @param {Link} link
   * @param {News} news
   * @param {(route: string, body: object) => Promise<void>} move
   */
  constructor(link, news, move) {
    this.link = link;
    this.own = news.players[news.seat ?? 1];
    this.change = (/** @type {object} */ body) => {
      this.ghost = [];
      return move("place", { confirm: false, ...body });
    };
    this.element = find("#placing", HTMLElement);
    this.board = new Board(find(".boards", HTMLElement, this.element), news.columns, {
      pick: (cell) => this.#pick(cell),
      point: (cell) => this.#hold(cell),
    });
    const changes = {
      shuffle: { clear: true, auto: true },
      fill: { auto: true },
      undo: { undo: true },
      clear: { clear: true },
      ready: { confirm: true },
    };
    for (const [id, body] of Object.entries(changes)) {
      find(`#${id}`, HTMLElement).addEventListener("click", () => this.change(body));
    }
    find("#rotate", HTMLElement).addEventListener("click", () => this.#rotate());
    this.element.addEventListener("keydown", (event) => {
      if (event.code === "KeyR" && !event.ctrlKey && !event.metaKey) this.#rotate();
    });
    this.board.table.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.#rotate();
    });
    this.board.table.addEventListener("pointerleave", () => {
      this.ghost = [];
      link.onChange();
    });
  }

  get length() {
    return this.own.unplaced.includes(this.wanted) ? this.wanted : this.own.unplaced[0];
  }

  /** Draws the fleet, and gives the words that say what to do next. @param {PlayerNews} own */
  draw(own) {
    this.own = own;
    const ships = (own.ships ?? []).map((ship) => ship.cells.map(cellOf));
    const accents = { [this.clashes ? "clash" : "ghost"]: this.ghost };
    this.board.draw({ caption: say("yours"), rows: own.rows, ships, accents });
    this.#drawHand();
    const isWhole = !own.unplaced.length;
    const off = { rotate: isWhole, fill: isWhole, undo: !ships.length, clear: !ships.length };
    for (const [id, is] of Object.entries(off)) find(`#${id}`, HTMLButtonElement).disabled = is;
    return say(isWhole ? "whole" : this.upright ? "down" : "across");
  }

  #drawHand() {
    const hand = find("#hand", HTMLElement);
    const { unplaced } = this.own;
    const lengths = [...new Set(unplaced)];
    if (hand.dataset.lengths !== String(unplaced)) {
      hand.dataset.lengths = String(unplaced);
      hand.replaceChildren();
      for (const length of lengths) {
        const count = unplaced.filter((other) => other === length).length;
        const button = make(hand, "button", `${"■".repeat(length)} ×${count}`);
        button.setAttribute("aria-label", say("length", { length, count }));
        button.addEventListener("click", () => {
          this.wanted = length;
          this.link.onChange();
        });
      }
    }
    [...hand.children].forEach((button, at) => {
      button.setAttribute("aria-pressed", String(lengths[at] === this.length));
    });
  }

  /** The ship in hand, slid back onto the board if it would stick out. @param {number} cell */
  #laidAt(cell) {
    const step = this.upright ? 10 : 1;
    const along = this.upright ? Math.floor(cell / 10) : cell % 10;
    const bow = cell - step * Math.max(along + this.length - this.own.rows.length, 0);
    return cellsBetween(bow, bow + step * (this.length - 1));
  }

  /** @param {number[]} cells */
  #name(cells) {
    return `${latin(cells[0])}-${latin(cells[cells.length - 1])}`;
  }

  /** @param {number} cell */
  #shipAt(cell) {
    return this.own.ships?.find((ship) => ship.cells.includes(latin(cell)));
  }

  /** @param {number} cell */
  #hold(cell) {
    const ghost = this.length && !this.#shipAt(cell) ? this.#laidAt(cell) : [];
    [this.ghost, this.clashes] = [ghost, false];
    this.link.onChange();
    clearTimeout(this.#checking);
    this.#checking = setTimeout(async () => {
      const clashes = ghost.length > 0 && (await this.link.refuses(this.#name(ghost)));
      if (this.ghost === ghost) this.clashes = clashes;
      this.link.onChange();
    }, 150);
  }

  /** Put the ship in hand down, or pick up the one that is there. @param {number} cell */
  #pick(cell) {
    const lifted = this.#shipAt(cell)?.cells.map(cellOf);
    if (lifted) {
      [this.wanted, this.upright] = [lifted.length, lifted[1] - lifted[0] === 10];
      this.change({ remove: [latin(cell)] });
    } else if (this.length) {
      this.change({ ships: [this.#name(this.#laidAt(cell))] });
    }
  }

  #rotate() {
    this.upright = !this.upright;
    if (this.ghost.length) this.#hold(this.ghost[0]);
    else this.link.onChange();
  }
}
