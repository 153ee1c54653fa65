// The live REPL as a whole: the controls, the prompt, and the views beside it.
import { Actors } from "./actors.js";
import { Course } from "./course.js";
import { html, icon } from "./dom.js";
import { Experiments } from "./experiments.js";
import { dropped, loading } from "./files.js";
import { Inspector } from "./inspector.js";
import { Log } from "./log.js";
import { WorldMap } from "./map.js";
import { Prompt } from "./prompt.js";
import { scrubBar } from "./scrub.js";
import { effect, Session } from "./session.js";
import { encode } from "./share.js";
import * as shelf from "./shelf.js";
import { Timeline } from "./timeline.js";
import { sliders, Transport } from "./transport.js";

const PLAYGROUND = new URL("../../playground.html", import.meta.url);
const ANSWERS = ["prose", "table", "tree", "code", "diagram"]; // blocks that are there to be read
const KEEP_EVERY = 1000; // milliseconds, during play
const narrow = matchMedia("(max-width: 52rem)"); // where the REPL is a tab too
const touch = matchMedia("(pointer: coarse)"); // where focusing the prompt would raise a keyboard

export class Workbench {
  log = new Log();
  session = new Session(this.log);
  prompt = new Prompt(this.session, (text) => this.#typed(text));
  transport = new Transport(this.session, () => this.focus());
  experiment = {}; // as the shelf has it. It has no id until the reader has done something
  onexperiment = () => {}; // hears that it has a new id, or that the reader has chosen another
  #course = new Course();
  #experiments = new Experiments(this);
  #timeline = new Timeline();
  #views = {
    actors: new Actors(),
    bits: new Inspector(this.session),
    map: new WorldMap((text) => this.enter(text), () => this.transport.play({ realTime: true })),
  };
  #tabs = {};
  #shown = "actors";
  #panel = html("div", { class: "panel" }, Object.values(this.#views).map((view) => view.element));
  #advice = html("p", { class: "advice" }); // repeats the log's, where a narrow screen hides that
  #input = html("div", { class: "input" }, this.#advice, this.#course.element, this.prompt.element);
  #share = html("button", { class: "share", title: "Copy a link to this experiment", "aria-label": "Share", onclick: () => this.#copyLink() },
    icon("M10 13V3M6 7l4-4 4 4M4 11v6h12v-6"), html("span", {}, "Share"));
  #opening; // what is being opened, until it has been
  #failed; // what could not be opened, for want of an engine
  #stepping; // the entry that Next has made, until it has run
  #unkept = false; // the shelf is behind
  #warned = false; // that the shelf cannot be written

  // extras go at the end of the toolbar.
  constructor(...extras) {
    for (const [name, label] of Object.entries({ repl: "REPL", actors: "Actors", bits: "Packet bits", map: "Map" })) {
      this.#tabs[name] = html("button", { class: `tab-${name}`, onclick: () => this.show(name) }, label);
    }
    this.element = html("section", { class: "live", "aria-label": "Live REPL", onclick: (event) => this.#click(event) },
      html("div", { class: "toolbar" }, this.transport.element, sliders(this.session, (text) => this.enter(text)),
        html("div", { class: "extras" }, this.#experiments.button, this.#share, extras),
        scrubBar(this.session, (text) => this.enter(text))),
      this.log.element, this.#input, this.#timeline.element,
      html("div", { class: "tabs", role: "group", "aria-label": "View" }, Object.values(this.#tabs)), this.#panel,
      this.#experiments.dialog);
    this.show(narrow.matches ? "repl" : "actors");
    this.session.on("view", () => this.#draw());
    this.session.on("entered", (entered) => this.#entered(entered));
    this.session.on("busy", (busy) => (this.element.ariaBusy = busy > 0));
    narrow.addEventListener("change", () => this.show(this.#shown));
    document.addEventListener("keydown", (event) => this.#key(event));
    document.addEventListener("visibilitychange", () => this.keep());
    addEventListener("pagehide", () => this.keep());
    for (const type of ["dragover", "dragleave", "drop"]) {
      this.element.addEventListener(type, (event) => this.#drag(event));
    }
    const sizes = new ResizeObserver(() => this.#draw());
    for (const part of [this.element, this.#input]) sizes.observe(part); // on a phone, the input takes its room from the map
  }

  focus() {
    if (touch.matches) this.#tabs[this.#shown].focus({ preventScroll: true });
    else this.prompt.focus();
  }

  // open replaces the experiment, with one that was kept or with a new one. A new one's entries come before
  // or are shown, and its steps are those and the ones to offer. It is kept at once if it is the reader's own.
  async open(opening) {
    const { kept, name, page, before = [], shown = kept?.script ?? [], upcoming = [], files, own, chosen } = opening;
    const { view = kept?.view, advice = "" } = opening;
    const steps = opening.steps ?? [...shown, ...upcoming].map((Input) => ({ Input }));
    this.keep();
    const left = this.experiment;
    [this.#opening, this.#failed, this.#unkept] = [opening, undefined, false];
    this.experiment = kept ?? { name, page };
    if (chosen) this.onexperiment({ chosen });
    this.transport.pause();
    this.element.classList.add("loading");
    this.#course.resume(kept || files ? {} : { steps });
    this.#views.bits.clear();
    const whole = await this.session.open({ before, shown, files });
    if (this.#opening !== opening) return; // another has taken its place
    this.#opening = undefined;
    this.element.classList.remove("loading");
    if (whole === undefined) {
      this.#failed = { ...opening, chosen: false };
      return this.log.note(html("button", { class: "retry", onclick: () => this.open(this.#failed) }, "Try again"));
    }
    if (kept && whole) this.#course.resume(kept.course);
    if (kept && !whole) {
      this.experiment = { name: kept.name, page: kept.page };
      this.log.note("Not all of it ran. It is still kept whole, and what you do now will be kept beside it.");
    }
    this.#views.map.forget();
    this.show(view ?? (narrow.matches ? "repl" : this.#shown));
    this.#unkept = !!own && whole;
    this.keep();
    if (!kept) this.#offerReturn(left.id ? left : page && shelf.all().find((other) => other.page === page));
    if (advice) this.log.note(advice);
    this.#advice.textContent = advice;
    this.log.toEnd();
  }

  #offerReturn(earlier) {
    if (!earlier) return;
    const onclick = () => this.open({ kept: shelf.find(earlier.id) ?? earlier, chosen: true });
    this.log.note(html("button", { class: "return", onclick }, "Return to your last experiment"), ` (${earlier.name})`);
  }

  // keep brings the shelf up to date.
  keep() {
    if (!this.#unkept) return;
    this.#unkept = false;
    const { id } = this.experiment;
    Object.assign(this.experiment, { script: this.session.essentials, course: this.#course.state, view: this.#shown });
    try {
      this.experiment = shelf.keep(this.experiment);
    } catch {
      if (!this.#warned) this.log.note("This browser's storage is off or full, so this experiment will be lost " +
        "when you leave it. Share makes a link of it, and the command save writes it to a file.");
      this.#warned = true;
    }
    if (this.experiment.id !== id) this.onexperiment({});
  }

  async enter(text, options) {
    this.prompt.remember(text);
    if (this.#failed) await this.open(this.#failed);
    return !this.#failed && this.session.enter(text, options);
  }

  // bring loads the reader's files into this experiment.
  async bring(found) {
    this.#revealLog();
    try {
      const { files, entries } = await loading(await found);
      if (this.#failed) await this.open(this.#failed);
      for (const entry of entries) {
        const loaded = await this.enter(entry, { files: entry === entries[0] ? files : {} });
        if (!loaded) break;
        if (entry.startsWith("decode ")) this.log.note(`For more, type ${entry} story, or ${entry} packet 1.`);
      }
    } catch (error) {
      this.log.note(`Those files cannot be loaded: ${error.message}.`);
    }
    this.focus();
  }

  #drag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    this.element.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") this.bring(dropped(event.dataTransfer));
  }

  #typed(text) {
    this.#revealLog();
    this.enter(text);
  }

  #revealLog() {
    if (narrow.matches) this.show("repl");
  }

  // The log is always in view, unless the screen is narrow.
  show(name) {
    if (!Object.hasOwn(this.#tabs, name) || (name === "repl" && !narrow.matches)) name = "actors";
    this.element.dataset.view = this.#shown = name;
    for (const [other, tab] of Object.entries(this.#tabs)) tab.ariaPressed = other === name;
    for (const [other, view] of Object.entries(this.#views)) view.element.hidden = other !== name;
    this.#draw();
    this.log.toEnd();
  }

  #draw() {
    const { view } = this.session;
    if (!view || !this.element.clientWidth) return;
    this.#keepingFocus(() => {
      this.#views.bits.forgetIfUndone(view);
      this.#timeline.draw(view, this.#views.bits.selected);
      this.#views[this.#shown]?.draw(view);
    });
  }

  // A change may move the focused button, or remove it: a dropped packet's card has no drop.
  #keepingFocus(change) {
    const focused = document.activeElement;
    const near = this.element.contains(focused) && [focused, focused.closest("li")?.querySelector("button")];
    change();
    if (!near || document.activeElement !== document.body) return;
    const heir = near.find((button) => button?.isConnected);
    if (heir) heir.focus({ preventScroll: true });
    else this.focus();
  }

  #entered({ input, reply, replayed, hidden, frames, asked }) {
    if (this.#opening && !replayed) return; // the last of an experiment that has been left
    this.#keepingFocus(() => this.#course.follow(input, reply));
    if (hidden) return;
    const packet = effect(reply, "packet");
    if (effect(reply, "world")) {
      this.#views.bits.clear();
      this.#views.map.forget();
    }
    if (packet) this.#views.bits.show(packet.Number);
    if (packet || effect(reply, "map")) this.show(packet ? "bits" : "map");
    else if (reply.Error || (asked && reply.Blocks?.some(({ Kind }) => ANSWERS.includes(Kind)))) this.#revealLog();
    if (replayed) return;
    this.#advice.textContent = "";
    this.#unkept ||= !reply.Error || !!reply.History;
    if (!frames || !(Date.now() - this.experiment.time < KEEP_EVERY)) this.keep();
  }

  #click(event) {
    const target = event.target.closest("[data-command], [data-draft]");
    // By the second click of a pair, another packet's button may be under the pointer.
    if (!target || (event.detail > 1 && !target.matches(".transport *, .onward"))) return;
    if (target.dataset.draft) return this.prompt.set(target.dataset.draft);
    const onward = target.matches(".onward");
    if (onward && this.#stepping) return; // Next still names the step that is under way
    const control = target.matches(".transport *, .timeline *");
    if (control) this.transport.pause();
    const text = (event.shiftKey && target.dataset.shifted) || target.dataset.command;
    const entered = this.enter(text, { brief: control, asked: !control });
    if (onward) this.#stepping = entered.then(() => (this.#stepping = undefined));
  }

  // Ctrl-C works wherever the focus is, unless there is something to copy.
  #key(event) {
    const { selectionStart, selectionEnd } = event.target;
    const copying = selectionStart !== selectionEnd || !getSelection().isCollapsed;
    if (event.ctrlKey && event.key.toLowerCase() === "c" && !copying) this.transport.stop();
  }

  async #copyLink() {
    const view = this.#shown;
    this.#revealLog();
    let link;
    try {
      link = PLAYGROUND + (await encode(this.session.script, view));
    } catch (error) {
      return this.log.note(`This experiment does not fit in a link: ${error.message}. The command save writes it to a file.`);
    }
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    this.log.note(html("a", { class: "shared", href: link, target: "_blank" }, "This link"), " replays the whole experiment. ",
      copied ? "It is on your clipboard." : "Copy it from here.");
  }
}
