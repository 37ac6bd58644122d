// All that the page knows, and what follows from it. link.js and input.js change the state, and
// drawing.js draws it. The host judges every move. docs/network.md describes its news.
/* global cellName, cellsBetween, columnOf, distance, rowOf, STEPS */
/* exported canFire, cellOf, fleet, heldShip, isWaiting, lastTurn, latin, markAt, opponent */
/* exported other, ownName, state, waitingShots */

/**
 * @typedef {{cells: string[]}} ShipNews
 * @typedef {object} PlayerNews
 * @property {string | null} name
 * @property {string} title
 * @property {string[]} rows
 * @property {ShipNews[] | null} ships
 * @property {ShipNews[]} sunk
 * @property {number[]} afloat
 * @property {number[]} unplaced
 *
 * @typedef {object} Line An event of the move log. Only a shot has a cell and a result.
 * @property {number} seq
 * @property {string} type
 * @property {string} text
 * @property {number} player
 * @property {string} cell
 * @property {string} result
 *
 * @typedef {object} News
 * @property {number} round
 * @property {number | null} seat
 * @property {number} version
 * @property {Line[]} events
 * @property {Line[] | null} whole
 * @property {{touching: boolean}} rules
 * @property {string} phase
 * @property {string} action
 * @property {number | null} turn
 * @property {number | null} shots_left
 * @property {number | null} winner
 * @property {string | null} reason
 * @property {number | null} rematch
 * @property {boolean} rematch_offered
 * @property {boolean} may_abandon
 * @property {string | null} abandon_from
 * @property {string} columns
 * @property {string[]} status
 * @property {string[]} rulebook
 * @property {Record<number, PlayerNews>} players
 * @property {Record<number, {connected: boolean, last_seen: string | null}>} presence
 *
 * @typedef {object} Move
 * @property {string} route
 * @property {Record<string, any>} body
 * @property {string} [cell] A shot's cell in the game's alphabet.
 * @property {number} [after] It is fixed at the first try, so that the host plays the move once.
 */

const state = {
  /** @type {News | null} */
  news: null,
  /** @type {Line[]} */
  log: [],
  /** @type {Move[]} The moves that the host has not answered yet, the oldest first. */
  waiting: [],
  /** @type {"" | "away" | "closed"} The host may come back, but a closed link stays closed. */
  trouble: "",
  /** Why the host did not take the last move. It stays until the player does something else. */
  refusal: "",
  /** Why the page did nothing at the last tap. It also goes when the game moves on. */
  advice: "",
  /** @type {"" | "surrender" | "abandon"} The move that the player is asked to confirm. */
  question: "",
  /** @type {string | null} The name in the field, while the player is changing it. */
  typedName: null,
  /** @type {number | null} The cell that is aimed at, or over which the ship in hand is held. */
  cursor: null,
  /** The ship in hand. While no ship of this length is left, the longest one is in hand. */
  hand: { length: 0, upright: false },
};

/** The host names cells in Latin letters, whatever the game's alphabet is. */
const LATIN = "ABCDEFGHIJ";

/** @param {string} name */
function cellOf(name) {
  return 10 * (Number(name.slice(1)) - 1) + LATIN.indexOf(name[0]);
}

/** @param {number} cell */
function latin(cell) {
  return cellName(cell, LATIN);
}

/** The cells of a ship such as "A1-A4". @param {string} name */
function shipOf(name) {
  const [bow, stern] = name.split("-").map(cellOf);
  return cellsBetween(bow, stern);
}

/** @param {PlayerNews} owner @param {number} cell */
function markAt(owner, cell) {
  return owner.rows[rowOf(cell)][columnOf(cell)];
}

/** @param {number | null} player */
function other(player) {
  return player === 2 ? 1 : 2;
}

/** @param {News} news */
function opponent(news) {
  return news.players[other(news.seat)];
}

/** The shots of a player's latest turn. @param {number} [player] By default, whoever fired last. */
function lastTurn(player) {
  /** @type {Line[][]} The latest turn comes first. */
  const turns = [];
  for (const shot of state.log.filter((line) => line.type === "shot")) {
    if (turns[0]?.[0].player === shot.player) turns[0].push(shot);
    else turns.unshift([shot]);
  }
  return turns.find(([shot]) => !player || shot.player === player) ?? [];
}

/** Whether a move by one of these routes is waiting. @param {string[]} routes */
function isWaiting(...routes) {
  return state.waiting.some((move) => routes.includes(move.route));
}

/** The player's name as it will be after the waiting moves. @param {News} news */
function ownName(news) {
  const given = state.waiting.filter((move) => move.route === "name").pop();
  return given?.body.name ?? news.players[news.seat ?? 1].name ?? "";
}

/**
 * The player's fleet as it will be after the waiting moves. This is the fleet that is drawn, so a
 * tap means the same on a slow link as on a quick one. The news may already hold the first move.
 * @param {News} news
 */
function fleet(news) {
  const own = news.players[news.seat ?? 1];
  const placed = (own.ships ?? []).map((ship) => ship.cells.map(cellOf));
  let ships = placed;
  let isRandom = false; // The host is asked to place ships, and has not said where they are yet.
  let isConfirmed = false;
  for (const { body } of state.waiting.filter((move) => move.route === "place")) {
    const added = (body.ships ?? []).map(shipOf);
    const lifted = [...(body.remove ?? []).map(cellOf), ...added.flat()];
    const staying = ships.filter((ship) => !ship.some((cell) => lifted.includes(cell)));
    ships = [...staying, ...added];
    if (body.auto) isRandom = true;
    else if (body.clear) [ships, isRandom] = [[], false];
    if (body.confirm) isConfirmed = true;
  }
  const left = [...own.unplaced, ...placed.map((ship) => ship.length)].sort((a, b) => b - a);
  for (const ship of ships) left.splice(left.indexOf(ship.length), 1);
  const unplaced = isRandom ? [] : left;
  const length = unplaced.includes(state.hand.length) ? state.hand.length : (unplaced[0] ?? 0);
  return { ships, placed, unplaced, length, isRandom, isConfirmed };
}

/**
 * The cells that the ship in hand would take, and whether another ship is in its way.
 * A ship that would stick out slides back onto the board.
 * @param {News} news
 * @param {number | null} cell
 */
function heldShip(news, cell) {
  const { ships, length } = fleet(news);
  const decks = ships.flat();
  if (cell === null || !length || decks.includes(cell)) return { cells: [], clashes: false };
  const step = state.hand.upright ? STEPS.Down : STEPS.Right;
  const room = news.columns.length - (state.hand.upright ? rowOf(cell) : columnOf(cell));
  const bow = cell - step * Math.max(length - room, 0);
  const cells = cellsBetween(bow, bow + step * (length - 1));
  const gap = news.rules.touching ? 0 : 1;
  return { cells, clashes: cells.some((own) => decks.some((deck) => distance(own, deck) <= gap)) };
}

/** The waiting shots whose results the news does not hold yet. */
function waitingShots() {
  const { news, waiting } = state;
  const shots = waiting.filter((move) => move.route === "fire");
  return shots.filter((shot) => !news || markAt(opponent(news), cellOf(shot.body.cell)) === ".");
}

/** A shot may wait only for a turn that is sure, and never for a later one. @param {News} news */
function canFire(news) {
  const cell = state.cursor;
  if (news.action !== "fire" || cell === null || markAt(opponent(news), cell) !== ".") return false;
  const waiting = waitingShots().map((shot) => cellOf(shot.body.cell));
  return waiting.length < (news.shots_left ?? 1) && !waiting.includes(cell);
}
