// Each machine's map, and which have each sublevel. A button loads or unloads one there, as its command would.
import { classes, html } from "./dom.js";

const MOST_LEVELS = 4;
const MOST_MACHINES = 5;

export function levelRows({ Levels, Machines }, enter) {
  const rows = (Levels ?? []).slice(0, MOST_LEVELS).map(({ Name, States }) => html("div", { "data-key": Name },
    html("b", {}, Name), Machines.slice(0, MOST_MACHINES).map((machine, i) => toggle(Name, machine, States[i], enter))));
  const hidden = Levels?.length > MOST_LEVELS || (Levels && Machines.length > MOST_MACHINES);
  const maps = Machines[0]?.Map && html("div", { "data-key": "the map" }, html("b", {}, "Map"),
    Machines.slice(0, MOST_MACHINES).map(({ Name, Map }) => `${Name}: ${Map}`).join(" · "));
  return [maps, rows, hidden && html("div", { class: "hint", "data-key": "more levels" }, "The map command lists them all.")];
}

function toggle(level, machine, state, enter) {
  const wanted = state !== "absent" && state !== "unloading";
  const command = `${machine.Current ? "" : `on ${machine.Name} `}${wanted ? "Unload" : "Load"}StreamLevel("${level}")`;
  const onclick = ({ currentTarget }) => enter(currentTarget.title);
  return html("button", { class: classes(state), title: command, "aria-label": `${level} on ${machine.Name}: ${state}`, onclick },
    `${machine.Name}: ${state}`);
}
