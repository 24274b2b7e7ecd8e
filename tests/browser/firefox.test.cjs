// The page in Debian's Firefox, which needs another driver than Chromium. That driver has no touch screen, so this
// tries the keys, the mouse, the layout and the printing.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hrd-page-"));
let browser;
let pages = 0;

before(async () => {
  browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 120_000 });
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

async function open(puzzle, viewport = { width: 900, height: 700 }) {
  const file = path.join(folder, `${pages++}.html`);
  execFileSync(process.env.HRD_BINARY, ["solve", ...puzzle, "--format", "html", "-o", file], { stdio: "pipe" });
  const page = await browser.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  await page.setViewport(viewport);
  await page.goto(pathToFileURL(file).href);
  return page;
}

const text = (page, selector) => page.$eval(selector, (element) => element.textContent);

test("the keys, a click on the board and a reload go where they say", async () => {
  const page = await open(["classic"]);
  await page.keyboard.press("ArrowRight");
  await page.click("#view");
  assert.match(await text(page, "#caption"), /^3\. /);
  await page.reload();
  assert.match(await text(page, "#caption"), /^3\. /);
  await page.keyboard.press("End");
  assert.match(await text(page, "#caption"), /^Solved\. Done in 100 steps/);
});

test("Space plays after a click on Back", async () => {
  const page = await open(["classic"]);
  await page.keyboard.press("ArrowRight");
  await page.click("#back");
  await page.keyboard.press(" ");
  assert.equal(await text(page, "#play"), "Pause");
});

test("a step can be typed", async () => {
  const page = await open(["hanoi:10"]);
  await page.click("#number");
  await page.keyboard.type("700");
  await page.keyboard.press("Enter");
  assert.match(await text(page, "#caption"), /^700\. /);
});

test("a low window shows the whole header, and the board at its full height", async () => {
  const page = await open(["classic"], { width: 667, height: 300 });
  const box = async (selector) => (await page.$(selector)).boundingBox();
  const [header, title, board] = [await box("header"), await box("header div"), await box("#shown")];
  assert.ok(title.y >= 0 && title.y + title.height <= header.y + header.height);
  assert.ok(board.height > 260);
});

test("printing lays out every step", async () => {
  const page = await open(["hanoi:3"]);
  await page.evaluate(() => {
    addEventListener("beforeprint", () => {
      window.printed = document.querySelectorAll("figure").length;
    });
  });
  await page.pdf();
  assert.equal(await page.evaluate(() => window.printed), 8);
});
