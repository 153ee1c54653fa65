// What Next offers: the rest of a walkthrough or a starter, or the coming step of a tour.
import { command, html } from "./dom.js";
import { effect } from "./session.js";

export class Course {
  element = html("div", { class: "next" });
  #steps = []; // each has an Input, and Checks if it only tests an expectation
  #depths = []; // of the console's history after each step taken, so that going back takes steps back too
  #touring; // the entry that a tour will run next, which comes before any step

  // state is plain data, and resume takes it back.
  get state() {
    return { steps: this.#steps, depths: this.#depths };
  }

  resume({ steps = [], depths = [] } = {}) {
    [this.#steps, this.#depths, this.#touring] = [steps, [...depths], undefined];
    this.#draw();
  }

  // follow is told of every entry. The reader may take a step by typing it, and may leave out checks.
  follow(input, reply) {
    const taken = this.#depths.length;
    const at = this.#steps[taken]?.Input === input ? taken : this.#offered;
    const tour = effect(reply, "tour");
    if (tour || effect(reply, "tour-ended")) {
      this.resume();
      this.#touring = tour?.Next;
    } else if (this.#steps[at]?.Input === input && !reply.Stopped) {
      while (this.#depths.length <= at) this.#depths.push(reply.Depth);
    } else {
      while (this.#depths.at(-1) > reply.Depth) this.#depths.pop();
    }
    this.#draw();
  }

  get #offered() {
    return this.#steps.findIndex((step, i) => i >= this.#depths.length && !step.Checks);
  }

  // The button is kept from one step to the next, and so is the focus on it.
  #draw() {
    const next = this.#touring ?? this.#steps[this.#offered]?.Input;
    if (next === undefined) return this.element.replaceChildren();
    if (!this.element.firstChild) this.element.append(html("span", {}, "Next"), command("", { class: "onward" }));
    const [first, ...more] = next.split("\n");
    const button = this.element.lastChild;
    button.textContent = more.length ? `${first} …` : first;
    button.title = button.dataset.command = next;
    button.ariaLabel = `Next: ${first}`;
  }
}
