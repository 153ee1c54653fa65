// The two ways in: a transcript's button, which docks the live REPL under the page, and the playground.
import { html, icon } from "./dom.js";
import { decode } from "./share.js";
import * as shelf from "./shelf.js";
import { STARTERS } from "./starters.js";
import { Workbench } from "./workbench.js";

let bench, opener;

function dock() {
  const close = () => {
    bench.transport.stop();
    bench.keep();
    document.body.classList.remove("docked");
    opener.focus({ preventScroll: true });
  };
  const grow = html("button", { class: "grow", "aria-label": "Fill the window", "aria-pressed": "false", title: "Fill the window" },
    icon("M3 8V3h5M17 12v5h-5M3 3l5 5M17 17l-5-5"));
  grow.addEventListener("click", () => (grow.ariaPressed = bench.element.classList.toggle("tall")));
  bench = new Workbench(grow, html("button", { class: "close", "aria-label": "Close", title: "Close (Esc)", onclick: close }, icon("M5 5l10 10M15 5L5 15")));
  bench.element.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.target.closest("dialog")) close();
  });
  bench.element.classList.add("dock");
  document.body.append(bench.element);
}

// openAt replays a transcript's lesson up to it, runs what it shows, and offers what comes next.
export async function openAt(transcript, button) {
  const { walkthrough, first, last } = transcript.dataset;
  const response = await fetch(new URL(`../../live/${walkthrough}.json`, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for its walkthrough`);
  // A search changes nothing and takes long, so one that comes before is left out.
  const steps = (await response.json()).filter(({ Line, Searches }) => !(Searches && Line < first));
  const between = (from, to) => steps.filter(({ Line }) => from <= Line && Line <= to).map(({ Input }) => Input);
  if (!bench) dock();
  const resuming = opener === button && bench.experiment.script && !document.body.matches(".docked");
  document.body.classList.add("docked");
  bench.focus();
  if (resuming) return; // closing it by mistake loses nothing
  opener = button;
  transcript.scrollIntoView({ block: "start" });
  const above = (heading) => heading.compareDocumentPosition(transcript) & Node.DOCUMENT_POSITION_FOLLOWING;
  const headings = [...document.querySelectorAll("main :is(h1, h2)")].filter(above);
  const name = [...new Set([headings[0], headings.at(-1)])].map((heading) => heading?.textContent).join(": ");
  await bench.open({ name, page: location.pathname, steps, before: between(0, first - 1), shown: between(first, last) });
}

// The playground's address names the experiment that is open, so that reloading and the browser's Back find it.
export async function openPlayground() {
  bench = new Workbench();
  document.querySelector(".live-absent").replaceWith(bench.element);
  bench.focus();
  bench.onexperiment = ({ chosen }) => {
    const { id, name } = bench.experiment;
    const fragment = `#${new URLSearchParams(id ? { kept: id } : { start: name })}`;
    history[chosen ? "pushState" : "replaceState"](null, "", fragment);
  };

  const follow = async (otherwise) => {
    const empty = (advice) => bench.open({ name: "An empty world", advice: `${advice} Here is an empty world.` });
    const address = new URLSearchParams(location.hash.slice(1));
    const kept = address.has("kept") && shelf.find(address.get("kept"));
    if (kept) return bench.open({ kept });
    if (address.has("kept")) return empty("That experiment is not kept in this browser. To pass one on, use Share.");
    let link;
    try {
      link = await decode(location.hash);
    } catch (error) {
      return empty(`This link cannot be opened: ${error.message}.`);
    }
    const advice = "That was a shared experiment. It is yours from here.";
    const opening = link ? { name: "A shared link", shown: link.script, steps: [], view: link.view, advice }
      : STARTERS.find(({ name }) => name === address.get("start")) ?? otherwise?.();
    if (!opening) return;
    const opened = bench.open(opening);
    if (!location.hash) bench.onexperiment({});
    await opened;
  };
  const latest = () => {
    const [kept] = shelf.all();
    const advice = "This is where you left off. Experiments lists the others, and starts new ones.";
    return kept ? { kept, advice } : STARTERS[0];
  };
  addEventListener("hashchange", () => follow());
  await follow(latest);
}
