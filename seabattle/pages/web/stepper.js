// Stepping through a game, shot by shot. `stepping.py` makes the data, and says what it holds.
/* global Board, cellName, cellsBetween, columnOf, distance, find, fit, make, rowOf, say, tell */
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

/** @type {Record<string, string>} The mark that a miss, a hit and a sinking leave. */
const SHOT_MARKS = { m: "o", h: "x", s: "#" };

/** Read shots such as "m04H17". A capital is a shot of player 2. @param {string} text */
function readShots(text) {
  return [...text.matchAll(/(\D)(\d\d)/g)].map(([, letter, cell]) => ({
    shooter: letter === letter.toLowerCase() ? 0 : 1,
    cell: Number(cell),
    mark: SHOT_MARKS[letter.toLowerCase()],
  }));
}

/** Read a fleet such as "0003 2545", which gives the two ends of each ship. @param {string} text */
function readFleet(text) {
  const ships = [...text.matchAll(/(\d\d)(\d\d)/g)];
  return ships.map(([, bow, stern]) => cellsBetween(Number(bow), Number(stern)));
}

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
    this.shots = readShots(game.shots);
    this.sides = game.fleets.flatMap((fleet, owner) => {
      if (fleet === null) return []; // A solo game has one fleet.
      return [{ owner, board: new Board(boards, game.columns), ships: readFleet(fleet) }];
    });
    this.slider.max = String(this.shots.length);
    this.go(position);
  }

  /** @param {number} position */
  go(position) {
    this.position = Math.min(Math.max(position, 0), this.shots.length);
    this.slider.valueAsNumber = this.position;
    this.#drawBoards();
    this.#drawNews();
    this.stage.dispatchEvent(new Event("step"));
  }

  /** The chances before the last shot, or before the first, while the heat map is on. */
  get heat() {
    return this.#isOn("heat") ? this.judge?.(Math.max(this.position, 1)) : undefined;
  }

  /** Where the game stands, such as "Shot 1 of 112". */
  get place() {
    const number = this.position;
    return say(number ? "shot" : "start", { number, total: this.shots.length });
  }

  /** @param {string} name A checkbox's name. */
  #isOn(name) {
    return Boolean(this.stage.querySelector(`[name=${name}]:checked`));
  }

  #drawBoards() {
    const fired = this.shots.slice(0, this.position);
    const last = fired[fired.length - 1];
    const shooter = (last ?? this.shots[0])?.shooter;
    for (const { owner, board, ships } of this.sides) {
      const isTarget = owner !== shooter;
      const heat = isTarget ? this.heat : undefined;
      const taken = fired.filter((shot) => shot.shooter !== owner);
      const sinkings = taken.filter((shot) => shot.mark === "#");
      const sunk = ships.filter((ship) => sinkings.some((shot) => ship.includes(shot.cell)));
      board.draw({
        caption: this.game.names[owner],
        active: isTarget && Boolean(last),
        markOf: (cell) => this.#markOf(cell, taken, sunk.flat()),
        ships: this.#isOn("ships") ? ships : sunk,
        accents: { fresh: isTarget && last ? [last.cell] : [], best: heat ? [heat.best] : [] },
        chances: heat?.chances,
      });
      if (isTarget) board.enlarge();
    }
  }

  /** @param {number} cell @param {Shot[]} taken @param {number[]} sunk */
  #markOf(cell, taken, sunk) {
    if (sunk.includes(cell)) return "#";
    const shot = taken.find((each) => each.cell === cell);
    if (shot) return shot.mark;
    return !this.game.touching && sunk.some((deck) => distance(deck, cell) === 1) ? "-" : ".";
  }

  #drawNews() {
    const news = find(".news", HTMLElement, this.stage);
    const shot = this.shots[this.position - 1];
    news.replaceChildren();
    make(news, "p", this.place).className = "place faint";
    if (shot) {
      const xy = this.game.xy ? ` (${columnOf(shot.cell)},${rowOf(shot.cell)})` : "";
      const cell = cellName(shot.cell, this.game.columns) + xy;
      const who = this.game.names[shot.shooter];
      const sentence = say("fires", { who, cell, result: say(shot.mark) });
      tell(make(make(news, "p"), "strong"), sentence, [who]);
      make(news, "p", this.judge?.(this.position)?.text).className = "verdict";
    }
    fit(news);
  }
}
