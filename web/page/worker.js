// Runs the engine away from the page, one request at a time.

/** @import { Device, Frame, Reply, Request, View } from "./protocol.js" */

import { Job, Page, holdFile } from "./engine/pugeye.js";
import { Helper } from "./helper.js";
import * as host from "./host.js";
import { Keeper } from "./keeper.js";
import { load } from "./load.js";
import * as store from "./store.js";

/** @type {Page} */
let page;
let [handled, lastView, feed] = [0, "", "null"];
const keeper = new Keeper(store.write);
const helper = new Helper();
let hasAskedToPersist = false;
let queue = Promise.resolve();

/** @param {Reply} reply */
const post = (reply) => postMessage(reply, { transfer: "spare" in reply && reply.spare ? [reply.spare] : [] });

/** @param {() => unknown} task */
function inTurn(task) {
  const run = async () => {
    try {
      await task();
    } catch (error) {
      post({ stopped: host.panic || String(error) });
      close();
    }
  };
  queue = queue.then(run);
}

/** @param {readonly string[]} languages @param {Device} device @param {boolean} hasHelper */
async function start(languages, device, hasHelper) {
  const reading = store.readAll().catch(() => {
    keeper.canStore = false;
    return [];
  });
  const { memory } = await load();
  // For whoever measures the page from its debugger.
  Object.assign(globalThis, { memory });
  for (const [path, contents] of await reading) holdFile(path, contents);
  if (hasHelper) Job.hireHelper();
  page = new Page(languages.join(","));
  page.handle(JSON.stringify({ event: "device", device }), new Uint8Array());
}

/** @param {Frame} frame */
function see({ t, image: { data, width, height, coding } }) {
  const start = performance.now();
  page.see(new Uint8Array(data.buffer), width, height, t, JSON.stringify(coding));
  performance.clearMeasures("see");
  performance.measure("see", { start });
  const job = Job.fetch();
  if (job) helper.ask(job).then(Job.deliver);
}

/** A call is stored before it is shown or spoken. @param {ArrayBuffer} [spare] */
async function reply(spare) {
  let text = page.view();
  const { hasChanged, hasDeleted } = host.takeNews();
  // Some browsers put the question to the user, so it waits until there is something to lose.
  if (!hasAskedToPersist && [...host.changes.values()].some(Boolean)) {
    hasAskedToPersist = true;
    host.effects.push({ effect: "persist", bytes: new Uint8Array() });
  }
  const event = hasChanged && (await keeper.keep(host.changes, hasDeleted));
  if (event) {
    page.handle(JSON.stringify({ event }), new Uint8Array());
    text = page.view();
  }
  /** @type {View | undefined} */
  const view = text === lastView ? undefined : JSON.parse(text);
  lastView = text;
  if (view) feed = JSON.stringify(view.wants.feed);
  post({ number: handled, view, effects: host.effects.splice(0), spare });
  // Slow work goes behind any tap that is waiting.
  if (page.hasWork()) setTimeout(inTurn, 0, work);
}

async function work() {
  if (page.work()) await reply();
}

/** @param {Request} request */
async function handle(request) {
  const isWanted = (request.feed ?? feed) === feed;
  if ("start" in request) await start(request.start, request.device, request.hasHelper);
  else if ("event" in request && isWanted)
    page.handle(JSON.stringify(request.event), request.bytes ?? new Uint8Array());
  else if ("frame" in request && isWanted) see(request.frame);
  handled = request.number;
  await reply("frame" in request ? request.frame.image.data.buffer : undefined);
}

addEventListener("message", ({ data }) => inTurn(() => handle(data)));
