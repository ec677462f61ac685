// Runs the module in the given folder in Chromium, and prints what it logs. scripts/bench-kernels builds it.

import path from "node:path";

import { launchChromium, serve } from "./site.js";

const files = ["pugeye.js", "plain.wasm", "relaxed.wasm"].map((name) => [name, path.join(process.argv[2], name)]);
const [host, browser] = [await serve(Object.fromEntries(files)), await launchChromium()];
try {
  const page = await browser.newPage();
  page.on("console", (message) => message.type() === "log" && console.log(message.text()));
  for (const build of ["plain", "relaxed"]) {
    console.log(`The ${build} build`);
    await page.goto(`${host.url}pugeye.js`);
    await page.evaluate(
      `import(location.href).then(async (it) => void (await it.default({ module_or_path: "${build}.wasm" })))`,
    );
  }
} finally {
  await browser.close();
  host.close();
}
