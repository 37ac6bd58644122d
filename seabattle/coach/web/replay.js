// The page of one game: the stepper, with each shot's review, and the graph of winning.
/* global Stepper, find, pageData, part */

{
  /** @typedef {Judgement & {mistake: boolean, winning: string | null}} ReviewedShot */
  /** @type {{game: GameData, position: number, shots: ReviewedShot[]}} */
  const { game, position, shots } = pageData();
  const stage = find(".stage", HTMLElement);
  const stepper = new Stepper(stage, (number) => shots[number - 1]);
  const mistakes = shots.flatMap((shot, at) => (shot.mistake ? [at + 1] : []));
  const graph = document.querySelector(".graph svg");

  function drawLegend() {
    const chances = stepper.heat?.chances;
    part("legend").classList.toggle("off", !chances);
    part("highest").textContent = chances ? `${Math.max(...chances)}%` : "";
  }

  function drawGraph() {
    const line = find(".graph .now", SVGElement);
    for (const end of ["x1", "x2"]) line.setAttribute(end, String(stepper.position));
    const chance = shots[stepper.position - 1]?.winning;
    find("#now a", HTMLElement).textContent = stepper.place + (chance ? `: ${chance}%` : "");
  }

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
  if (stage.matches(".reviewed")) stage.addEventListener("step", drawLegend);
  if (graph instanceof SVGElement) {
    stage.addEventListener("step", drawGraph);
    graph.addEventListener("click", ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      stepper.go(Math.round((shots.length * (clientX - left)) / width));
    });
  }
  stepper.open(game, position);
}
