// `draw` shows the state on the page. Nothing else changes what the page shows.
/* global Board, canFire, cellOf, find, fleet, heldShip, isWaiting, make, markAt, onAim */
/* global onPlace, ownName, say, state, waitingShots */
/* exported cellName, draw, localTime, part */

/** @type {Record<string, string>} */
const RESULTS = { miss: "o", hit: "x", sunk: "#" };
/** A longer turn is told in smaller letters, with one word for a run of equal results. */
const LONG_TURN = 6;
const LONG_NAME = 12;

/** @type {{placing: Board, sides: {owner: number, board: Board}[]} | undefined} */
let boards;
/** @type {Map<string, string>} */
const lastDrawn = new Map();

/** @param {string} id */
function part(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * Whether these values differ from the last ones under this name. A part is drawn again only then,
 * or it would lose its focus and its scrolling, and a screen reader would read it again.
 * @param {string} name
 * @param {unknown[]} values
 */
function changed(name, ...values) {
  const [before, now] = [lastDrawn.get(name), JSON.stringify(values)];
  lastDrawn.set(name, now);
  return before !== now;
}

/**
 * Fill a part with these lines. A long name is cut short, so that the rest stays in sight.
 * @param {string} id
 * @param {string[]} lines
 */
function write(id, ...lines) {
  if (!changed(id, lines)) return;
  const names = Object.values(state.news?.players ?? {}).map((player) => player.title);
  part(id).replaceChildren();
  for (const line of lines.filter(Boolean)) {
    const name = names.find((each) => each.length > LONG_NAME && line.includes(each)) ?? "";
    const start = line.indexOf(name);
    const element = make(part(id), "span", line.slice(0, start));
    if (name) make(element, "bdi", name).className = "who";
    element.append(line.slice(start + name.length));
  }
}

function draw() {
  const { news, trouble, question, refusal, waiting } = state;
  const focused = document.activeElement;
  const isClosed = trouble === "closed";
  const live = isClosed ? null : news;
  const shots = waitingShots().map((shot) => shot.cell);
  const isOver = news?.phase === "over";
  if (news) drawBoards(news);

  let status = news?.status.join(" ") ?? say("opening");
  if (shots.length) status = say("waiting", { cell: shots.join(", ") });
  if (isWaiting("surrender", "abandon", "rematch")) status = say("sending");
  if (question) status = say(question);
  if (isClosed) status = say("closed");
  const away = trouble === "away" ? say(waiting.length ? "kept" : isOver ? "left" : "away") : "";
  const isCalm = live && !question && !shots.length;
  write("status", status);
  write("notice", refusal, isClosed ? say("askAgain") : away);
  write("offer", live?.rematch_offered ? say("offer", { who: nameOf(live, live.rematch) }) : "");
  write("turn", isCalm && !(isOver && live.reason !== "fleet_sunk") ? turnTold(live) : "");
  write("tip", isCalm && live.action === "place" && !trouble && !refusal ? placingTip(live) : "");
  write("presence", ...(live && !trouble ? presenceTold(live) : []));
  part("turn").classList.toggle("long", lastTurn().length > LONG_TURN);
  const mood = news?.seat && news.winner === news.seat ? "won" : (news?.action ?? "");
  part("news").className = `news ${trouble && !isOver ? "trouble" : mood}`;
  document.title = `${status} · ${find("h1", HTMLElement).textContent}`;

  drawControls(live);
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
  if (changed("urgent", news?.phase, question, refusal, isClosed)) {
    part("news").scrollIntoView({ block: "nearest" });
  }
}

/** @param {News} news @param {number | null} player */
function nameOf(news, player) {
  return news.players[player ?? 1].title;
}

/** The shots of a player's latest turn. @param {number} [player] By default, whoever fired last. */
function lastTurn(player) {
  /** @type {Line[][]} */
  const turns = [];
  for (const shot of state.log.filter((line) => line.type === "shot")) {
    if (turns[0]?.[0].player === shot.player) turns[0].push(shot);
    else turns.unshift([shot]);
  }
  return turns.find(([shot]) => !player || shot.player === player) ?? [];
}

/** @param {News} news */
function turnTold(news) {
  const turn = lastTurn();
  if (!turn.length) return "";
  const shots = turn.map(({ cell, result }, at) => {
    const isShared = turn.length > LONG_TURN && result === turn[at + 1]?.result;
    return cellName(cellOf(cell)) + (isShared ? "" : `\u00a0${say(RESULTS[result])}`);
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
  return say(!length ? "whole" : state.hand.upright ? "down" : "across");
}

/** Where the button will fire, or what it still needs. @param {News} news */
function triggerText(news) {
  const cell = cellName(state.cursor);
  const mark = state.cursor === null ? "." : markAt(news, state.cursor);
  if (mark !== ".") return say("known", { cell, result: say(mark) });
  if (canFire(news)) return say("fireAt", { cell });
  return say(news.action === "fire" && !waitingShots().length ? "aim" : "fire");
}

/** A cell's name in the game's alphabet. @param {number | null} cell */
function cellName(cell) {
  return cell === null ? "" : (boards?.placing.name(cell) ?? "");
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

/** @param {Board} board @param {Drawing} drawing */
function drawBoard(board, drawing) {
  if (changed(board.element.id, drawing)) board.draw(drawing);
}

/** @param {News} news */
function drawBoards(news) {
  const { placing, sides } = (boards ??= makeBoards(news));
  const isPlacing = news.action === "place";
  placing.element.hidden = part("hand").hidden = !isPlacing;
  part("stage").classList.toggle("closed", state.trouble === "closed");
  part("stage").classList.toggle("placing", isPlacing);
  if (isPlacing) drawPlacing(news, placing);
  for (const { owner, board } of sides) {
    const { title, rows, ships, sunk, afloat } = news.players[owner];
    const isTarget = Boolean(news.seat) && owner !== news.seat && news.phase === "battle";
    board.element.hidden = isPlacing;
    if (isPlacing) continue;
    drawBoard(board, {
      caption: owner === news.seat ? say("yours") : title,
      note: news.phase === "battle" ? say("afloat", { lengths: afloat.join(" ") }) : "",
      active: news.turn === 3 - owner,
      rows,
      ships: (ships ?? sunk).map((ship) => ship.cells.map(cellOf)),
      accents: {
        fresh: lastTurn(3 - owner).map((shot) => cellOf(shot.cell)),
        aimed: isTarget && state.cursor !== null ? [state.cursor] : [],
        waiting: isTarget ? waitingShots().map((shot) => cellOf(shot.body.cell)) : [],
      },
    });
  }
  // A player's boards keep their places through the battle. A watcher follows the one under fire.
  const front = news.seat ? Number(news.phase === "placing") : Number(news.turn === 1);
  if (changed("front", front, news.action)) (isPlacing ? placing : sides[front].board).enlarge();
}

/** @param {News} news @param {Board} board */
function drawPlacing(news, board) {
  const { ships, placed, unplaced, length, isRandom } = fleet(news);
  const held = heldShip(news, state.cursor);
  const [decks, indices] = [ships.flat(), [...news.columns].map((_, at) => at)];
  board.element.classList.toggle("unsure", isRandom);
  drawBoard(board, {
    caption: say("yours"),
    rows: indices.map((y) => indices.map((x) => (decks.includes(10 * y + x) ? "S" : ".")).join("")),
    ships,
    accents: {
      [held.clashes ? "clash" : "ghost"]: held.cells,
      waiting: decks.filter((cell) => !placed.flat().includes(cell)),
    },
  });
  const lengths = [...new Set([...unplaced, ...ships.map((ship) => ship.length)])];
  for (let each = news.columns.length; each > 0; each--) {
    const button = find(`[value="${each}"]`, HTMLButtonElement, part("hand"));
    const count = unplaced.filter((other) => other === each).length;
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
