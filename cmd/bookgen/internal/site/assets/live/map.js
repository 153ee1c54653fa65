// The world from above: actors, cull circles and the graph's grid. X runs to the right, and Y down, as in Unreal's top view.
import { classes, html, patch, svg } from "./dom.js";
import { levelRows } from "./levels.js";
import { Steering } from "./steering.js";

const MOST_LABELS = 25;
const MOST_CIRCLES = 8;
const EDGE = 16; // pixels from the side, within which a marker counts as out of sight
const NARROWEST = 1600; // units across, when fitting

const isViewer = (actor) => /^pawn\d+$/.test(actor.Label);
const units = (n) => Math.round(n).toLocaleString("en");
const roundDown = (n) => [5, 2, 1].map((digit) => digit * 10 ** Math.floor(Math.log10(n))).find((round) => round <= n);

export class WorldMap {
  #view;
  #enter;
  #steering;
  #camera; // the centre in units, and pixels to a unit
  #fitted = ""; // the actors that the camera was last fitted to
  #manual = false; // the reader has moved the camera
  #drag;
  #selected;
  #drawing = svg("svg", {
    tabindex: 0, role: "application", "aria-label": "Map. The arrow keys move the chosen actor",
    onpointerdown: (event) => this.#press(event),
    onpointermove: (event) => this.#move(event),
    onpointerup: () => this.#release(),
    onpointercancel: () => ((this.#drag = undefined), this.draw()),
    onwheel: (event) => (event.preventDefault(), this.#zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15)),
  });
  #choice = html("select", { "aria-label": "The actor to move", onchange: () => this.#select(this.#choice.value) });
  #levels = html("div", { class: "map-levels", role: "group", "aria-label": "Sublevels" });
  #hint = html("span", { class: "hint" });

  constructor(enter, play) {
    this.#enter = enter;
    this.#steering = new Steering(this.#drawing, (x, y) => this.#steer(x, y, play));
    const tool = (label, name, onclick) => html("button", { "aria-label": name, onclick }, label);
    this.element = html("div", { class: "map" },
      html("div", { class: "map-tools" }, this.#choice, this.#hint,
        tool("−", "Zoom out", () => this.#zoom(1 / 1.6)), tool("+", "Zoom in", () => this.#zoom(1.6)),
        tool("Fit", "Fit the map", () => ((this.#fitted = ""), this.draw()))),
      this.#levels, this.#drawing, this.#steering.pad);
  }

  get #actors() {
    return this.#view.Actors.filter((actor) => actor.Spatial && actor.Copies[0].Exists);
  }

  get #chosen() {
    const actors = this.#actors;
    return actors.find((a) => a.Label === this.#selected) ?? actors.find((a) => a.Label === "pawn1") ?? actors[0];
  }

  #select(label) {
    this.#steering.letGo();
    this.#selected = label;
    this.draw();
  }

  #zoom(factor) {
    this.#camera.scale = Math.min(5, Math.max(1e-4, this.#camera.scale * factor));
    this.#manual = true;
    this.draw();
  }

  #place(actor, { X, Y }) {
    const on = this.#view.Machines[0].Current ? "" : "on server ";
    return this.#enter(`${on}${actor.Label}.Location = FVector{${Math.round(X)}, ${Math.round(Y)}, ${actor.Copies[0].Location.Z}}`);
  }

  // A character is driven by its player, in real time. Anything else is nudged by the server.
  #steer(x, y, play) {
    const actor = this.#chosen;
    if (actor?.Driver) {
      this.#enter(Steering.command(actor, x, y));
      if (x || y) play();
    } else if (actor && (x || y)) {
      const [{ X, Y }, stride] = [actor.Copies[0].Location, roundDown(50 / this.#camera.scale)];
      this.#place(actor, { X: X + x * stride, Y: Y + y * stride });
    }
  }

  #press(event) {
    if (event.button) return;
    const actor = this.#actors.find((a) => a.Label === event.target.closest("[data-actor]")?.dataset.actor);
    this.#drag = { actor, x: event.clientX, y: event.clientY, from: { ...(actor?.Copies[0].Location ?? this.#camera) } };
    this.#drawing.setPointerCapture(event.pointerId);
    if (actor) this.#select(actor.Label);
  }

  #move(event) {
    const drag = this.#drag;
    if (!drag || drag.done || (!drag.to && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < 4)) return;
    const { scale } = this.#camera;
    const [dx, dy, grain] = [(event.clientX - drag.x) / scale, (event.clientY - drag.y) / scale, Math.max(1, roundDown(2 / scale))];
    drag.to = { X: Math.round((drag.from.X + dx) / grain) * grain, Y: Math.round((drag.from.Y + dy) / grain) * grain };
    if (!drag.actor) Object.assign(this.#camera, { X: drag.from.X - dx, Y: drag.from.Y - dy });
    this.#manual ||= !drag.actor;
    this.draw();
  }

  async #release() {
    const drag = this.#drag;
    if (!drag || drag.done) return;
    drag.done = true;
    if (drag.actor && drag.to) await this.#place(drag.actor, drag.to);
    if (this.#drag === drag) this.#drag = undefined;
    this.draw();
  }

  // The camera fits new actors, and whatever would otherwise be out of sight, until the reader moves it.
  #aim(actors, circled, width, height) {
    const places = actors.flatMap((actor) => [actor.Copies[0].Location, this.#view.Machines.map(({ Name }, i) =>
      (actor.Driver === Name ? actor.Copies[i].Drawn : []))].flat(2)); // a player's prediction runs ahead of the server
    const cast = `${width} ${height} ${actors.map((actor) => actor.Label + actor.Driver)}`;
    const unseen = ({ X, Y }) => Math.abs(X - this.#camera.X) * this.#camera.scale > width / 2 - EDGE ||
      Math.abs(Y - this.#camera.Y) * this.#camera.scale > height / 2 - EDGE;
    if (this.#fitted && (this.#drag || this.#manual || (cast === this.#fitted && !places.some(unseen)))) return;
    const reach = circled.filter((actor) => !actor.Driver).flatMap(({ Copies: [{ Location: { X, Y } }], CullDistance: r }) =>
      [{ X: X - r, Y: Y - r }, { X: X + r, Y: Y + r }]);
    const points = places.length ? [...places, ...reach] : [{ X: 0, Y: 0 }];
    const [[left, right], [low, high]] = ["X", "Y"].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((p) => p[axis]))));
    const scale = Math.min(Math.max(width - 130, 50) / Math.max(right - left, NARROWEST), Math.max(height - 50, 50) / Math.max(high - low, NARROWEST / 2));
    this.#camera = { X: (left + right) / 2, Y: (low + high) / 2, scale };
    [this.#fitted, this.#manual] = [cast, false];
  }

  forget() {
    [this.#fitted, this.#selected] = ["", undefined];
  }

  draw(view = this.#view) {
    this.#view = view;
    patch(this.#levels, levelRows(view, this.#enter));
    const { width, height } = this.#drawing.getBoundingClientRect();
    const [actors, chosen] = [this.#actors, this.#chosen];
    const culled = actors.filter((actor) => actor.CullDistance && actor.Watched && !actor.Extent.X && !isViewer(actor)).slice(0, MOST_CIRCLES);
    const circled = culled.length ? culled : [chosen].filter((actor) => actor?.CullDistance);
    this.#aim(actors, circled, width, height);
    const { X, Y, scale } = this.#camera;
    const scene = {
      view, width, height, scale, camera: this.#camera, taken: [], pad: this.#steering.pad.getBoundingClientRect(),
      at: (place) => [width / 2 + (place.X - X) * scale, height / 2 + (place.Y - Y) * scale],
      placeOf: (actor) => (this.#drag?.actor?.Label === actor.Label && this.#drag.to) || actor.Copies[0].Location,
    };
    // Labels go to the first who ask. The chosen actor asks first, and is drawn on top.
    const inTurn = [chosen, ...actors.filter((actor) => actor !== chosen)].filter(Boolean);
    for (const actor of inTurn.slice(0, MOST_LABELS)) reserve(scene, scene.at(scene.placeOf(actor)), [[-6, -6]], 12);
    const markers = inTurn.map((actor, i) => marker(actor, i, scene)).reverse();
    patch(this.#drawing, [
      grid(scene), viewersCell(chosen, scene), actors.map((actor) => volume(actor, scene)), circled.map((actor) => circle(actor, scene)),
      inTurn.slice(0, MOST_LABELS).map((actor) => ghosts(actor, scene)), markers, ruler(scene),
    ]);
    patch(this.#choice, actors.map(({ Label }) => html("option", { "data-key": Label }, Label)));
    if (this.#choice.value !== chosen?.Label) this.#choice.value = chosen?.Label;
    this.#hint.textContent = chosen?.Driver ? `Arrows or WASD drive it as ${chosen.Driver}.` : "Drag it or use the arrows, then Step or Play.";
  }
}

// reserve takes the first of some offsets from a point at which a line of text is in sight and covers nothing.
function reserve({ taken, pad, width: room, height }, [x, y], offsets, width) {
  const underPad = (dx, dy) => pad.width && x + dx + width > room - pad.width - 8 && y + dy + 12 > height - pad.height - 8;
  const fits = ([dx, dy]) => x + dx >= 0 && x + dx + width <= room && !underPad(dx, dy) &&
    taken.every(([left, top, right]) => x + dx >= right || x + dx + width <= left || Math.abs(y + dy - top) >= 12);
  const offset = offsets.find(fits);
  if (offset) taken.push([x + offset[0], y + offset[1], x + offset[0] + width]);
  return offset;
}

// label puts text beside a point, if there is room. The offsets depend on its width.
function label(scene, [x, y], offsetsFor, text, remark = "") {
  const width = (text + remark).length * 6.7 + 8;
  const offset = reserve(scene, [x, y], offsetsFor(width), width);
  return offset && svg("text", { class: "middle", x: x + offset[0] + width / 2, y: y + offset[1] + 10 }, text, remark && svg("tspan", { class: "lacking" }, remark));
}

const beside = (width) => [-19, 7, -6, -32, 20].flatMap((dy) => [[14, dy], [-14 - width, dy]]);
const below = (width) => [10, -22, 22, -34].flatMap((dy) => [[-width / 2, dy], [0, dy], [-width, dy]]);

function grid({ view, camera, width, height, scale, at }) {
  const cells = view.Grid && view.Grid.CellSize * scale >= 8;
  const size = cells ? view.Grid.CellSize : roundDown(110 / scale);
  const lines = (axis, extent) => {
    const origin = cells ? view.Grid.Origin[axis] : 0;
    const first = Math.floor((camera[axis] - extent / 2 / scale - origin) / size);
    return Array.from({ length: Math.ceil(extent / scale / size) + 2 }, (_, i) => origin + (first + i) * size);
  };
  const [xs, ys] = [lines("X", width).map((X) => at({ X, Y: 0 })[0]), lines("Y", height).map((Y) => at({ X: 0, Y })[1])];
  const d = cells ? [...xs.map((x) => `M${x} 0V${height}`), ...ys.map((y) => `M0 ${y}H${width}`)] : xs.flatMap((x) => ys.map((y) => `M${x} ${y}h0`));
  return svg("path", { class: cells ? "cells" : "dots", d: d.join("") });
}

// viewersCell lights the one cell that the graph reads for the chosen pawn's client.
function viewersCell(actor, scene) {
  const { view: { Grid }, at, placeOf, scale } = scene;
  if (!Grid || !actor || !isViewer(actor)) return null;
  const [column, row] = ["X", "Y"].map((axis) => Math.max(0, Math.floor((placeOf(actor)[axis] - Grid.Origin[axis]) / Grid.CellSize)));
  const [[x, y], side] = [at({ X: Grid.Origin.X + column * Grid.CellSize, Y: Grid.Origin.Y + row * Grid.CellSize }), Grid.CellSize * scale];
  return svg("g", { class: "cell", "data-key": "cell" }, svg("rect", { x, y, width: side, height: side }),
    side > 30 && label(scene, [x + side / 2, y + side - 8], below, `cell ${column},${row}`));
}

function volume(actor, { at, placeOf, scale }) {
  const [[x, y], width, height] = [at(placeOf(actor)), ...["X", "Y"].map((axis) => 2 * Math.abs(actor.Extent[axis]) * scale)];
  return width > 0 && svg("rect", { class: "volume", "data-key": `volume ${actor.Label}`, x: x - width / 2, y: y - height / 2, width, height });
}

function circle(actor, scene) {
  const { at, placeOf, scale } = scene;
  const [[x, y], r] = [at(placeOf(actor)), actor.CullDistance * scale];
  return svg("g", { class: "cull", "data-key": `cull ${actor.Label}` }, svg("circle", { cx: x, cy: y, r }),
    r > 40 && label(scene, [x, y], (width) => [[-width / 2, -r - 15], [-width / 2, r + 4], [-width * 0.8, r + 4], [-width * 0.2, r + 4], [-width * 0.8, -r - 15], [-width * 0.2, -r - 15]],
      `${actor.Label}'s cull distance: ${units(actor.CullDistance)}`));
}

// ghosts shows where clients draw an actor, if not where the server has it.
function ghosts(actor, scene) {
  const { view, at, placeOf } = scene;
  const [x, y] = at(placeOf(actor));
  return actor.Copies.map(({ Exists, Drawn }, i) => {
    const [gx, gy] = at(Drawn);
    const [machine, away] = [view.Machines[i].Name, Math.hypot(gx - x, gy - y)];
    const predicted = actor.Driver === machine;
    const words = [away > 50 && actor.Label, predicted && "predicted", `on ${machine}`];
    if (!i || (i > 4 && !predicted) || !Exists || away < 3) return null;
    return svg("g", { class: classes("ghost", predicted && "predicted"), "data-key": `ghost ${i} ${actor.Label}` },
      svg("path", { d: `M${x} ${y}L${gx} ${gy}` }), svg("circle", { cx: gx, cy: gy, r: 6 }),
      label(scene, [gx, gy], below, words.filter(Boolean).join(" ")));
  });
}

function marker(actor, turn, scene) {
  const [[x, y], viewer] = [scene.at(scene.placeOf(actor)), isViewer(actor)];
  const lacking = scene.view.Machines.filter((machine, i) => machine.Connected && !actor.Copies[i].Exists).map((machine) => machine.Name);
  const absence = lacking.length > 3 ? `not on ${lacking.length} clients` : lacking.length ? `not on ${lacking.join(", ")}` : "";
  return svg("g", { class: classes("marker", turn === 0 && "chosen", viewer && "viewer"), "data-key": actor.Label, "data-actor": actor.Label },
    svg("title", {}, `${actor.Label} (${actor.Class}) ${absence}`), svg("circle", { class: "reach", cx: x, cy: y, r: 13 }),
    viewer ? svg("circle", { cx: x, cy: y, r: 6 }) : svg("rect", { x: x - 5, y: y - 5, width: 10, height: 10 }),
    turn < MOST_LABELS && label(scene, [x, y], beside, actor.Label, absence && ` ${absence}`));
}

function ruler({ view, scale, height }) {
  const length = roundDown(110 / scale);
  const cells = view.Grid ? ` · grid cells of ${units(view.Grid.CellSize)}` : "";
  return svg("g", { class: "ruler", "data-key": "ruler" },
    svg("path", { d: `M12 ${height - 14}v4h${length * scale}v-4` }), svg("text", { x: 12, y: height - 19 }, `${units(length)} units${cells}`));
}
