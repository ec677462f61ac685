// The built site in WebKit, which has Safari's JavaScript, WebAssembly, layout and storage, but not its media or speech.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { Builder, Key } from "selenium-webdriver";

import { PATIENCE_MS, SITE, onPath, serve } from "./site.js";

/** @import { WebDriver, WebElement } from "selenium-webdriver" */

/** Debian's place for it. */
function miniBrowser() {
  const files = execFileSync("dpkg-query", ["--listfiles", "libwebkit2gtk-4.1-0"], { encoding: "utf8" });
  return files.split("\n").find((file) => file.endsWith("/MiniBrowser"));
}

async function freePort() {
  const { origin, close } = await serve();
  close();
  return new URL(origin).port;
}

function notingErrors() {
  /** @type {string[]} */
  const errors = [];
  Object.assign(globalThis, { errors });
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  document.addEventListener("securitypolicyviolation", ({ violatedDirective }) => errors.push(violatedDirective));
}

export class WebKit {
  /** @param {WebDriver} driver @param {Awaited<ReturnType<typeof serve>>} host */
  constructor(driver, host) {
    this.driver = driver;
    this.host = host;
  }

  /** Opens it for one test, on a display of its own. `script` runs before the page's own.
   * @param {{ script: string, extras: Record<string, Buffer> }} options @param {(webkit: WebKit) => Promise<void>} use */
  static async during({ script, extras }, use) {
    // WebDriver adds no script of its own accord, and the offline copy holds only the site's files.
    const first = `(${notingErrors})();\n${script};\n${fs.readFileSync(path.join(SITE, "main.js"))}`;
    const host = await serve({ ...extras, "main.js": Buffer.from(first) });
    const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
    const [display] = await once(screen.stdout, "data");
    const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, GDK_BACKEND: "x11", NO_AT_BRIDGE: "1" };
    const port = await freePort();
    const service = spawn(onPath("WebKitWebDriver"), [`--port=${port}`], { env, stdio: "ignore" });
    /** @type {WebDriver | undefined} */
    let driver;
    try {
      const address = `http://127.0.0.1:${port}`;
      for (
        const end = Date.now() + PATIENCE_MS;
        !(await fetch(`${address}/status`).catch(() => false));
        await pause(100)
      )
        assert(Date.now() < end, "WebKitWebDriver did not start");
      const browser = { binary: process.env.WEBKIT ?? miniBrowser(), args: ["--automation", "--geometry=480x800"] };
      driver = await new Builder()
        .disableEnvironmentOverrides()
        .usingServer(address)
        .withCapabilities({ browserName: "MiniBrowser", "webkitgtk:browserOptions": browser })
        .build();
      await driver.manage().setTimeouts({ script: PATIENCE_MS, pageLoad: PATIENCE_MS });
      await driver.get(host.url);
      const webkit = new WebKit(driver, host);
      await use(webkit);
      assert.deepEqual([...(await webkit.evaluate("errors")), ...host.missing], []);
    } catch (error) {
      console.error(await driver?.executeScript("return [errors, document.body.innerText]").catch(String));
      throw error;
    } finally {
      await driver?.quit().catch(() => {});
      service.kill();
      screen.kill();
      host.close();
    }
  }

  /** @param {string} expression @returns {Promise<any>} */
  evaluate(expression) {
    return this.driver.executeScript(`return ${expression}`);
  }

  /** Gives its first value that is true. @param {string} expression */
  async until(expression) {
    for (const end = Date.now() + PATIENCE_MS; ; await pause(200)) {
      const value = await this.evaluate(expression);
      if (value) return value;
      assert(Date.now() < end, `it never came true that ${expression}`);
    }
  }

  /** @param {string} text */
  sees(text) {
    return this.until(`document.body.textContent.includes(${JSON.stringify(text)})`);
  }

  /** Presses each in turn by the keyboard, which the page does not hold up as it does a hasty tap. @param {string[]} names */
  async press(...names) {
    for (const name of names) {
      /** @type {WebElement} */
      const button = await this.until(`(${buttonNamed})(${JSON.stringify(name)})`);
      await button.sendKeys(Key.ENTER);
      await this.until(`!document.querySelector(".waiting")`);
    }
  }

  async reload() {
    assert.deepEqual(await this.evaluate("errors"), []);
    await this.driver.navigate().refresh();
    await this.until(`document.querySelector("#app main")`);
  }

  /** @returns {Promise<string[]>} */
  scores() {
    return this.evaluate(`[...document.querySelectorAll(".scores .unseen")].map((score) => score.textContent)`);
  }
}

/** In the dialog, if one is open. @param {string} name */
function buttonNamed(name) {
  const within = [...document.querySelectorAll("#app, dialog[open]")].at(-1);
  const buttons = [...(within?.querySelectorAll("button:not([aria-disabled])") ?? [])];
  return buttons.find((button) => (button.ariaLabel ?? button.textContent) === name);
}
