// Run by .ci/check-report, which builds periscope and experiment and finds Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const scratch = mkdtempSync(join(tmpdir(), "report-"));
const markup = `</pre></title><script>window.ran = 1</script><img src="missing.png" onerror="window.ran = 1"> &amp; <!--`;
const pages = {};
let browser;

function reportOf(name, cells) {
  const [script, journal, page] = ["py", "jsonl", "html"].map((ending) => join(scratch, `${name}.${ending}`));
  writeFileSync(script, cells.map((cell) => (cell.startsWith("/") ? `# %% ${cell}\n` : `# %%\n${cell}\n`)).join(""));
  const flags = ["-C", join(scratch, "shop"), "--allow", "edits", "--deny", "search", "--hide", "*.key", "--memory", "32MiB"];
  const { status, stderr } = spawnSync("periscope", ["script", ...flags, "--journal", journal, script], { encoding: "utf8" });
  assert.ok([0, 1, 3].includes(status), stderr);
  execFileSync("periscope", ["report", journal, "-o", page]);
  return page;
}

async function open(t, path, options = {}) {
  const page = await browser.newPage(options);
  const [url, strays] = [pathToFileURL(path).href, []];
  page.on("request", (request) => request.url() === url || strays.push(request.url()));
  page.on("console", (message) => strays.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(strays, []);
  });
  await page.goto(url);
  return page;
}

before(async () => {
  mkdirSync(join(scratch, "shop"));
  writeFileSync(join(scratch, "shop", "price.py"), "PRICE = 1999\n");
  pages.single = reportOf("single", [
    `text = ${JSON.stringify(markup)}\nprint(text)\nopen("<b>.txt", "w").write(text + "\\n")\nrg(text)\nraise ValueError(text)`,
    'open("price.py", "w").write("PRICE = 2499\\n")',
    'try:\n    open("deploy.key")\nexcept OSError:\n    pass',
    "import socket",
    'search_web("a")',
    'hoard = []\nwhile True:\n    hoard.append(str(len(hoard)) * 10_000)',
    'del hoard\nprint("w" * 3000, "\\u202eevil")',
    "/discard",
  ]);
  pages.pair = join(scratch, "pair.html");
  execFileSync("experiment", [pages.pair]);
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

test("a run's text stays text", async (t) => {
  const page = await open(t, pages.single);
  assert.equal(await page.locator("#step-1 .stdout").textContent(), markup + "\n");
  assert.equal(await page.locator("#step-1 .added").textContent(), `+${markup}\n`);
  assert.ok((await page.locator("#step-1 .failure").textContent()).includes(`ValueError: ${markup}`));
  assert.equal(await page.locator("#step-1 .edits").textContent(), "added <b>.txt");
  assert.equal(await page.locator("#step-7 .stdout .escape").textContent(), "\\u202e");
  assert.equal(await page.locator("script, img").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("each refusal names its layer, and each edit has its diff", async (t) => {
  const page = await open(t, pages.single);
  assert.deepEqual(await page.locator(".refusals b").allTextContents(), ["The view of the disk", "The interpreter", "The capabilities", "A limit"]);
  assert.equal(await page.locator("#step-3 .refusals code").textContent(), "deploy.key");
  assert.equal(await page.locator("#step-2 .removed").textContent(), "-PRICE = 1999\n");
  assert.deepEqual(await page.locator("#step-8 li").allTextContents(), ["added <b>.txt", "modified price.py"]);
});

test("a call unfolds to its answer", async (t) => {
  const page = await open(t, pages.single);
  const call = page.locator("#step-1 .call");
  assert.equal(await call.locator(".answer").isVisible(), false);
  await call.locator("summary").click();
  assert.match(await call.locator(".answer").innerText(), /"matches":/);
});

// leastContrast runs in the page. It gives the lowest WCAG contrast ratio of any text, and the page's own lightness.
function leastContrast() {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((part) => (part / 255 <= 0.04045 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : luminance(colour);
  };
  const ratios = [...document.body.querySelectorAll("*")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE))
    .map((element) => [luminance(getComputedStyle(element).color) + 0.05, behind(element) + 0.05])
    .map((pair) => Math.max(...pair) / Math.min(...pair));
  return { least: Math.min(...ratios), lightness: behind(document.body) };
}

for (const name of ["single", "pair"]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`the ${name} page is readable in ${colorScheme}`, async (t) => {
      const { least, lightness } = await (await open(t, pages[name], { colorScheme })).evaluate(leastContrast);
      assert.ok(least >= 4.5 && least <= 21, `the least contrast is ${least}`);
      assert.equal(lightness > 0.5, colorScheme === "light");
    });
  }

  test(`nothing of the ${name} page lies beyond a narrow screen`, async (t) => {
    // Tall enough for every card to be laid out.
    const page = await open(t, pages[name], { viewport: { width: 360, height: 8000 } });
    const tooWide = await page.locator("html, article, section, pre").evaluateAll((all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.outerHTML));
    assert.deepEqual(tooWide, []);
  });
}

test("two runs stand side by side from where they part, or in turn where there is no room", async (t) => {
  const page = await open(t, pages.pair, { viewport: { width: 1280, height: 1000 } });
  const boxes = () => Promise.all(["#step-2A", "#step-2B"].map((card) => page.locator(card).boundingBox()));
  assert.match(await page.locator(".verdict").textContent(), /^The runs part at step 2: they differ in code, .*edits\.$/);
  assert.equal(await page.locator("#step-1").isVisible(), false);
  let [a, b] = await boxes();
  assert.ok(a.y === b.y && a.x + a.width <= b.x);
  if (process.env.SCREENSHOT) {
    await page.screenshot({ path: process.env.SCREENSHOT });
  }
  await page.locator(".strip a").first().click();
  await page.locator("#step-1").waitFor();

  await page.setViewportSize({ width: 360, height: 4000 });
  [a, b] = await boxes();
  assert.ok(a.x === b.x && a.y + a.height <= b.y);
});

test("a run of 1,000 snippets opens at once", async (t) => {
  const cells = Array.from({ length: 1000 }, (_, i) => `print(${i}, cat("price.py"), ls())\nopen("n.txt", "w").write("${i}\\n")`);
  const path = reportOf("long", cells);
  const page = await open(t, pages.single);
  const devtools = await page.context().newCDPSession(page);
  await page.goto("about:blank");
  page.removeAllListeners("request");
  // The time of the page's own thread, which a busy machine doesn't stretch.
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(pathToFileURL(path).href);
  await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
  const seconds = (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  t.diagnostic(`${statSync(path).size} bytes opened in ${seconds} s of the page's thread`);
  assert.ok(seconds > 0 && seconds < 2, `it took ${seconds} s`);

  await page.locator(".strip a").last().click();
  await page.locator("#step-1000 .stdout").waitFor();
  assert.match(await page.locator("#step-1000 .stdout").innerText(), /^999 /);
});
