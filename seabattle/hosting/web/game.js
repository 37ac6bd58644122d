// The page to play on. It draws the news and sends the moves, and holds no rules.
/* global Battle, Link, Placing, find, make, say */

{
  const element = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
  const link = new Link(draw, (trouble) => {
    write("trouble", trouble);
    element("trouble").hidden = !trouble;
  });
  const question = find("dialog", HTMLDialogElement);
  /** @type {{placing: Placing, battle: Battle} | undefined} */
  let parts;
  /** Why the last move was refused. It stays until the next thing that the player does. */
  let refusal = "";
  let phase = "";

  /**
   * A screen reader says a live text again whenever it is set, so only a change is.
   * @param {string} id
   * @param {string} text
   */
  function write(id, text) {
    if (element(id).textContent !== text) element(id).textContent = text;
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  async function move(route, body) {
    refusal = await link.move(route, body);
    draw();
  }

  function draw() {
    const { news } = link;
    if (!news) return;
    parts ??= { placing: new Placing(link, news, move), battle: new Battle(link, news, move) };
    const hadFocus = document.activeElement;
    const own = news.seat === null ? null : news.players[news.seat];
    const [isPlacing, isOver] = [news.action === "place", news.phase === "over"];
    const offer = news.rematch && say("offer", { who: news.players[news.rematch].title });
    const tips = [parts.battle.draw(news), own && isPlacing && parts.placing.draw(own), offer];
    const shown = {
      naming: own && !own.name && !isOver,
      placing: isPlacing,
      ready: isPlacing && !own?.unplaced.length,
      battle: !isPlacing,
      surrender: own && !isOver,
      again: own && isOver,
      follow: !own && news.rematch,
    };
    for (const [id, is] of Object.entries(shown)) element(id).hidden = !is;
    find("main", HTMLElement).hidden = false;
    find("main", HTMLElement).ariaBusy = String(link.busy);
    write("status", news.status.join(" "));
    write("latest", link.protocol.filter((line) => line.type === "shot").at(-1)?.text ?? "");
    write("remark", refusal || tips.find(Boolean) || "");
    write("rulebook", news.rulebook.join(" "));
    element("remark").className = refusal ? "bad" : "faint";
    element("news").className = isOver && news.winner === news.seat ? "won" : news.action;
    document.title = `${news.status[0]} · ${find("h1", HTMLElement).textContent}`;
    drawProtocol();
    // A new game, a battle and a result each begin at the top, wherever the last button was.
    if (phase && phase !== news.phase) element("news").scrollIntoView({ block: "nearest" });
    phase = news.phase;
    // The keyboard must not be left on something that has gone.
    if (hadFocus instanceof HTMLButtonElement || hadFocus instanceof HTMLInputElement) {
      const isGone = !hadFocus.offsetParent || hadFocus.disabled;
      if (isGone) element(shown.ready ? "ready" : "news").focus({ preventScroll: true });
    }
  }

  /** @type {Line[]} */
  let drawn = [];

  function drawProtocol() {
    if (link.protocol === drawn) return;
    drawn = link.protocol;
    element("protocol").replaceChildren();
    for (const line of [...drawn].reverse()) make(element("protocol"), "li", line.text);
  }

  for (const kind of ["pointerdown", "keydown"]) {
    document.addEventListener(kind, () => (refusal = ""), { capture: true });
  }
  element("naming").addEventListener("submit", (event) => {
    event.preventDefault();
    move("name", { name: find("#name", HTMLInputElement).value });
  });
  element("surrender").addEventListener("click", () => question.showModal());
  element("play-on").addEventListener("click", () => question.close());
  element("give-up").addEventListener("click", () => {
    question.close();
    move("surrender");
  });
  element("again").addEventListener("click", () => move("rematch"));
  element("follow").addEventListener("click", () => link.follow());
  link.follow();
}
