// The REPL's output: each entry, and the blocks that it yielded.
import { command, html } from "./dom.js";
import { effect } from "./session.js";

const KEPT_ENTRIES = 400;
const KEPT_LINES = 1500; // of one entry
const STYLES = { bold: "bold", dim: "c", alert: "alarm", literal: "t" };
const SITE = new URL("../../", import.meta.url);

function span({ Text, Style, Command, Chapter, File, Line }) {
  const chapter = Chapter && document.querySelector(`.sidebar [data-chapter="${Chapter}"]`);
  if (chapter) return html("a", { href: chapter.href, target: "_blank" }, Text);
  if (Command) return command(Command, { class: STYLES[Style] }, Text);
  if (File) return html("a", { href: new URL(`source/${File}.html#L${Line}`, SITE), target: "_blank" }, Text);
  return Style ? html("span", { class: STYLES[Style] }, Text) : Text;
}

const line = (kind, { Text = [], Wraps, Hang = 0 }) =>
  html("div", { "data-kind": kind, class: Wraps && "wraps", style: Wraps && `--hang:${Hang}ch` }, Text.map(span));

function download({ Name, Data = "" }) {
  const bytes = Uint8Array.from(atob(Data), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  return html("div", {}, html("a", { href, download: Name }, `Download ${Name}`));
}

export class Log {
  element = html("div", { class: "log", role: "log", tabindex: 0, "aria-label": "The REPL's output" });
  nowhere = { print() {}, finish() {} };
  #last; // the entry at the end of the log, if nothing has followed it

  clear() {
    this.element.replaceChildren();
    this.#last = undefined;
  }

  note(...content) {
    this.#add(html("p", { class: "note" }, content));
  }

  cancelled(input) {
    this.note("This was still waiting, and did not run: ", html("kbd", {}, input), " ",
      command(input, {}, "Run it now"));
  }

  earlier(inputs) {
    const count = `${inputs.length} earlier ${inputs.length > 1 ? "commands" : "command"}`;
    this.#add(html("details", {}, html("summary", {}, `${count} made this world`),
      html("div", { class: "c" }, inputs.join("\n"))));
  }

  // Play's entries, which say how many frames they are for, join into one; so do a replay's repeats.
  // With brief, a packet that the inspector shows is folded here. What is replayed may be a stranger's,
  // so it gets no file offered for download.
  entry(prompt, input, { frames, brief, replayed } = {}) {
    const label = frames ? "step" : input;
    const joins = (frames || replayed) && this.#last?.label === label && this.#last.replayed === replayed;
    const entry = joins ? this.#last : this.#begin(prompt, label, replayed);
    entry.times += frames ?? 1;
    if (entry.times > 1) entry.count.textContent = ` × ${entry.times}`;
    const print = ({ Blocks = [] }) =>
      this.#print(entry.output, Blocks.filter(({ Kind }) => !((frames || joins) && Kind === "idle")));
    const finish = (reply) => {
      print(reply);
      entry.typed.classList.toggle("check", !!effect(reply, "check"));
      const files = replayed ? [] : (reply.Effects ?? []).filter(({ Kind }) => Kind === "file");
      const error = reply.Error && (reply.Stopped ? reply.Error : `error: ${reply.Error}`);
      const last = error ? [html("div", { class: "alarm wraps" }, error)] : files.map(download);
      if (last.length) this.#follow(() => entry.output.append(...last));
      if (brief && effect(reply, "packet")) {
        entry.element.append(html("details", {}, html("summary", {}, "As text"), entry.output));
      }
    };
    return { print, finish };
  }

  #begin(prompt, label, replayed) {
    const [typed, count] = [html("kbd", {}, label), html("span", { class: "c" })];
    const output = html("div", { class: "output" });
    const head = label.trim() && html("div", {}, html("span", { class: "prompt" }, prompt), typed, count);
    const element = html("div", { class: "entry" }, head, output);
    this.#add(element);
    return (this.#last = { label, replayed, times: 0, element, typed, count, output });
  }

  #print(output, blocks) {
    const lines = blocks.flatMap(({ Kind, Lines }) => (Lines ?? []).map((text) => [Kind, text]));
    if (!lines.length) return;
    this.#follow(() => {
      output.append(...lines.slice(-KEPT_LINES - 1).map((shown) => line(...shown)));
      for (let extra = output.childElementCount - KEPT_LINES; extra > 0; extra--) {
        output.firstChild.remove();
        output.dataset.cut = `(only the last ${KEPT_LINES} lines are kept)`;
      }
    });
  }

  #add(element) {
    this.#last = undefined;
    this.element.append(element);
    if (this.element.childElementCount > KEPT_ENTRIES) this.element.firstChild.remove();
    this.toEnd();
  }

  // The log follows new output, unless the reader has scrolled up to read.
  #follow(change) {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    change();
    if (scrollHeight - scrollTop - clientHeight < 40) this.toEnd();
  }

  toEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }
}
