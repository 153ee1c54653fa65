// Each machine's actors, side by side. A value that differs from the server's is lit, and asks why,
// unless it is meant to differ.
import { classes, command, html, patch } from "./dom.js";

const MOST_ACTORS = 40;
const MOST_MACHINES = 9;

// In a narrow column, a name breaks between its words.
const breakable = (text) => text.split(/(?<=[a-z.])(?=[A-Z])/).map((word, i) => [i > 0 && html("wbr"), word]);

export class Actors {
  #opened = new Map(); // by label, where the reader has chosen
  #view;
  #table = html("table", { onclick: (event) => this.#toggle(event.target.closest("[data-toggle]")) });
  #hint = html("p", { class: "hint" });
  element = html("div", { class: "actors" }, this.#table, this.#hint);

  #toggle(button) {
    if (!button) return;
    this.#opened.set(button.dataset.toggle, button.ariaExpanded !== "true");
    this.draw(this.#view);
  }

  draw(view) {
    this.#view = view;
    const machines = view.Machines.slice(0, MOST_MACHINES);
    const heads = machines.map(({ Name }, i) => html("th", { scope: "col", class: i ? "client" : "server" }, Name));
    patch(this.#table, [
      html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Actor"), heads)),
      view.Actors.slice(0, MOST_ACTORS).map((actor, i) => rows(actor, machines, this.#opened.get(actor.Label) ?? (actor.Watched && i < 4))),
    ]);
    this.#hint.textContent = view.Actors.length > MOST_ACTORS || view.Machines.length > MOST_MACHINES
      ? "This is only part of the world. The commands actors and show reach the rest."
      : "Click a client's value to ask why, or the server's to change it.";
  }
}

function rows(actor, machines, open) {
  const properties = actor.Properties ?? [];
  const presence = machines.map(({ Name }, i) => {
    const differences = properties.filter((p) => p.Values[i].Differs && !p.Values[i].ByDesign).length;
    const exists = actor.Copies[i].Exists;
    const text = !exists ? "— absent" : differences ? `${differences} ${differences > 1 ? "differ" : "differs"}` : i ? "✓ same" : "✓";
    const look = classes("presence", !exists && "absent", exists && differences && "differs");
    const attributes = { class: look, "aria-label": `${actor.Label} on ${Name}: ${text}` };
    return html("td", {}, command(i ? `why ${actor.Label} ${Name}` : `show ${actor.Label}`, attributes, text));
  });
  const name = html("button", { class: "fold", "data-toggle": actor.Label, "aria-expanded": String(open) },
    html("b", {}, actor.Label), html("small", {}, actor.Class));
  return html("tbody", { "data-key": actor.Label, class: !actor.Watched && "framework" },
    html("tr", {}, html("th", { scope: "rowgroup" }, name), presence),
    open && properties.map((property) => html("tr", { "data-key": property.Name },
      html("th", { scope: "row" }, breakable(property.Name), !property.Replicated && html("small", {}, "not replicated")),
      machines.map((machine, i) => html("td", {}, actor.Copies[i].Exists && value(actor, property, machines, i))))));
}

function value(actor, property, machines, i) {
  const { Text, Differs, ByDesign } = property.Values[i];
  const name = `${actor.Label}.${property.Name}`;
  if (ByDesign && !Differs) return html("span", {}, breakable(Text));
  // A new key for a new value restarts its flash.
  const shown = html("span", { class: "fresh", "data-key": Text }, breakable(Text), Differs && " ≠");
  const remark = Differs && (ByDesign ?? "differs");
  const label = `${name} on ${machines[i].Name}: ${Text}${remark ? `, ${remark}` : ""}`;
  if (i) {
    const attributes = { class: Differs && (ByDesign ? "by-design" : "differs"), "aria-label": label };
    if (ByDesign) attributes.title = `Differs by design: ${ByDesign}`;
    const reason = ByDesign && property.Replicated && html("small", {}, ByDesign); // the row's head has the other reason
    return command(`why ${name} ${machines[i].Name}`, attributes, shown, reason);
  }
  const draft = `${machines[0].Current ? "" : "on server "}${name} = `;
  return html("button", { "data-draft": draft, title: `${draft}…`, "aria-label": label }, shown);
}
