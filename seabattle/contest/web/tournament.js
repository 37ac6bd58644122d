// The page of a tournament: a game's button opens it on the boards, and a link opens its entrant.
/* global Stepper, find, pageData */

{
  /** @type {Record<string, GameData & {told: string[]}>} */
  const games = pageData();
  const dialog = find("dialog", HTMLDialogElement);
  const stepper = new Stepper(find(".stage", HTMLElement, dialog));

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const link = target.closest("a")?.hash;
    if (link) document.querySelector(link)?.closest("details")?.setAttribute("open", "");

    const game = games[target.closest("[data-game]")?.getAttribute("data-game") ?? ""];
    if (!game) return;
    const [result, ...forfeits] = game.told;
    find("h2", HTMLElement, dialog).textContent = result;
    find("pre", HTMLElement, dialog).textContent = forfeits.join("\n");
    stepper.open(game);
    dialog.showModal();
  });
}
