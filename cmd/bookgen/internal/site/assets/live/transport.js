// Back, step, play and pause; stopping a long command; and the sliders for lag and loss.
import { command, html, icon } from "./dom.js";

const PLAY = "M6 4l10 6-10 6z";
const PAUSE = "M5 4h3v12H5zM12 4h3v12h-3z";
const SPEEDS = [["Slow", 2], ["Brisk", 8], ["Real time", 0]]; // frames a second; 0 is the world's tick rate
const PATIENCE = 400; // milliseconds of work before Stop appears
const STUCK = 3000; // after Stop, before it offers to end the worker

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Transport {
  #session;
  #playing; // stands for the loop that is running
  #timer;
  #play = html("button", { class: "primary play", onclick: () => (this.#playing ? this.pause() : this.play()) });
  #speed = html("select", { "aria-label": "Speed of play" }, SPEEDS.map(([name, rate]) => html("option", { value: rate }, name)));
  #stop = html("button", { class: "stop", hidden: true, title: "Ctrl-C", onclick: () => this.stop() });
  #frame = html("span", { class: "frame" });
  #stuck = false;
  element = html("div", { class: "transport", role: "group", "aria-label": "Time" },
    command("back", { "aria-label": "Back" }, icon("M15 4l-8 6 8 6zM4 4h1v12H4z"), html("span", {}, "Back")),
    command("step", { "aria-label": "Step" }, icon("M5 4l8 6-8 6zM15 4h1v12h-1z"), html("span", {}, "Step")),
    this.#play, this.#speed, this.#stop, this.#frame);

  // refocus takes the keyboard from Stop, when that is about to go.
  constructor(session, refocus) {
    this.#session = session;
    this.pause();
    session.on("view", (view) => (this.#frame.textContent = `frame ${view.Frame}`));
    session.on("busy", (busy) => {
      if (busy) return session.started && (this.#timer ??= setTimeout(() => this.#offer("Stop", false), PATIENCE));
      this.#timer = clearTimeout(this.#timer);
      if (document.activeElement === this.#stop) refocus();
      this.#stop.hidden = true;
      this.#stuck = false;
    });
  }

  #offer(label, stuck) {
    Object.assign(this.#stop, { textContent: label, hidden: false });
    this.#stuck = stuck;
  }

  stop() {
    this.pause();
    if (!this.#session.busy) return;
    if (this.#stuck) return this.#session.kill();
    this.#session.stop();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#offer("Force it to stop", true), STUCK);
  }

  pause() {
    this.#playing = undefined;
    this.#play.replaceChildren(icon(PLAY), "Play");
  }

  // play enters step after step. If drawing cannot keep up, each runs more frames.
  async play({ realTime } = {}) {
    if (realTime) this.#speed.value = 0;
    if (this.#playing || !this.#session.view) return;
    const loop = (this.#playing = {});
    this.#play.replaceChildren(icon(PAUSE), "Pause");
    for (let due = performance.now(); this.#playing === loop; ) {
      const period = 1000 / (Number(this.#speed.value) || this.#session.view.TickRate);
      due = Math.max(due, performance.now() - 250);
      const frames = Math.max(1, Math.floor((performance.now() - due) / period) + 1);
      due += frames * period;
      const step = frames > 1 ? `step ${frames}` : "step";
      if (document.hidden || !(await this.#session.enter(step, { frames }))) return this.pause();
      await sleep(due - performance.now());
    }
  }
}

// sliders set every client's link at once. Where the clients differ, they show the worst.
export function sliders(session, enter) {
  const slider = (name, setting, max, step, unit) => {
    const shown = html("output");
    const show = (value, mixed) => (shown.textContent = input.ariaValueText = `${mixed ? "≤" : ""}${value}${unit}`);
    let dragging = false;
    const input = html("input", {
      type: "range", min: 0, max, step, value: 0, name: setting, title: `net ${setting}=…`, "aria-label": name,
      oninput: () => ((dragging = true), show(input.value)),
      onblur: () => (dragging = false),
      onchange: () => enter(`net ${setting}=${input.value}`).then(() => (dragging = false)),
    });
    show(0);
    session.on("view", (view) => {
      const values = view.Machines.slice(1, view.Replay ? -1 : undefined).map((machine) => machine[setting]);
      input.disabled = !values.length;
      if (!dragging) show((input.value = Math.max(0, ...values)), new Set(values).size > 1);
    });
    return html("label", {}, name, input, shown);
  };
  return html("div", { class: "sliders" }, slider("Lag", "PktLag", 500, 10, " ms"), slider("Loss", "PktLoss", 100, 1, "%"));
}
