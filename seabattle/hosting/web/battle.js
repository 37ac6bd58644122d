// The two boards in battle. A shot takes two steps, aiming and firing, so that none is a slip.
/* global Board, cellOf, find, latin, make, say */
/* exported Battle */

class Battle {
  /** @type {number | null} */
  target = null;

  /**
   * @param {Link} link
   * @param {News} news
   * @param {(route: string, body: object) => Promise<void>} move
   */
  constructor(link, news, move) {
    this.link = link;
    this.news = news;
    this.move = move;
    this.element = find("#battle", HTMLElement);
    this.trigger = find("#fire", HTMLButtonElement);
    this.trigger.addEventListener("click", () => this.#fire());
    const input = {
      pick: (/** @type {number} */ cell) => (cell === this.target ? this.#fire() : this.#aim(cell)),
      point: (/** @type {number} */ cell, byKey = false) => byKey && this.#aim(cell),
    };
    // The board to fire at comes first, where a phone shows it without scrolling.
    this.sides = (news.seat === 1 ? [2, 1] : [1, 2]).map((owner) => {
      const isEnemy = news.seat !== null && owner !== news.seat;
      const board = new Board(this.element, news.columns, isEnemy ? input : undefined);
      const tally = make(board.table.createTFoot().insertRow(), "td");
      tally.colSpan = news.columns.length + 1;
      return { owner, board, tally };
    });
  }

  /** The mark of the cell that is aimed at. */
  get mark() {
    const { rows } = this.news.players[this.sides[0].owner];
    return this.target === null ? null : rows[Math.floor(this.target / 10)][this.target % 10];
  }

  get canFire() {
    return this.news.action === "fire" && this.mark === "." && !this.link.busy;
  }

  /** Draws the boards, and gives the words that say what to do next. @param {News} news */
  draw(news) {
    this.news = news;
    const isAiming = news.seat !== null && news.phase === "battle";
    if (!isAiming) this.target = null;
    for (const { owner, board, tally } of this.sides) {
      const { title, rows, ships, sunk, afloat } = news.players[owner];
      const shots = this.link.protocol.filter((at) => at.type === "shot" && at.player !== owner);
      board.draw({
        caption: owner === news.seat ? say("yours") : title,
        rows,
        ships: (ships ?? sunk).map((ship) => ship.cells.map(cellOf)),
        accents: {
          fresh: shots.slice(-1).map((shot) => cellOf(shot.cell ?? "")),
          aimed: this.target === null || owner === news.seat ? [] : [this.target],
        },
      });
      board.table.classList.toggle("active", news.turn !== null && news.turn !== owner);
      tally.textContent = afloat.length ? say("afloat", { lengths: afloat.join(" ") }) : "";
    }
    const cell = this.target === null ? "" : this.sides[0].board.name(this.target);
    this.trigger.hidden = !isAiming;
    this.trigger.ariaDisabled = String(!this.canFire);
    this.trigger.textContent = this.mark === "." ? say("fireAt", { cell }) : say("fire");
    if (this.mark && this.mark !== ".") return say("known", { cell, result: say(this.mark) });
    return news.action === "fire" ? say("aim") : "";
  }

  /** @param {number} cell */
  #aim(cell) {
    this.target = cell;
    this.link.onChange();
  }

  #fire() {
    if (!this.canFire || this.target === null) return;
    const cell = latin(this.target);
    this.target = null;
    this.move("fire", { cell });
  }
}
