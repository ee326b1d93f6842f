// Passes the visitor's events to Python, and shows what comes back. It knows no game and no rule.
const byId = (id) => document.getElementById(id);
const root = byId("pg");
let worker;
let morph;
let queue = Promise.resolve();
let waiting = 0;
let typingIn;
let byKeyboard = false;

function say(words, problem = false) {
  if (byId("pg-notice").textContent !== words) byId("pg-notice").textContent = words;
  byId("pg-notice").classList.toggle("pg-problem", problem);
}

function fail(error) {
  if (root.dataset.state === "ready") return say(`The playground has hit a fault: ${error.message}`, true);
  root.dataset.state = "failed";
  byId("pg-reason").textContent = error.message;
  worker?.terminate();
}

function ask(event) {
  return new Promise((resolve, reject) => {
    worker.onerror = (error) => reject(new Error(error.message ?? "worker.js could not be loaded"));
    worker.onmessage = ({ data }) => {
      if (data.progress) byId("pg-progress").textContent = data.progress;
      else if (data.failure) reject(new Error(data.failure));
      else resolve(JSON.parse(data.reply));
    };
    worker.postMessage(JSON.stringify(event));
  });
}

function enqueue(task) {
  waiting += 1;
  root.dataset.busy = "true";
  queue = queue
    .then(() => root.dataset.state === "failed" || task())
    .catch(fail)
    .finally(() => (root.dataset.busy = String(--waiting > 0)));
}

const send = (event, source) => enqueue(async () => show(await ask(event), source));

async function show(reply, source) {
  root.dataset.state = "ready";
  say(reply.notice ?? "", reply.problem);
  draw(reply, source?.closest("#pg-dock") ? null : source);
  if (reply.reveal) byId(reply.reveal).scrollIntoView();
  if (!source?.closest("#pg-said")) byId("pg-said").scrollTop = 0;
  if (reply.link) history[reply.fresh ? "pushState" : "replaceState"](null, "", `#${reply.link}`);
  if (reply.file) download(reply.file);
  if (reply.copy) await copy(reply.copy);
}

// A fold stays as the visitor left it, and so does a field with text that they have not yet sent.
const mayChange = (name, element) => name !== "open" && !(name === "value" && element === typingIn);

function draw({ parts, focus = [] }, used) {
  const before = document.activeElement;
  const inside = root.contains(before);
  const area = before.closest(".ls-area")?.id;
  const top = used?.getBoundingClientRect().top;
  for (const [id, html] of Object.entries(parts)) {
    morph(byId(id), html, { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated: mayChange } });
  }
  // The control that was used stays under the finger, whatever has grown or shrunk above it.
  if (used?.isConnected) scrollBy(0, used.getBoundingClientRect().top - top);
  if (!inside) return;
  const hinted = focus.map(byId).find(Boolean) ?? (before.isConnected ? before : byId(before.id)) ?? byId(area);
  const next = hinted?.matches("div") ? firstStop(hinted.closest(".ls-area")) : hinted;
  // After a tap, scrolling to the focus would move the table under the finger.
  const preventScroll = !byKeyboard && !next?.closest(".pg-strip");
  (next ?? stops(byId("pg-board"))[0] ?? stops(byId("pg-tools"))[0]).focus({ preventScroll });
}

function download({ name, text }) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function copy(link) {
  history.replaceState(null, "", `#${link}`);
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link is copied.");
  } catch {
    say("The link is in the address bar: copy it from there.");
  }
}

const stops = (within) => [...(within ? within.querySelectorAll("button") : [])].filter((each) => each.offsetParent);
const firstStop = (area) => area?.querySelector(".pg-cover") ?? stops(area)[0];

function stepAcross(from, key) {
  const board = byId("pg-board");
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  const places = sideways ? stops(board) : [...board.children].filter((part) => stops(part).length);
  const next = places.at((places.findIndex((place) => place.contains(from)) + step) % places.length);
  (sideways ? next : firstStop(next)).focus();
}

function listen(type, selector, extra) {
  root.addEventListener(type, (event) => {
    const element = event.target.closest(selector);
    if (!element || element.getAttribute("aria-disabled")) return;
    typingIn = null;
    send({ ...JSON.parse(element.dataset.event), ...extra(element) }, element);
  });
}

listen("click", "button[data-event]", () => ({}));
listen("change", "input[data-event], select[data-event]", (field) => ({
  value: field.type === "checkbox" ? field.checked : field.value,
}));

root.addEventListener("input", (event) => (typingIn = event.target));
root.addEventListener("pointerdown", () => (byKeyboard = false));

// A link to a part of the page must not replace the table in the address.
root.addEventListener("click", (event) => {
  const part = byId(event.target.closest("a[href^='#']")?.hash.slice(1));
  if (!part) return;
  event.preventDefault();
  part.open = true;
  part.scrollIntoView();
});

root.addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") send({ do: "cancel" });
  if (event.key.startsWith("Arrow") && event.target.matches("#pg-board button")) {
    event.preventDefault();
    stepAcross(event.target, event.key);
  }
});

// An address may also name a heading of this page.
const linkInAddress = () => (byId(location.hash.slice(1)) ? null : location.hash.slice(1));

addEventListener("hashchange", () => linkInAddress() === null || send({ do: "visit", link: linkInAddress() }));

root.dataset.state = "loading";
enqueue(async () => {
  morph = (await import("./runtime/idiomorph.esm.js")).Idiomorph.morph;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
});
send({ do: "visit", link: linkInAddress() ?? "" });
