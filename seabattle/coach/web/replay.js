// The page of one game: the stepper, with each shot's review under it.
/* global Stepper, find, pageData */

{
  /** @type {{game: GameData, position: number, shots: (Judgement & {mistake: boolean})[]}} */
  const { game, position, shots } = pageData();
  const element = find(".stepper", HTMLElement);
  const stepper = new Stepper(element, (number) => shots[number - 1]);
  const mistakes = shots.flatMap((shot, at) => (shot.mistake ? [at + 1] : []));

  for (const button of element.querySelectorAll("button[data-mistake]")) {
    const isNext = button.getAttribute("data-mistake") === "next";
    const target = () =>
      mistakes.filter((at) => (isNext ? at > stepper.position : at < stepper.position))
        .at(isNext ? 0 : -1);
    button.addEventListener("click", () => stepper.go(target() ?? stepper.position));
    element.addEventListener("step", () => button.toggleAttribute("disabled", !target()));
  }
  for (const link of document.querySelectorAll("a[data-position]")) {
    link.addEventListener("click", () => stepper.go(Number(link.getAttribute("data-position"))));
  }
  stepper.open(game, position);
}
