// Stepping through a game, shot by shot. `stepping.py` makes the data, and says what it holds.
/* global Board, cellsBetween, find, make, say, tell */
/* exported Stepper */

/**
 * @typedef {object} GameData
 * @property {string} columns
 * @property {string[]} names
 * @property {(string | null)[]} fleets
 * @property {string} shots
 * @property {boolean} [touching]
 * @property {boolean} [xy] Name cells as the contest does too.
 *
 * @typedef {{shooter: number, cell: number, mark: string}} Shot The shooter is 0 or 1.
 * @typedef {{text: string, chances: number[], best: number}} Judgement
 */

class Stepper {
  /** @type {GameData} */
  game = { columns: "", names: [], fleets: [], shots: "" };
  /** @type {Shot[]} */
  shots = [];
  /** @type {{owner: number, board: Board, ships: number[][]}[]} */
  sides = [];
  /** How many shots have been fired. */
  position = 0;

  /**
   * @param {HTMLElement} stage It holds the markup of `stepper.html`, and a checkbox `ships`.
   * @param {(number: number) => Judgement | undefined} [judge]
   *   What was known before the shot of this number. The checkbox `heat` draws its chances.
   */
  constructor(stage, judge) {
    this.stage = stage;
    this.judge = judge;
    this.slider = find("[type=range]", HTMLInputElement, stage);
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    stage.addEventListener("change", () => this.go(this.position));
    for (const button of stage.querySelectorAll("[data-step]")) {
      const step = Number(button.getAttribute("data-step"));
      button.addEventListener("click", () => this.go(this.position + step));
    }
    document.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isOurs = stage.offsetParent && event.target !== this.slider && !event.altKey;
      if (step && isOurs) this.go(this.position + step);
    });
    // Empty boards say nothing on paper, so a game that is at its start is printed at its end.
    window.addEventListener("beforeprint", () => {
      if (this.position) return;
      this.go(Infinity);
      window.addEventListener("afterprint", () => this.go(0), { once: true });
    });
  }

  /** @param {GameData} game */
  open(game, position = 0) {
    const boards = find(".boards", HTMLElement, this.stage);
    boards.replaceChildren();
    this.game = game;
    this.shots = (game.shots.match(/.../g) ?? []).map((shot) => ({
      shooter: Number(shot < "a"),
      cell: Number(shot.slice(1)),
      mark: "ox#"["mhs".indexOf(shot[0].toLowerCase())],
    }));
    this.sides = game.fleets.flatMap((fleet, owner) => {
      if (fleet === null) return [];
      const ends = (fleet.match(/\d{4}/g) ?? []).map(Number);
      const ships = ends.map((both) => cellsBetween(Math.floor(both / 100), both % 100));
      return [{ owner, board: new Board(boards, game.columns), ships }];
    });
    this.slider.max = String(this.shots.length);
    this.go(position);
  }

  /** @param {number} position */
  go(position) {
    this.position = Math.min(Math.max(position, 0), this.shots.length);
    this.slider.valueAsNumber = this.position;
    const last = this.shots[this.position - 1];
    const judged = last && this.judge?.(this.position);
    const isOn = (/** @type {string} */ name) => this.stage.querySelector(`[name=${name}]:checked`);
    const heat = isOn("heat") ? judged : undefined;
    for (const { owner, board, ships } of this.sides) {
      const isTarget = last && last.shooter !== owner;
      const taken = this.shots.slice(0, this.position).filter((shot) => shot.shooter !== owner);
      const sinkings = taken.filter((shot) => shot.mark === "#");
      const sunk = ships.filter((ship) => sinkings.some((shot) => ship.includes(shot.cell)));
      board.draw({
        caption: this.game.names[owner],
        active: isTarget,
        rows: this.#rows(taken, sunk.flat()),
        ships: isOn("ships") ? ships : sunk,
        accents: isTarget ? { fresh: [last.cell], best: heat ? [heat.best] : [] } : {},
        chances: isTarget ? heat?.chances : undefined,
      });
      if ((last ?? this.shots[0])?.shooter !== owner) board.enlarge();
    }
    this.#tell(last, judged?.text);
    this.stage.dispatchEvent(new Event("step"));
  }

  /**
   * @param {Shot[]} taken
   * @param {number[]} sunk
   */
  #rows(taken, sunk) {
    const { columns, touching } = this.game;
    const lines = [...columns].map((_, at) => at);
    const mark = (/** @type {number} */ x, /** @type {number} */ y) => {
      if (sunk.includes(10 * y + x)) return "#";
      const isBeside = (/** @type {number} */ deck) =>
        Math.abs((deck % 10) - x) < 2 && Math.abs(Math.floor(deck / 10) - y) < 2;
      const shot = taken.find(({ cell }) => cell === 10 * y + x);
      return shot?.mark ?? (!touching && sunk.some(isBeside) ? "-" : ".");
    };
    return lines.map((y) => lines.map((x) => mark(x, y)).join(""));
  }

  /** Where the game stands, such as "Shot 1 of 112". */
  get place() {
    const number = this.position;
    return say(number ? "shot" : "start", { number, total: this.shots.length });
  }

  /** @param {Shot | undefined} shot */
  #tell(shot, verdict = "") {
    const news = find(".news", HTMLElement, this.stage);
    news.replaceChildren();
    make(news, "p", this.place).className = "place faint";
    if (!shot) return;
    const xy = this.game.xy ? ` (${shot.cell % 10},${Math.floor(shot.cell / 10)})` : "";
    const cell = this.sides[0].board.name(shot.cell) + xy;
    const who = this.game.names[shot.shooter];
    tell(make(make(news, "p"), "strong"), "fires", { who, cell, result: say(shot.mark) });
    make(news, "p", verdict).className = "verdict";
  }
}
