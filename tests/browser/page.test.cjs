// The page of `--format html` in headless Chromium. `.ci/browser` installs what this needs, and runs it.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");
const rules = require("./rules.cjs");

const CARD = "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.";
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hrd-page-"));
let browser;
let pages = 0;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

function write(...puzzle) {
  const file = path.join(folder, `${pages++}.html`);
  const env = { ...process.env, HRD_CACHE_DIR: folder };
  execFileSync(process.env.HRD_BINARY, ["solve", ...puzzle, "--format", "html", "-o", file], { env, stdio: "pipe" });
  return file;
}

async function open(puzzle, options = {}) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (request) => assert.match(request.url(), /^(file|data):/));
  await page.goto(pathToFileURL(write(...puzzle)).href);
  return page;
}

async function counter(page) {
  const number = await page.inputValue("#number");
  return number === "" ? "done" : `${number} ${await page.textContent("#count")}`;
}

// The board as the browser has laid it out: the mark of the piece that covers the middle of each cell.
function readGrid([rows, columns]) {
  const grid = Array.from({ length: rows }, () => Array(columns).fill("."));
  const toScreen = document.getElementById("view").getScreenCTM();
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const point = new DOMPoint(12 + 50 * x + 25, 12 + 50 * y + 25).matrixTransform(toScreen);
      const piece = document.elementsFromPoint(point.x, point.y).find((element) => element.matches(".piece"));
      if (piece) grid[y][x] = document.querySelector(piece.getAttribute("href")).textContent;
    }
  }
  return grid;
}

function readPegs([count]) {
  const pegs = Array.from({ length: count }, () => []);
  const board = document.querySelector("#shown use").getBoundingClientRect();
  const disks = [...document.querySelectorAll("#shown .piece")];
  disks.sort((one, other) => other.getBoundingClientRect().y - one.getBoundingClientRect().y);
  for (const disk of disks) {
    const { x, width } = disk.getBoundingClientRect();
    const peg = Math.floor(((x + width / 2 - board.x) / board.width) * count);
    pegs[peg].push(document.querySelector(disk.getAttribute("href")).textContent);
  }
  return pegs;
}

const letters = (text) => text.split("/").map((row) => [...row]);
const numbers = (text) => text.split("/").map((row) => row.split(" ").map((tile) => (tile === "0" ? "." : tile)));
const isInOrder = (board) => board.flat().join("") === "12345678.";
const MARKED = '<&&!/<&&!/d""f/dghf/i..j';
const FAMILIES = [
  [[MARKED], letters(MARKED), rules.blocks, (board) => board[4][1] + board[4][2] === "&&"],
  [[CARD, "--metric", "line"], letters(CARD), rules.blocks, (board) => board[2][5] === "X"],
  [["8 6 7/2 5 4/3 0 1"], numbers("8 6 7/2 5 4/3 0 1"), rules.tiles, isInOrder],
  [["2 1 3/4 5 6/7 8 0", "--wrap"], numbers("2 1 3/4 5 6/7 8 0"), rules.tiles, isInOrder],
  [["4 5 6/7 0 8/1 2 3", "--free-shifts"], numbers("4 5 6/7 0 8/1 2 3"), rules.tiles, isInOrder],
  [["hanoi:4"], [["4", "3", "2", "1"], [], []], rules.hanoi, (pegs) => pegs[2].length === 4],
];

for (const [puzzle, board, makeStep, isGoal] of FAMILIES) {
  test(`every step of ${puzzle.join(" ")} shows the board of the plain rules`, async () => {
    const page = await open(puzzle);
    const read = makeStep === rules.hanoi ? readPegs : readGrid;
    for (let step = 1; ; step++) {
      assert.deepEqual(await page.evaluate(read, [board.length, board[0].length]), board, `before step ${step}`);
      const caption = await page.textContent("#caption");
      if (caption.startsWith("Solved.")) break;
      assert.ok(caption.startsWith(`${step}. `), caption);
      makeStep(board, caption.slice(`${step}. `.length).split(", out at")[0]);
      await page.keyboard.press("ArrowRight");
    }
    assert.ok(isGoal(board));
  });
}

test("a reload and the browser's Back button keep the step", async () => {
  const page = await open(["classic"]);
  for (let step = 1; step < 40; step++) await page.keyboard.press("ArrowRight");
  const board = await page.innerHTML("#shown");
  const expectStep40 = async () => {
    assert.equal(await counter(page), "40 of 100");
    assert.equal(await page.inputValue("#slider"), "39");
    assert.equal(await page.innerHTML("#shown"), board);
  };
  await page.reload();
  await expectStep40();
  await page.goto(pathToFileURL(write("hanoi:2")).href);
  await page.goBack();
  await expectStep40();
});

test("a drag of the slider goes steadily to the end", async () => {
  const page = await open(["hanoi:14"], PHONE);
  const box = await page.locator("#slider").boundingBox();
  await page.mouse.move(box.x + 4, box.y + box.height / 2);
  await page.mouse.down();
  let last = 0;
  for (let x = 4; x <= box.width; x += 4) {
    await page.mouse.move(box.x + x, box.y + box.height / 2);
    const value = Number(await page.inputValue("#slider"));
    assert.ok(value >= last);
    assert.deepEqual(await page.locator("#slider").boundingBox(), box);
    last = value;
  }
  assert.equal(await counter(page), "done");
});

test("the keys and the buttons go where they say, and the buttons rest at the ends", async () => {
  const page = await open(["classic"]);
  assert.ok(await page.isDisabled("#back"));
  await page.keyboard.press("End");
  assert.ok(await page.isDisabled("#forward"));
  assert.match(await page.textContent("#caption"), /^Solved. Done in 100 steps and 116 moves/);
  await page.keyboard.press("ArrowLeft");
  await page.focus("#back");
  await page.keyboard.press("Space");
  assert.equal(await counter(page), "99 of 100");
  assert.equal(await page.textContent("#play"), "Play");
  await page.keyboard.press("Home");
  await page.click("h1");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("slider").value !== "0");
  assert.equal(await page.textContent("#play"), "Pause");
});

test("one finger on the board moves a step, and nothing else does", async () => {
  const page = await open(["classic"], { viewport: { width: 900, height: 700 }, hasTouch: true });
  const screen = await page.context().newCDPSession(page);
  const touch = async (...stages) => {
    for (const [index, touchPoints] of stages.entries()) {
      await screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return counter(page);
  };
  const at = (x, id = 0) => ({ x, y: 300, id });
  assert.equal(await touch([at(450)]), "2 of 100");
  assert.equal(await touch([at(450)], [at(380)]), "3 of 100");
  assert.equal(await touch([at(450)], [at(475)]), "2 of 100");
  assert.equal(await touch([at(420), at(480, 1)]), "2 of 100");
  assert.equal(await touch([at(40)]), "2 of 100");
});

test("printing lays out every step", async () => {
  const page = await open([CARD, "--metric", "line"]);
  await page.evaluate(() => {
    addEventListener("beforeprint", () => {
      window.printed = [...document.querySelectorAll("figcaption")].map((caption) => caption.textContent);
    });
  });
  await page.pdf();
  const printed = await page.evaluate(() => window.printed);
  assert.equal(printed.length, 9);
  assert.equal(printed[7], "8. X (row 3, column 2) right 3");
  assert.equal(await page.locator("figure").count(), 0);
});

test("without scripts there are the start and the steps in words", async () => {
  const page = await open([MARKED], { javaScriptEnabled: false });
  assert.equal(await page.locator("#shown use").count(), 1 + 10);
  const steps = await page.locator("li").allInnerTexts();
  assert.equal(steps.length, 100);
  assert.ok(['& (row', '< (row', '" (row'].every((start) => steps.some((step) => step.startsWith(start))));
  assert.ok(await page.isHidden("nav"));
});

test("a move across the seam has an arrow out at one edge and another in at the other", async () => {
  const page = await open(["1 2 0/4 5 6/7 8 3", "--wrap"]);
  assert.equal(await page.textContent("#caption"), "1. tile 3 down, out at the bottom and in at the top");
  const shafts = (await page.getAttribute("#shown .halo", "d")).split("M").filter((_, index) => index % 2 === 1);
  const [out, back] = shafts.map((shaft) => shaft.trim().split(" ").map(Number));
  assert.ok(out[1] < out[3] && out[3] > 162, `down and out: ${out}`);
  assert.ok(back[1] < 12 && back[1] < back[3], `in and down: ${back}`);
});

test("on a phone held sideways the board has the whole height", async () => {
  const page = await open(["classic"], { viewport: { width: 700, height: 340 } });
  assert.ok((await page.locator("#shown").boundingBox()).height > 300);
});

test("a low window shows the whole header", async () => {
  for (const puzzle of [["classic"], [CARD], ["2 1 3/4 5 6/7 8 0", "--wrap"]]) {
    const page = await open(puzzle, { viewport: { width: 667, height: 300 } });
    const [header, title] = [await page.locator("header").boundingBox(), await page.locator("header div").boundingBox()];
    assert.ok(title.y >= 0 && title.y + title.height <= header.y + header.height, puzzle[0]);
  }
});

test("Space plays after a click on Back", async () => {
  const page = await open(["classic"]);
  await page.keyboard.press("End");
  await page.click("#back");
  await page.click("#back");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Pause");
});

test("a step can be typed, and the keys then serve the board again", async () => {
  const page = await open(["hanoi:10"]);
  await page.click("#number");
  await page.keyboard.type("700");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#caption"), /^700\. /);
  await page.keyboard.press("ArrowRight");
  assert.equal(await counter(page), "701 of 1023");
});

test("a tap or a click on the board goes to the step that was typed", async () => {
  const page = await open(["classic"], PHONE);
  const box = await page.locator("#shown").boundingBox();
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  await page.focus("#number");
  await page.keyboard.type("70");
  await page.touchscreen.tap(...middle);
  assert.equal(await counter(page), "70 of 100");
  await page.focus("#number");
  await page.keyboard.type("30");
  await page.mouse.click(...middle);
  assert.match(await page.textContent("#caption"), /^30\. /);
  await page.mouse.click(...middle);
  assert.equal(await counter(page), "31 of 100");
});

test("a reload during fast play keeps the place", async () => {
  const page = await browser.newPage();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(pathToFileURL(write("hanoi:10", "--speed", "20")).href);
  await page.keyboard.press("Space");
  await page.clock.runFor(10_000);
  assert.equal(await counter(page), "201 of 1023");
  await page.reload();
  // The address is written every 300 ms, which is six steps.
  const step = Number(await page.inputValue("#number"));
  assert.ok(step >= 195 && step <= 201, String(step));
  // A pause writes it at once.
  await page.keyboard.press("Space");
  await page.clock.runFor(100);
  await page.keyboard.press("Space");
  await page.reload();
  assert.equal(await counter(page), `${step + 2} of 1023`);
});

test("a long solution that is printed from its end gives its last part", async () => {
  const page = await open(["hanoi:12"]);
  await page.keyboard.press("End");
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const captions = await page.locator("figcaption").allTextContents();
  const first = 4095 - (captions.length - 2);
  assert.ok(captions.length > 2 && captions[0].startsWith(`${first}. `) && captions.at(-1).startsWith("Solved."));
  assert.ok((await page.textContent("#sheet p")).startsWith(`Steps ${first} to 4095 of 4095.`));
});

const fillsOf = (page) => page.$$eval("#parts g[id^=p]", (all) => all.map((one) => one.firstChild.getAttribute("fill")));

test("the only piece of a board is red, as its goal says", async () => {
  const page = await open(["....../....../XX..../....../....../......"]);
  assert.match(await page.textContent("header"), /Goal: the red car/);
  assert.deepEqual(await fillsOf(page), ["#d93a32"]);
});

test("pieces of different kinds have different colours", async () => {
  const page = await open(["ABCD/EFG.//ABCD/EF.G"]);
  assert.equal(new Set(await fillsOf(page)).size, 7);
});

test("a target is not red if another piece is named so", async () => {
  const page = await open(["red car ./. . .", "--target", "car", "--exit", "down"]);
  assert.equal(new Set(await fillsOf(page)).size, 2);
});

test("the goal names a piece whose mark may mean a colour", async () => {
  const page = await open(["🟥🟦🟩/...", "--target", "🟦", "--exit", "down"]);
  assert.match(await page.textContent("header"), /Goal: 🟦 at the bottom edge/);
});

test("on a page that is zoomed in, a drag pans and keeps the step", async () => {
  const page = await open(["classic"], { ...PHONE, isMobile: true });
  const screen = await page.context().newCDPSession(page);
  await screen.send("Emulation.setPageScaleFactor", { pageScaleFactor: 2 });
  await page.waitForSelector("#view.zoomed");
  for (const [index, x] of [170, 140, 110, 80, 50].entries()) {
    const touchPoints = [{ x, y: 250 }];
    await screen.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForFunction(() => visualViewport.offsetLeft > 0);
  assert.equal(await counter(page), "1 of 100");
});

test("the goal names its piece, and a piece has the colour of its name", async () => {
  const page = await open(["red blue ./. . .", "--target", "blue", "--exit", "down"]);
  assert.match(await page.textContent("header"), /Goal: blue at the bottom edge.*where blue must go/s);
  const fills = await page.$$eval("#parts g[id^=p]", (pieces) => {
    return Object.fromEntries(pieces.map((piece) => [piece.textContent, piece.firstChild.getAttribute("fill")]));
  });
  const strongest = (fill) => {
    const levels = fill.match(/\w\w/g).map((level) => parseInt(level, 16));
    return ["red", "green", "blue"][levels.indexOf(Math.max(...levels))];
  };
  assert.deepEqual([strongest(fills.red), strongest(fills.blue)], ["red", "blue"]);
});

test("the arrow leaves a long name readable", async () => {
  for (const board of [". . ./general . ./. . .", ". . ./general general ./. . ."]) {
    const page = await open([board, "--target", "general", "--exit", "right"]);
    const endOfName = await page.$eval("#p0 text", (text) => 12 + text.getBBox().x + text.getBBox().width);
    const startOfArrow = await page.$eval("#shown .halo", (arrow) => arrow.getBBox().x - 4);
    assert.ok(endOfName <= startOfArrow, `${board}: ${endOfName} and ${startOfArrow}`);
  }
});

test("a long solution on a large board is printed in readable parts", async () => {
  const tiles = [98, 99, ...Array.from({ length: 98 }, (_, index) => 97 - index)];
  const rows = Array.from({ length: 10 }, (_, row) => tiles.slice(10 * row, 10 * row + 10).join(" "));
  const page = await open([rows.join("/"), "--algo", "quick", "--time-limit", "1"]);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator("figure").count(), 260);
  assert.match(await page.textContent("#sheet p"), /^Steps 1 to 260 of /);
  const millimetres = ((await page.locator("figure svg").first().boundingBox()).width * 25.4) / 96;
  assert.ok(millimetres >= 70, String(millimetres));
});
