// The line that the reader types on: history, completion, and entries of several lines.
import { html } from "./dom.js";

const HISTORY = "replbook.history";
const DRAFT = "replbook.draft"; // what is on the line, which outlasts a reload
const KEPT = 200;
const OFFERED = 60;

function savedHistory() {
  try {
    return JSON.parse(localStorage[HISTORY]).filter((entry) => typeof entry === "string");
  } catch {
    return []; // there is none yet, or storage is off
  }
}

function commonStart(words) {
  let length = 0;
  while (length < words[0].length && words.every((word) => word[length]?.toLowerCase() === words[0][length].toLowerCase())) length++;
  return words[0].slice(0, length);
}

export class Prompt {
  #session;
  #enter;
  #history = savedHistory();
  #place = this.#history.length;
  #draft = ""; // what was typed before going up the history
  #shifted = false; // Shift-Enter adds a line
  #label = html("span", { class: "prompt" }, "server> ");
  #options = html("div", { class: "options", role: "status" });
  #input = html("textarea", {
    rows: 1, "aria-label": "Command", placeholder: "help", enterkeyhint: "go",
    autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false",
    onkeydown: (event) => this.#key(event),
    // A phone's keyboard may send no key for Enter, only its effect.
    onbeforeinput: (event) => event.inputType === "insertLineBreak" && !this.#shifted && (event.preventDefault(), this.#submit()),
    oninput: () => this.#changed(),
  });
  element = html("div", { class: "typing" }, this.#options, html("div", { class: "command-line" }, this.#label, this.#input,
    html("button", { class: "touch", "aria-label": "Complete", onclick: () => this.#complete() }, "Tab"),
    html("button", { class: "touch", "aria-label": "Previous command", onclick: () => this.#recall(-1) }, "↑")));

  constructor(session, enter) {
    this.#session = session;
    this.#enter = enter;
    session.on("view", () => (this.#label.textContent = session.prompt));
    try {
      this.#input.value = sessionStorage[DRAFT] ?? "";
    } catch {
      // Storage is off.
    }
    this.#changed();
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  // set puts text on the line, with the cursor before rest.
  set(text, rest = "") {
    this.#input.value = text + rest;
    this.#input.setSelectionRange(text.length, text.length);
    this.#changed();
    this.focus();
  }

  // remember adds an entry to the history, whether it was typed or clicked.
  remember(entry) {
    if (entry.trim() && entry !== this.#history.at(-1)) this.#history = [...this.#history.slice(1 - KEPT), entry];
    this.#place = this.#history.length;
    try {
      localStorage[HISTORY] = JSON.stringify(this.#history);
    } catch {
      // Storage is off: the history lasts for one page.
    }
  }

  #changed() {
    this.#input.rows = Math.min(this.#input.value.split("\n").length, 8);
    this.#options.replaceChildren();
    try {
      sessionStorage[DRAFT] = this.#input.value;
    } catch {
      // Storage is off or full.
    }
  }

  #around() {
    const { value, selectionStart } = this.#input;
    return [value.slice(0, selectionStart), value.slice(selectionStart)];
  }

  #key(event) {
    this.#shifted = event.shiftKey;
    if (event.isComposing || event.shiftKey || event.altKey || event.metaKey || event.ctrlKey) return;
    const [before, after] = this.#around();
    if (event.key === "ArrowUp" && !before.includes("\n")) this.#recall(-1);
    else if (event.key === "ArrowDown" && !after.includes("\n")) this.#recall(1);
    // On an empty line, or once the options are showing, Tab moves on as usual: the keyboard is never trapped.
    else if (event.key === "Tab" && before.trim() && !this.#options.firstChild) this.#complete();
    else return;
    event.preventDefault();
  }

  async #submit() {
    const text = this.#input.value;
    if (/[{(]/.test(text)) {
      const { Incomplete } = await this.#session.ask({ Op: "incomplete", Text: text });
      if (this.#input.value !== text) return;
      const [before, after] = this.#around();
      if (Incomplete) return this.set(before + "\n    ", after);
    }
    this.set("");
    this.#enter(text);
  }

  #recall(direction) {
    const place = this.#place + direction;
    if (place < 0 || place > this.#history.length) return;
    if (this.#place === this.#history.length) this.#draft = this.#input.value;
    this.#place = place;
    this.set(this.#history[place] ?? this.#draft);
  }

  async #complete() {
    const [before, after] = this.#around();
    const { Stem = "", Options = [] } = await this.#session.ask({ Op: "complete", Text: before });
    if (this.#input.value !== before + after) return;
    const longer = Stem + commonStart(Options.length ? Options : [""]);
    this.set(longer.length >= before.length ? longer : before, after);
    if (Options.length === 1 && longer !== before) return;
    this.#options.append(
      ...Options.slice(0, OFFERED).map((option) => html("button", { onclick: () => this.set(Stem + option, after) }, option)),
      Options.length > OFFERED ? `and ${Options.length - OFFERED} more` : Options.length ? "" : "Nothing completes that.");
  }
}
