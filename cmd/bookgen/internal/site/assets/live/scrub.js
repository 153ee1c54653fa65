// The scrub bar, which is there while a recording plays. Each control enters the command that it stands for.
import { command, html } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const MOST_MARKS = 60;

export function scrubBar(session, enter) {
  let [length, dragging] = [0, false];
  const name = html("b");
  const time = html("output");
  const show = (seconds) => (time.textContent = bar.ariaValueText = `${Number(seconds).toFixed(1)} of ${length.toFixed(1)} s`);
  const bar = html("input", {
    type: "range", min: 0, step: 0.1, name: "demoscrub", title: "demoscrub …", "aria-label": "Time in the recording",
    oninput: () => ((dragging = true), show(bar.value)),
    onblur: () => (dragging = false),
    onchange: () => {
      const asked = bar.value;
      enter(`demoscrub ${asked}`).then(() => (dragging &&= bar.value !== asked));
    },
  });
  const marks = html("span", { class: "marks", "aria-hidden": "true" });
  const pause = command("demopause", {});
  const speed = html("select", {
    "aria-label": "Speed of the replay", title: "demospeed …", onchange: () => enter(`demospeed ${speed.value}`),
  });
  const element = html("div", { class: "scrub", role: "group", "aria-label": "Replay", hidden: true },
    name, html("span", { class: "track" }, marks, bar), time, pause, speed);

  session.on("view", ({ Replay: replay }) => {
    element.hidden = !replay;
    if (!replay) return;
    name.textContent = replay.Name;
    bar.max = length = replay.Length;
    if (!dragging) show((bar.value = replay.Seconds));
    pause.textContent = replay.Paused ? "Resume" : "Freeze";
    marks.replaceChildren(...(replay.Checkpoints?.length <= MOST_MARKS ? replay.Checkpoints : []).map((seconds) => {
      const mark = html("i", { title: `A checkpoint, at ${seconds.toFixed(1)} s` });
      mark.style.left = `${(100 * seconds) / length}%`;
      return mark;
    }));
    if (Number(speed.value) === replay.Speed) return;
    const speeds = [...new Set([...SPEEDS, replay.Speed])].sort((a, b) => a - b);
    speed.replaceChildren(...speeds.map((value) => html("option", { value, selected: value === replay.Speed }, `${value}×`)));
  });
  return element;
}
