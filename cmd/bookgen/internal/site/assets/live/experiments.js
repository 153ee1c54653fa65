// The list of ways to open an experiment: one that the reader has kept, a starter, or a script of their own.
import { html, icon } from "./dom.js";
import { base64, chosen, quotable } from "./files.js";
import * as shelf from "./shelf.js";
import { STARTERS } from "./starters.js";

const MOST_FILE_BYTES = 16 << 20; // the console has a limit of its own, and says what it is

const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Experiments {
  #bench;
  #kept = html("ul", { class: "kept" });
  #problem = html("p", { class: "alarm", role: "alert" });
  #file = html("input", { type: "file", hidden: true, onchange: () => this.#openFile(this.#file.files[0]) });
  button = html("button",
    { class: "shelf", "aria-label": "Experiments", "aria-haspopup": "dialog", onclick: () => this.#show() },
    icon("M3 5h5l2 2h7v9H3z"), html("span", {}, "Experiments"));
  dialog = html("dialog", { class: "experiments", "aria-label": "Experiments", closedby: "any" },
    html("header", {},
      html("button", { class: "from-file", onclick: () => this.#file.click() }, "Open a saved script…"), this.#file,
      html("button", { onclick: () => this.dialog.close() }, "Close")),
    this.#problem,
    html("h2", {}, "Add your own C++, ini file, log or replay"),
    html("div", { class: "own" }, this.#chooser("Files…", { multiple: true }),
      this.#chooser("A folder…", { webkitdirectory: true }),
      html("p", { class: "hint" }, "Or drop them on the page, or paste at the prompt. They stay in this browser.")),
    html("h2", {}, "Start a new one"),
    html("ul", { class: "starters" }, STARTERS.map((starter) =>
      html("li", {}, html("button", { onclick: () => this.#open(starter) }, starter.name)))),
    html("h2", {}, "Yours, kept in this browser"), this.#kept);

  constructor(bench) {
    this.#bench = bench;
  }

  #chooser(label, attributes) {
    const input = html("input", { type: "file", hidden: true, ...attributes });
    input.addEventListener("change", () => {
      this.dialog.close();
      this.#bench.bring(chosen(input.files));
      input.value = "";
    });
    return [html("button", { onclick: () => input.click() }, label), input];
  }

  #show() {
    this.#bench.transport.pause();
    this.#bench.keep();
    this.#problem.textContent = "";
    this.#kept.replaceChildren(...shelf.all().map((kept) => this.#row(kept)));
    if (!this.#kept.firstChild) this.#kept.append(html("li", { class: "hint" }, "None yet: change something."));
    this.dialog.showModal();
  }

  // A deleted experiment stays in the list while it is open, so that the click can be taken back.
  #row(kept) {
    const about = [kept.id === this.#bench.experiment.id && "open now", when(kept.time), kept.script.at(-1)];
    const open = html("button", { class: "open", onclick: () => this.#open({ kept: shelf.find(kept.id) ?? kept }) },
      html("b", {}, kept.name), html("small", {}, about.filter(Boolean).join(" · ")));
    const remove = html("button", { class: "delete", "aria-label": `Delete ${kept.name}` }, "Delete");
    remove.addEventListener("click", () => {
      if (open.disabled) kept = shelf.keep(kept);
      else shelf.discard(kept.id);
      open.disabled = !open.disabled;
      remove.textContent = open.disabled ? "Restore" : "Delete";
      remove.ariaLabel = `${remove.textContent} ${kept.name}`;
    });
    return html("li", {}, open, remove);
  }

  #open(opening) {
    this.dialog.close();
    this.#bench.focus();
    this.#bench.open({ ...opening, chosen: true });
  }

  async #openFile(file) {
    this.#file.value = ""; // or choosing it again would do nothing
    if (!file) return;
    const name = quotable(file.name);
    try {
      if (file.size > MOST_FILE_BYTES) throw new Error(`it is over the limit of ${MOST_FILE_BYTES >> 20} MB`);
      this.#open({ name: file.name, files: { [name]: await base64(file) }, shown: [`load "${name}"`], own: true });
    } catch (error) {
      this.#problem.textContent = `${file.name} cannot be opened: ${error.message}.`;
    }
  }
}
