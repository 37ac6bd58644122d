// What the player's taps and keys do. Each of them changes the state, and the page is drawn again.
/* global canFire, cellName, draw, find, fleet, heldShip, latin, localTime, openLink, ownName */
/* global part, play, say, state, STEPS, watchNextRound */
/* exported onAim, onPlace */

/** A second tap that comes this soon and this near is a part of the first. */
const DOUBLE_TAP = { ms: 400, px: 20 };

/**
 * Do something to the game, if the link is still open, and draw the result.
 * @param {(news: News) => unknown} change
 */
function act(change) {
  if (state.news && state.trouble !== "closed") change(state.news);
  draw();
}

/** @param {object} changes */
function arrange(changes) {
  play("place", { confirm: false, ...changes });
}

/** Take a ship off the board and into the hand. @param {number[]} ship */
function lift(ship) {
  state.hand.length = ship.length;
  if (ship.length > 1) state.hand.upright = ship[1] - ship[0] === STEPS.Down;
  arrange({ remove: [latin(ship[0])] });
}

/** Put the ship in hand down, or lift the one on the cell. @param {News} news @param {number} at */
function place(news, at) {
  const { ships, isRandom, isConfirmed } = fleet(news);
  if (isRandom || isConfirmed || state.question) return;
  const lifted = ships.find((ship) => ship.includes(at));
  const held = heldShip(news, at);
  if (lifted) lift(lifted);
  else if (held.clashes) state.advice = say(news.rules.touching ? "overlap" : "touch");
  else if (held.cells.length) {
    arrange({ ships: [`${latin(held.cells[0])}-${latin(Math.max(...held.cells))}`] });
  }
}

/** @param {News} news */
function fire(news) {
  const cell = state.cursor;
  if (cell === null || !canFire(news) || state.question) return;
  state.cursor = null;
  play("fire", { cell: latin(cell) }, cellName(cell, news.columns));
}

/** @param {News} news @param {number} cell */
function aim(news, cell) {
  if (news.phase === "battle") state.cursor = cell;
}

/** @param {News} news */
function saveName(news) {
  const name = state.typedName?.trim();
  state.typedName = null;
  if (name && name !== ownName(news)) play("name", { name });
}

/** Ask the player to confirm, or tell why it is too early. @param {News} news */
function askToAbandon({ may_abandon: mayAbandon, abandon_from: from }) {
  if (mayAbandon) state.question = "abandon";
  else state.advice = from ? say("abandonFrom", { time: localTime(from) }) : say("abandonTerms");
}

/** @type {BoardInput} */
const onPlace = {
  pick: (cell) => act((news) => place(news, cell)),
  point: (cell) => act(() => (state.cursor = cell)),
};

/** @type {BoardInput} A shot takes two steps, aiming and firing, so that none is a slip. */
const onAim = {
  pick: (cell) => act((news) => (cell === state.cursor ? fire(news) : aim(news, cell))),
  point: (cell, byKey) => {
    if (byKey) act((news) => aim(news, cell));
  },
};

/** @type {Record<string, (news: News) => unknown>} What each button does, by its id. */
const BUTTONS = {
  rotate: () => (state.hand.upright = !state.hand.upright),
  shuffle: () => arrange({ clear: true, auto: true }),
  fill: () => arrange({ auto: true }),
  undo: (news) => fleet(news).ships.slice(-1).forEach(lift),
  clear: () => arrange({ clear: true }),
  ready: () => arrange({ confirm: true }),
  fire,
  surrender: () => (state.question = "surrender"),
  abandon: askToAbandon,
  confirm: () => {
    play(state.question);
    state.question = "";
  },
  "play-on": () => (state.question = ""),
  rematch: () => play("rematch"),
  watch: watchNextRound,
};

// The second half of a double tap would undo the first, or press what has come in its place.
// Only on a cell that was just aimed at does it count, and there it fires.
let lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
document.addEventListener("click", (tap) => {
  const apart = Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY);
  const isDouble = tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP.ms && apart < DOUBLE_TAP.px;
  const target = tap.target instanceof Element ? tap.target : null;
  const isByKey = tap.detail === 0;
  if (isDouble && !isByKey && !target?.matches(".aimed")) return tap.stopPropagation();
  lastTap = tap;
  if (target?.closest("button")) state.refusal = state.advice = "";
}, { capture: true });

for (const [id, change] of Object.entries(BUTTONS)) {
  part(id).addEventListener("click", () => {
    if (!part(id).matches("[aria-disabled=true]")) act(change);
  });
}
for (const button of part("hand").querySelectorAll("button")) {
  button.addEventListener("click", () => act(() => (state.hand.length = Number(button.value))));
}
part("boards").addEventListener("contextmenu", (event) => {
  if (state.news?.action !== "place") return;
  event.preventDefault();
  act(BUTTONS.rotate);
});
part("boards").addEventListener("mouseout", (event) => {
  const isOnCell = event.relatedTarget instanceof Element && event.relatedTarget.matches(".cell");
  if (state.news?.action === "place" && !isOnCell) act(() => (state.cursor = null));
});
document.addEventListener("keydown", (event) => {
  if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey) return;
  if (event.code === "KeyR") act(BUTTONS.rotate);
  if (event.key === "Escape") act(BUTTONS["play-on"]);
});
const nameField = find("#name", HTMLInputElement);
nameField.addEventListener("input", () => act(() => (state.typedName = nameField.value)));
nameField.addEventListener("blur", () => act(saveName));
part("naming").addEventListener("submit", (event) => {
  event.preventDefault();
  act(saveName);
  nameField.blur(); // This closes a phone's keyboard.
});

openLink();
draw();
