// `draw` shows the state on the page. Nothing else changes what the page shows.
/* global Board, canFire, cellName, cellOf, find, fit, fleet, heldShip, isWaiting, lastTurn, make */
/* global markAt, onAim, onPlace, opponent, other, ownName, part, say, state, tell, waitingShots */
/* exported draw, localTime */

/** @type {Record<string, string>} */
const RESULTS = { miss: "o", hit: "x", sunk: "#" };
/** A longer turn is told with one word for a run of equal results. */
const LONG_TURN = 6;
/** A longer name is cut short in the news. */
const LONG_NAME = 12;

/** @type {{placing: Board, sides: {owner: number, board: Board}[]} | undefined} */
let boards;
/** @type {Map<string, string>} */
const lastDrawn = new Map();

/**
 * Whether these values differ from the last ones under this name. A part is drawn again only then,
 * or it would lose its focus and its scrolling, and a screen reader would read it again.
 * @param {string} name
 * @param {unknown[]} values
 */
function changed(name, ...values) {
  const before = lastDrawn.get(name);
  lastDrawn.set(name, JSON.stringify(values));
  return lastDrawn.get(name) !== before;
}

/** Fill a part with these lines. @param {string} id @param {string[]} lines */
function write(id, ...lines) {
  if (!changed(id, lines)) return;
  const names = Object.values(state.news?.players ?? {}).map((player) => player.title);
  const longNames = names.filter((name) => name.length > LONG_NAME);
  part(id).replaceChildren();
  for (const line of lines.filter(Boolean)) tell(make(part(id), "span"), line, longNames);
}

function draw() {
  const { news, trouble, question, refusal, advice } = state;
  const focused = document.activeElement;
  const isClosed = trouble === "closed";
  if (news) drawBoards(news);
  drawControls(isClosed ? null : news);
  drawNews(isClosed ? null : news);
  write("rulebook", news?.rulebook.join(" ") ?? "");
  if (changed("log", news?.round, news?.version)) {
    part("log").replaceChildren();
    for (const line of [...state.log].reverse()) make(part("log"), "li", line.text);
  }
  // The keyboard must not be left on something that has gone.
  if (focused instanceof HTMLButtonElement && !focused.offsetParent) {
    part(question ? "play-on" : "news").focus({ preventScroll: true });
  }
  // What must not be missed is brought into sight, wherever the last button was.
  if (changed("urgent", news?.phase, question, refusal, advice, isClosed)) {
    part("news").scrollIntoView({ block: "nearest" });
  }
}

/** @param {News | null} news It is null until the game is open, and after its link is closed. */
function drawNews(news) {
  const { trouble, question, refusal, advice } = state;
  const isCalm = news && !question && !advice && !waitingShots().length;
  write("status", statusTold());
  write("notice", refusal, advice, troubleTold());
  write("offer", news?.rematch_offered ? say("offer", { who: nameOf(news, news.rematch) }) : "");
  write("turn", isCalm ? turnTold(news) : "");
  write("tip", isCalm && !trouble && !refusal && news.action === "place" ? placingTip(news) : "");
  write("presence", ...(news && !trouble ? presenceTold(news) : []));
  part("news").className = `news ${mood()}`;
  fit(part("news"));
  document.title = `${statusTold()} · ${find("h1", HTMLElement).textContent}`;
}

/** The most important thing that there is to say. */
function statusTold() {
  const cells = waitingShots().map((shot) => shot.cell);
  if (state.trouble === "closed") return say("closed");
  if (state.question) return say(state.question);
  if (isWaiting("surrender", "abandon", "rematch")) return say("sending");
  if (cells.length) return say("waiting", { cell: cells.join(", ") });
  return state.news?.status.join(" ") ?? say("opening");
}

function troubleTold() {
  if (!state.trouble) return "";
  if (state.trouble === "closed") return say("askAgain");
  if (state.waiting.length) return say("kept");
  return say(state.news?.phase === "over" ? "left" : "away");
}

/** The CSS class that gives the news its colour. */
function mood() {
  const { news, trouble } = state;
  if (trouble && news?.phase !== "over") return "trouble";
  if (news?.seat && news.winner === news.seat) return "won";
  return news?.action ?? "";
}

/** @param {News} news @param {number | null} player */
function nameOf(news, player) {
  return news.players[player ?? 1].title;
}

/** @param {News} news */
function turnTold(news) {
  const turn = lastTurn();
  if (!turn.length || (news.phase === "over" && news.reason !== "fleet_sunk")) return "";
  const shots = turn.map(({ cell, result }, at) => {
    const isShared = turn.length > LONG_TURN && result === turn[at + 1]?.result;
    const name = cellName(cellOf(cell), news.columns);
    return isShared ? name : `${name}\u00a0${say(RESULTS[result])}`;
  });
  const key = turn[0].player === news.seat ? "ownTurn" : "turn";
  return say(key, { who: nameOf(news, turn[0].player), shots: shots.join(", ") });
}

/** @param {News} news */
function presenceTold(news) {
  return [1, 2].filter((player) => player !== news.seat).map((player) => {
    const { connected, last_seen: seen } = news.presence[player];
    const key = connected ? "connected" : seen ? "seen" : "unseen";
    return say(key, { who: nameOf(news, player), time: seen ? localTime(seen) : "" });
  });
}

/** A time in the browser's zone, with its date unless it is today. @param {string} utc */
function localTime(utc) {
  const time = new Date(utc);
  const isToday = time.toDateString() === new Date().toDateString();
  /** @type {Intl.DateTimeFormatOptions} */
  const date = isToday ? {} : { day: "numeric", month: "short" };
  const clock = /** @type {const} */ ({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  return time.toLocaleString(document.documentElement.lang, { ...date, ...clock });
}

/** What to do next with the fleet. @param {News} news */
function placingTip(news) {
  const { length, isRandom, isConfirmed } = fleet(news);
  if (isRandom || isConfirmed) return say("sending");
  if (!length) return say("whole");
  return say(state.hand.upright ? "down" : "across");
}

/** Where the button will fire, or what it still needs. @param {News} news */
function triggerText(news) {
  if (state.cursor !== null) {
    const cell = cellName(state.cursor, news.columns);
    const mark = markAt(opponent(news), state.cursor);
    if (mark !== ".") return say("known", { cell, result: say(mark) });
    if (canFire(news)) return say("fireAt", { cell });
  }
  return say(news.action === "fire" && !waitingShots().length ? "aim" : "fire");
}

/** @param {News} news */
function makeBoards({ seat, columns }) {
  const placing = new Board(part("boards"), columns, onPlace);
  placing.element.id = "placing";
  placing.element.after(part("hand"));
  const sides = (seat === 1 ? [2, 1] : [1, 2]).map((owner) => {
    const board = new Board(part("boards"), columns, seat && owner !== seat ? onAim : undefined);
    board.element.id = `board-${owner}`;
    return { owner, board };
  });
  return { placing, sides };
}

/** @param {News} news */
function drawBoards(news) {
  boards ??= makeBoards(news);
  const isPlacing = news.action === "place";
  part("stage").classList.toggle("closed", state.trouble === "closed");
  part("stage").classList.toggle("placing", isPlacing);
  part("hand").hidden = boards.placing.element.hidden = !isPlacing;
  if (isPlacing) drawPlacing(news, boards.placing);
  // The player may have enlarged the other board, so this is chosen anew only when the turn passes.
  const front = frontOwner(news);
  const isNewTurn = changed("front", front, news.action);
  if (isNewTurn && isPlacing) boards.placing.enlarge();
  for (const { owner, board } of boards.sides) {
    board.element.hidden = isPlacing;
    if (isPlacing) continue;
    drawSide(news, owner, board);
    if (isNewTurn && owner === front) board.enlarge();
  }
}

/**
 * Whose board is the large one. A player's boards keep their places through the battle, and a
 * watcher follows the board under fire.
 * @param {News} news
 */
function frontOwner({ seat, phase, turn }) {
  if (!seat) return turn === 1 ? 2 : 1;
  return phase === "placing" ? seat : other(seat);
}

/** @param {News} news @param {number} owner @param {Board} board */
function drawSide(news, owner, board) {
  const { title, ships, sunk, afloat } = news.players[owner];
  const isTarget = news.seat === other(owner) && news.phase === "battle";
  board.draw({
    caption: owner === news.seat ? say("yours") : title,
    note: news.phase === "battle" ? say("afloat", { lengths: afloat.join(" ") }) : "",
    active: news.turn === other(owner),
    markOf: (cell) => markAt(news.players[owner], cell),
    ships: (ships ?? sunk).map((ship) => ship.cells.map(cellOf)),
    accents: {
      fresh: lastTurn(other(owner)).map((shot) => cellOf(shot.cell)),
      aimed: isTarget && state.cursor !== null ? [state.cursor] : [],
      waiting: isTarget ? waitingShots().map((shot) => cellOf(shot.body.cell)) : [],
    },
  });
}

/** @param {News} news @param {Board} board */
function drawPlacing(news, board) {
  const { ships, placed, unplaced, length, isRandom } = fleet(news);
  const held = heldShip(news, state.cursor);
  const decks = ships.flat();
  board.element.classList.toggle("unsure", isRandom);
  board.draw({
    caption: say("yours"),
    markOf: (cell) => (decks.includes(cell) ? "S" : "."),
    ships,
    accents: {
      [held.clashes ? "clash" : "ghost"]: held.cells,
      waiting: decks.filter((cell) => !placed.flat().includes(cell)),
    },
  });
  const lengths = [...unplaced, ...ships.map((ship) => ship.length)];
  for (const button of part("hand").querySelectorAll("button")) {
    const each = Number(button.value);
    const count = unplaced.filter((left) => left === each).length;
    button.hidden = !lengths.includes(each);
    button.textContent = `${"■".repeat(each)} ×${count}`;
    button.setAttribute("aria-label", say("length", { length: each, count }));
    button.setAttribute("aria-pressed", String(each === length));
    button.setAttribute("aria-disabled", String(!count));
  }
}

/** @param {News | null} news It is null while no move can be made. */
function drawControls(news) {
  const isPlaying = news?.seat && news.phase !== "over";
  const isFree = isPlaying && !state.question;
  const shown = {
    naming: isPlaying,
    save: state.typedName !== null,
    arranging: isFree && news.action === "place",
    finishing: isFree && news.action === "place",
    firing: isFree && news.action !== "place",
    leaving: isFree,
    asking: isPlaying && state.question,
    again: news?.seat && !isPlaying,
    next: news && !news.seat && news.rematch,
    more: state.news,
  };
  for (const [id, is] of Object.entries(shown)) part(id).hidden = !is;
  part("bar").setAttribute("aria-busy", String(!state.news || state.waiting.length > 0));
  if (!news?.seat) return;

  const { ships, length, isRandom, isConfirmed } = fleet(news);
  const enabled = {
    rotate: length,
    shuffle: !isRandom && !isConfirmed,
    fill: length,
    undo: ships.length && !isRandom && !isConfirmed,
    clear: (ships.length || isRandom) && !isConfirmed,
    ready: !length && !isConfirmed,
    fire: canFire(news),
    surrender: !isWaiting("surrender", "abandon"),
    abandon: !isWaiting("surrender", "abandon"),
    rematch: !isWaiting("rematch"),
  };
  for (const [id, is] of Object.entries(enabled)) part(id).setAttribute("aria-disabled", `${!is}`);
  write("direction", state.hand.upright ? "↓" : "→");
  write("fire", triggerText(news));
  write("confirm", state.question && (part(state.question).textContent ?? ""));
  if (state.typedName === null) find("#name", HTMLInputElement).value = ownName(news);
}
