// The page of one game: the stepper, with each shot's review under it.
/* global Stepper, find, pageData */

{
  /** @typedef {Judgement & {mistake: boolean, winning: string}} ReviewedShot */
  /** @type {{game: GameData, position: number, shots: ReviewedShot[]}} */
  const { game, position, shots } = pageData();
  const element = find(".stage", HTMLElement);
  const stepper = new Stepper(element, (number) => shots[number - 1]);
  const mistakes = shots.flatMap((shot, at) => (shot.mistake ? [at + 1] : []));

  for (const button of element.querySelectorAll("button[data-mistake]")) {
    const isNext = button.getAttribute("data-mistake") === "next";
    const target = () =>
      isNext
        ? mistakes.find((at) => at > stepper.position)
        : mistakes.filter((at) => at < stepper.position).pop();
    button.addEventListener("click", () => stepper.go(target() ?? stepper.position));
    element.addEventListener("step", () => button.toggleAttribute("disabled", !target()));
  }
  for (const link of document.querySelectorAll("a[data-position]")) {
    link.addEventListener("click", () => stepper.go(Number(link.getAttribute("data-position"))));
  }
  for (const graph of document.querySelectorAll(".graph svg")) {
    const heading = find("#winning", HTMLElement);
    const title = heading.textContent;
    element.addEventListener("step", () => {
      const now = find(".now", SVGElement, graph);
      for (const end of ["x1", "x2"]) now.setAttribute(end, String(stepper.position));
      heading.textContent = shots[stepper.position - 1]?.winning ?? title;
    });
    graph.addEventListener("click", (event) => {
      const { left, width } = graph.getBoundingClientRect();
      const across = (/** @type {MouseEvent} */ (event).clientX - left) / width;
      stepper.go(Math.round(across * shots.length));
    });
  }
  stepper.open(game, position);
}
