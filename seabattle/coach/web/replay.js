// The page of one game: the stepper, with each shot's review, and the graph of winning.
/* global Stepper, find, pageData */

{
  /** @typedef {Judgement & {mistake: boolean, winning: string | null}} ReviewedShot */
  /** @type {{game: GameData, position: number, shots: ReviewedShot[]}} */
  const { game, position, shots } = pageData();
  const stage = find(".stage", HTMLElement);
  const stepper = new Stepper(stage, (number) => shots[number - 1]);
  const mistakes = shots.flatMap((shot, at) => (shot.mistake ? [at + 1] : []));

  for (const button of stage.querySelectorAll("[data-mistake]")) {
    const target = () =>
      button.getAttribute("data-mistake") === "next"
        ? mistakes.find((at) => at > stepper.position)
        : mistakes.filter((at) => at < stepper.position).pop();
    button.addEventListener("click", () => stepper.go(target() ?? stepper.position));
    stage.addEventListener("step", () => button.setAttribute("aria-disabled", String(!target())));
  }
  for (const link of document.querySelectorAll("a[data-position]")) {
    link.addEventListener("click", () => stepper.go(Number(link.getAttribute("data-position"))));
  }
  for (const legend of stage.querySelectorAll("#legend")) {
    stage.addEventListener("step", () => {
      const chances = shots[stepper.position - 1]?.chances ?? [0];
      legend.classList.toggle("off", !stage.querySelector(".board .best"));
      find("#highest", HTMLElement).textContent = `${Math.max(...chances)}%`;
    });
  }
  for (const graph of document.querySelectorAll(".graph svg")) {
    stage.addEventListener("step", () => {
      const now = find(".now", SVGElement, graph);
      for (const end of ["x1", "x2"]) now.setAttribute(end, String(stepper.position));
      const chance = shots[stepper.position - 1]?.winning;
      find("#now a", HTMLElement).textContent = stepper.place + (chance ? `: ${chance}%` : "");
    });
    graph.addEventListener("click", (event) => {
      const { left, width } = graph.getBoundingClientRect();
      const across = (/** @type {MouseEvent} */ (event).clientX - left) / width;
      stepper.go(Math.round(across * shots.length));
    });
  }
  stepper.open(game, position);
}
