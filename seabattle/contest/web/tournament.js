// The page of a tournament. The address `#game-4` lays that game over it, so Back closes the game.
/* global Stepper, find, make, pageData, part, say, tell */

{
  /** @typedef {{result: string, forfeits: [number, string][], report: string}} Ending */
  /** @type {Record<string, GameData & Ending & {annulled?: boolean}>} */
  const games = pageData();
  const sheet = part("game");
  const stepper = new Stepper(find(".stage", HTMLElement));
  /** @type {HTMLElement | undefined} The link that was followed last. */
  let opener;

  function show() {
    const number = location.hash.match(/^#game-(\d+)$/)?.[1] ?? "";
    const game = games[number];
    const wasOpen = !sheet.hidden;
    sheet.hidden = !game;
    document.documentElement.classList.toggle("covered", Boolean(game));
    if (!game && wasOpen) opener?.focus({ preventScroll: true });
    if (!game) return;

    const title = say(game.annulled ? "annulled" : "game", { number });
    find("h1", HTMLElement, sheet).textContent = title;
    const result = part("result");
    result.replaceChildren();
    if (!game.forfeits.length) tell(result, game.result, game.names);
    for (const [player, cause] of game.forfeits) {
      const who = game.names[player];
      tell(make(result, "p"), say("forfeit", { who, cause }), [who]);
    }
    sheet.classList.toggle("forfeited", game.forfeits.length > 0);
    find("pre", HTMLElement, sheet).textContent = game.report;
    stepper.open(game);
    sheet.scrollTop = 0;
    sheet.focus();
  }

  function close() {
    if (opener) history.back();
    else location.replace("#");
  }

  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (!link || !link.hash) return;
    opener = link;
    document.querySelector(link.hash)?.closest("details")?.setAttribute("open", "");
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !sheet.hidden) close();
  });
  part("close").addEventListener("click", close);
  window.addEventListener("hashchange", show);
  show();
}
