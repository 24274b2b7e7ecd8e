// Shows one step of the solution at a time, and lays them all out when the page is printed.

/**
 * @typedef {[number, number]} Point
 * @typedef {{sprite: number, from: Point, to: Point}} Journey
 * @typedef {{words: string, journeys: Journey[], is_outlined: boolean, arrow: string}} Step
 * @typedef {{start: Point[], distinct_steps: Step[], steps: number[], total: string, pause_in_ms: number,
 *   cells: number}} Solution
 */

/** A browser's time and memory for printing grow with the cells of all the boards, so a sheet has at most these. */
const MOST_PRINTED_CELLS = 26000;
/** A finger that moves fewer pixels than this has tapped. */
const SHORTEST_SWIPE = 10;
/** Browsers ignore a page that changes its address too often, so while steps run it is written only this often. */
const ADDRESS_INTERVAL_MS = 300;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @type {Solution} */
const solution = JSON.parse(byId("solution", HTMLScriptElement).text);
const view = byId("view", SVGSVGElement);
const shown = byId("shown", SVGGElement);
const caption = byId("caption", HTMLElement);
const back = byId("back", HTMLButtonElement);
const play = byId("play", HTMLButtonElement);
const forward = byId("forward", HTMLButtonElement);
const slider = byId("slider", HTMLInputElement);
const numberBox = byId("number", HTMLInputElement);
const sheet = byId("sheet", HTMLElement);
const stepCount = solution.steps.length;

/** How many steps have been made. The board shows the arrow of the next. */
let made = 0;
let playTimer = 0;
let addressTimer = 0;

// Drawing

/**
 * @param {number} index
 * @returns {Step | undefined}
 */
function stepAt(index) {
  return solution.distinct_steps[solution.steps[index]];
}

/**
 * @param {Point[]} places
 * @param {number} index
 */
function makeStep(places, index) {
  for (const journey of stepAt(index)?.journeys ?? []) places[journey.sprite] = journey.to;
}

/** @param {number} steps */
function placesAfter(steps) {
  const places = [...solution.start];
  for (let index = 0; index < steps; index++) makeStep(places, index);
  return places;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function svgElement(name, attributes) {
  const element = document.createElementNS(view.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/**
 * @param {Point[]} places
 * @param {Step | undefined} step
 */
function boardParts(places, step) {
  const outlined = step?.is_outlined ? step.journeys.map((journey) => journey.sprite) : [];
  const parts = [svgElement("use", { href: "#board" })];
  for (const [sprite, [x, y]] of places.entries()) {
    const href = `#p${sprite}`;
    if (outlined.includes(sprite)) parts.push(svgElement("use", { href, x, y, class: "outline" }));
    parts.push(svgElement("use", { href, x, y, class: "piece" }));
  }
  if (step) {
    const arrow = svgElement("g", { class: "arrow" });
    arrow.append(svgElement("path", { d: step.arrow, class: "halo" }), svgElement("path", { d: step.arrow }));
    parts.push(arrow);
  }
  return parts;
}

/** @param {number} index */
function captionParts(index) {
  const step = stepAt(index);
  const heading = document.createElement("b");
  if (step) {
    heading.textContent = `${index + 1}.`;
    return [heading, ` ${step.words}`];
  }
  heading.textContent = "Solved.";
  const total = document.createElement("small");
  total.textContent = solution.total;
  return [heading, " ", total];
}

/** @param {number} steps */
function show(steps) {
  made = Math.max(0, Math.min(stepCount, steps));
  const isDone = made === stepCount;
  shown.replaceChildren(...boardParts(placesAfter(made), stepAt(made)));
  caption.replaceChildren(...captionParts(made));
  slider.value = String(made);
  numberBox.value = isDone ? "" : String(made + 1);
  back.disabled = made === 0;
  forward.disabled = isDone;
  if (isDone) pause();
  writeAddressSoon();
}

// The address

function writeAddressSoon() {
  if (addressTimer) return;
  addressTimer = window.setTimeout(() => {
    addressTimer = 0;
    writeAddress();
  }, ADDRESS_INTERVAL_MS);
}

function writeAddress() {
  if (stepInAddress() === made) return;
  try {
    history.replaceState(null, "", `#step=${made + 1}`);
  } catch {
    writeAddressSoon();
  }
}

function stepInAddress() {
  const number = /^#step=(\d+)$/.exec(location.hash)?.[1] ?? "1";
  return Number(number) - 1;
}

// Playing

function pause() {
  clearInterval(playTimer);
  playTimer = 0;
  play.textContent = "Play";
}

function playOrPause() {
  if (playTimer) {
    pause();
    writeAddress();
    return;
  }
  if (made === stepCount) show(0);
  playTimer = window.setInterval(() => show(made + 1), solution.pause_in_ms);
  play.textContent = "Pause";
}

/** @param {number} steps */
function goTo(steps) {
  pause();
  show(steps);
  writeAddress();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === numberBox) return;
  /** @type {Record<string, number | undefined>} */
  const targets = { ArrowLeft: made - 1, ArrowRight: made + 1, Home: 0, End: stepCount };
  const target = targets[event.key];
  if (target !== undefined) {
    event.preventDefault();
    goTo(target);
  } else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) {
    event.preventDefault();
    playOrPause();
  }
}

function goToTypedStep() {
  goTo(numberBox.value === "" ? made : Math.round(numberBox.valueAsNumber) - 1);
}

/**
 * Space presses a button that has the focus. That is right for one reached by Tab, but after a click Space should play.
 * @param {MouseEvent} event
 */
function releaseClickedButton(event) {
  const wasClicked = event.detail > 0;
  if (wasClicked && event.target instanceof HTMLButtonElement) event.target.blur();
}

// One finger on the board: a tap or a swipe to the left goes forward, and a swipe to the right goes back.

/** @type {PointerEvent | undefined} */
let touch;

/** On a page that is zoomed in, a drag must pan. */
function isZoomed() {
  return (window.visualViewport?.scale ?? 1) > 1.01;
}

/** @param {PointerEvent} event */
function beginTouch(event) {
  const isOnBoard = event.target instanceof Node && shown.contains(event.target);
  touch = isOnBoard && event.isPrimary && event.button === 0 ? event : undefined;
  // A tap that ends the typing of a number goes to that step, and no further.
  if (touch && document.activeElement === numberBox) {
    touch = undefined;
    goToTypedStep();
    numberBox.blur();
  }
}

/** @param {PointerEvent} event */
function endTouch(event) {
  if (touch?.pointerId !== event.pointerId) return;
  const right = event.clientX - touch.clientX;
  const down = event.clientY - touch.clientY;
  touch = undefined;
  if (Math.hypot(right, down) < SHORTEST_SWIPE) goTo(made + 1);
  else if (!isZoomed() && Math.abs(right) > Math.abs(down)) goTo(made - Math.sign(right));
}

// Printing

function buildSheet() {
  const mostBoards = Math.ceil(MOST_PRINTED_CELLS / solution.cells);
  const isWhole = stepCount < mostBoards;
  const startOfLastPart = Math.max(0, stepCount + 1 - mostBoards);
  const first = isWhole || made === stepCount ? startOfLastPart : made;
  const last = isWhole ? stepCount : Math.min(stepCount, first + mostBoards - 1);
  const places = placesAfter(first);
  sheet.replaceChildren();
  if (!isWhole) {
    const note = document.createElement("p");
    const lastStep = Math.min(last + 1, stepCount);
    const steps = lastStep === first + 1 ? `Step ${lastStep}` : `Steps ${first + 1} to ${lastStep}`;
    note.textContent = `${steps} of ${stepCount}. To print others, go to the first of them and print again.`;
    sheet.append(note);
  }
  for (let index = first; index <= last; index++) {
    const board = svgElement("svg", { viewBox: view.getAttribute("viewBox") ?? "" });
    board.append(...boardParts(places, stepAt(index)));
    const words = document.createElement("figcaption");
    words.append(...captionParts(index));
    const figure = document.createElement("figure");
    figure.append(board, words);
    sheet.append(figure);
    makeStep(places, index);
  }
}

document.body.classList.add("scripted");
slider.max = String(stepCount);
numberBox.max = String(stepCount);
numberBox.style.width = `${Math.max(3, String(stepCount).length) + 3}ch`;
byId("count", HTMLElement).textContent = `of ${stepCount}`;
play.disabled = stepCount === 0;

slider.addEventListener("input", () => {
  pause();
  show(Number(slider.value));
});
slider.addEventListener("change", writeAddress);
numberBox.addEventListener("change", goToTypedStep);
numberBox.addEventListener("focus", () => {
  pause();
  numberBox.select();
});
numberBox.addEventListener("keyup", (event) => {
  if (event.key === "Enter") numberBox.blur();
});
back.addEventListener("click", () => goTo(made - 1));
forward.addEventListener("click", () => goTo(made + 1));
play.addEventListener("click", playOrPause);
document.addEventListener("click", releaseClickedButton);
document.addEventListener("keydown", pressKey);
document.addEventListener("pointerdown", beginTouch);
document.addEventListener("pointerup", endTouch);
window.visualViewport?.addEventListener("resize", () => view.classList.toggle("zoomed", isZoomed()));
window.addEventListener("hashchange", () => goTo(stepInAddress()));
window.addEventListener("beforeprint", buildSheet);
window.addEventListener("afterprint", () => sheet.replaceChildren());
show(stepInAddress());
