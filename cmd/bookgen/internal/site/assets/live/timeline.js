// The packets between the machines. Time runs to the right, and what lies past "now" is in flight.
import { classes, command, html, patch, svg } from "./dom.js";

const PAST = 45; // frames, as the bridge sends them
const TOP = 30;
const MOST_LANES = 7;
const MOST_CARDS = 12;
const LONGEST_SLIDE = 200; // milliseconds

const onItsWay = (packet) => packet.Fate === "in flight" || packet.Fate === "held";
const describe = (p) => `packet ${p.Number}, ${p.From} → ${p.To}: ${p.Summary} (${p.Fate})`;
const move = (x, y) => `transform:translate(${x.toFixed(1)}px,${y.toFixed(1)}px)`;

// Most mice have only the one wheel.
function sideways(event) {
  if (event.ctrlKey || event.deltaX) return;
  event.preventDefault();
  event.currentTarget.scrollLeft += event.deltaY;
}

// The server goes between its clients, so that with two of them no packet crosses another's line.
function lanesOf(view) {
  const [server, ...clients] = view.Machines.slice(0, MOST_LANES);
  const above = Math.floor(clients.length / 2);
  return [...clients.slice(0, above), server, ...clients.slice(above)];
}

export class Timeline {
  #last = { frame: -1, time: -Infinity };
  #names = html("div", { class: "lane-names" });
  #drawing = svg("svg", { "aria-hidden": "true" }); // the cards say the same, to the keyboard too
  #cards = html("ul", { class: "cards", "aria-label": "Packets in flight, then the latest that mattered", onwheel: sideways });
  element = html("section", { class: "timeline", "aria-label": "Packets" },
    html("div", { class: "lanes" }, this.#names, html("div", { class: "reel", tabindex: -1, onwheel: sideways }, this.#drawing)), this.#cards);

  // A slide must end before the next frame is drawn, or in real time the reel falls behind.
  #pace(frame) {
    if (frame === this.#last.frame) return;
    const time = performance.now();
    this.element.style.setProperty("--slide", `${Math.min(time - this.#last.time, LONGEST_SLIDE)}ms`);
    this.#last = { frame, time };
  }

  draw(view, selected) {
    this.#pace(view.Frame);
    const lanes = lanesOf(view);
    const gap = lanes.length > 3 ? 32 : innerHeight < 760 || innerWidth < 600 ? 42 : this.element.parentElement.clientHeight < 700 ? 52 : 64;
    const rows = new Map(lanes.map((machine, i) => [machine.Name, TOP + i * gap]));
    const packets = view.Packets.filter((p) => rows.has(p.From) && rows.has(p.To));
    const lag = Math.max(...lanes.map((machine) => machine.PktLag));
    const ahead = Math.min(Math.max(1, Math.ceil((lag * view.TickRate) / 1000)), 30) + 0.7;
    const step = Math.max(10, Math.min(64, Math.round((this.element.clientWidth - 70) / (2.2 * ahead + 3))));
    // Positions are counted from an early frame, so that only the whole reel moves as time passes.
    const x = (frame) => (frame - Math.floor(view.Frame / 5000) * 5000) * step;
    const scene = { view, rows, x, selected, flight: Math.floor(ahead), step };
    const [now, width, height] = [PAST * step, (PAST + ahead) * step, TOP + (lanes.length - 1) * gap + 16];

    this.#drawing.setAttribute("width", width);
    this.#drawing.setAttribute("height", height);
    patch(this.#names, lanes.map((machine) => laneName(machine, rows.get(machine.Name))));
    patch(this.#drawing, [
      svg("rect", { class: "future", x: now, width: width - now, height }),
      [...rows.values()].map((y) => svg("path", { class: "lane", d: `M0 ${y}H${width}` })),
      svg("g", { class: "slide", "data-key": `reel ${step} ${x(0)}`, style: move(now - x(view.Frame), 0) },
        ticks(scene, height), packets.map((p) => trail(p, scene)), marks(scene), packets.map((p) => envelope(p, scene))),
      svg("rect", { class: "future", x: now + 13, width: width - now, height: 17 }), // covers a number that is sliding in
      svg("text", { class: "tick", x: now + 17, y: 13 }, "in flight"),
    ]);
    patch(this.#cards, cards(view, selected));
  }
}

function laneName(machine, y) {
  const state = machine.Cut ? "cut" : machine.Connected || ["server", "demo"].includes(machine.Name) ? "" : "offline";
  return command(`use ${machine.Name}`, {
    class: classes(machine.Name === "server" ? "server" : "client", machine.Current && "current"), style: `top:${y}px`,
  }, machine.Name, state && html("small", {}, state));
}

function ticks({ view, x, step }, height) {
  const every = step >= 40 ? 1 : step >= 20 ? 2 : 5;
  const frames = Array.from({ length: PAST }, (_, i) => view.Frame - PAST + 1 + i).filter((frame) => frame > 0 && frame % every === 0);
  return frames.map((frame) => svg("g", { "data-key": `frame ${frame}` },
    svg("path", { class: "grid", d: `M${x(frame)} 18V${height}` }), svg("text", { class: "tick middle", x: x(frame), y: 13 }, frame)));
}

// route returns the point at some fraction of a packet's way.
function route(p, { view, rows, x, flight }) {
  const end = p.Arrived || p.Due || (p.Fate === "held" ? Math.max(view.Frame + 1, p.Sent + flight) : p.Sent + flight);
  const [from, to] = [rows.get(p.From), rows.get(p.To)];
  // Packets that cross in one frame must not meet in the middle.
  const progress = p.Fate === "in flight" ? 0.16 + (0.68 * (view.Frame + 0.22 - p.Sent)) / (end - p.Sent) : 0.31;
  return { progress, at: (part) => [x(p.Sent + (end - p.Sent) * part), from + (to - from) * part] };
}

const look = (p, selected) =>
  classes(p.From === "server" ? "server" : "client", p.Fate.replace(" ", "-"), !p.Matters && "routine", p.Number === selected && "selected");

function trail(p, scene) {
  const { at } = route(p, scene);
  const end = at(p.Fate === "dropped" ? 0.62 : 1);
  const d = `M${at(0)}L${end}`;
  return svg("g", { class: `trail ${look(p, scene.selected)}`, "data-key": `trail ${p.Number}`, "data-command": `packet ${p.Number}` },
    svg("title", {}, describe(p)), svg("path", { class: "reach", d }), svg("path", { d }),
    p.Fate === "dropped" && svg("path", { class: "cross", d: `M${end}m-4-4l8 8m0-8l-8 8` }),
    p.Arrived > 0 && svg("circle", { cx: end[0], cy: end[1], r: p.Matters ? 3 : 1.5 }));
}

function envelope(p, scene) {
  if (!onItsWay(p) && !(p.Matters && scene.step >= 40)) return null;
  const { at, progress } = route(p, scene);
  const click = { "in flight": "drop", held: "release" }[p.Fate] ?? "packet";
  const label = (p.Matters || p.Fate === "held") && scene.step >= 20 ? `${p.Fate === "held" ? "‖ " : ""}${p.Number}` : "";
  const [width, height] = label ? [label.length * 7 + 9, 16] : [13, 9];
  const place = p.Fate === "held" ? [scene.x(scene.view.Frame + 0.45), at(progress)[1]] : at(progress);
  return svg("g", {
    class: `envelope slide ${look(p, scene.selected)}`, "data-key": `envelope ${p.Number}`, style: move(...place),
    "data-command": `${click} ${p.Number}`, "data-shifted": p.Fate === "in flight" && `hold ${p.Number}`,
  },
  svg("title", {}, describe(p) + ({ drop: "\nClick to drop it. Shift-click to hold it.", release: "\nClick to release it." }[click] ?? "")),
  svg("rect", { class: "reach", x: -width / 2 - 4, y: -10, width: width + 8, height: 20 }),
  svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 3 }), label && svg("text", { class: "middle", y: 4 }, label));
}

// marks shows where narration had something to say about a machine.
function marks({ view, rows, x }) {
  const said = new Map();
  for (const { Frame, Machine, Text } of view.Notes.filter((note) => rows.has(note.Machine))) {
    const place = `M${x(Frame)} ${rows.get(Machine)}`;
    said.set(place, [...(said.get(place) ?? []), Text]);
  }
  return [...said].map(([place, texts]) =>
    svg("path", { class: "mark", "data-key": place, d: `${place}m0-6l6 6-6 6-6-6z` }, svg("title", {}, texts.slice(0, 12).join("\n"))));
}

function cards(view, selected) {
  const rank = (p) => (p.Fate === "held" ? 0 : onItsWay(p) ? (p.Matters ? 1 : 3) : 2);
  const all = view.Packets.filter((p) => onItsWay(p) || p.Matters);
  const landed = all.filter((p) => !onItsWay(p)).slice(-3).reverse();
  const shown = [...all.filter(onItsWay), ...landed].sort((p, q) => rank(p) - rank(q)).slice(0, MOST_CARDS);
  if (!shown.length) return [html("li", { class: "hint" }, "Nothing is in flight. Step runs a frame.")];
  const act = (verb, p) => command(`${verb} ${p.Number}`, { class: verb, "data-key": verb, "aria-label": `${verb} packet ${p.Number}` }, verb);
  return shown.map((p) => html("li", { class: look(p, selected), "data-key": p.Number },
    command(`packet ${p.Number}`, { class: "what", title: describe(p) },
      html("small", {}, `${p.Number} · ${p.From} → ${p.To}`), html("span", {}, p.Summary)),
    p.Fate === "in flight" ? [act("drop", p), act("hold", p)]
    : p.Fate === "held" ? act("release", p)
    : html("span", { class: "fate" }, p.Fate === "dropped" ? "✗ dropped" : "✓ arrived")));
}
