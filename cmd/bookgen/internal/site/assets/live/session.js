// One experiment: the engine, the entries that made its world, and the latest view of that world.
// Everything that changes the world is an entry, typed or clicked, and goes through enter.
import { Crash, Engine } from "./engine.js";

// effect returns the last effect of a kind that a reply has. Package output lists the kinds.
export const effect = (reply, kind) => reply.Effects?.findLast(({ Kind }) => Kind === kind);

// Events: "view" after the world changes, "entered" with an entry and its reply, and "busy".
export class Session extends EventTarget {
  // script leads a new console to this world. Its entries are never merged, since back undoes one of them.
  script = [];
  prompt = "server> ";
  view;
  started = false; // an engine has answered, so there is something to stop
  busy = 0;
  #log;
  #engine;
  #queue = Promise.resolve();
  #stops = 0; // a stop also cancels whatever was queued before it
  #depth = 0; // of the console's history
  #searches = new Set(); // entries that took their time and changed nothing

  constructor(log) {
    super();
    this.#log = log;
  }

  on(type, listener) {
    this.addEventListener(type, (event) => listener(event.detail));
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  // essentials is the script without its searches.
  get essentials() {
    return this.script.filter((input) => !this.#searches.has(input));
  }

  // ask is for questions, which change nothing. If the engine is gone, the reply is empty.
  async ask(request) {
    return (await this.#engine?.ask(request).catch(() => {})) ?? {};
  }

  // open starts afresh, runs the entries of before without showing their output, and then those of shown.
  // files are what load can read, in base64 by name. It resolves to whether every entry ran and succeeded,
  // or to nothing if the engine did not start.
  open({ before = [], shown = [], files = {} }) {
    if (this.busy) this.stop();
    return this.#enqueue(async (wanted) => {
      this.#log.clear();
      await this.#start();
      await this.#put(files);
      if (before.length) this.#log.earlier(before);
      let whole = true;
      for (const [i, input] of [...before, ...shown].entries()) {
        if (!wanted()) break;
        const entry = i < before.length ? this.#log.nowhere : this.#log.entry(this.prompt, input, { replayed: true });
        const reply = await this.#run(input, entry);
        this.#emit("entered", { input, reply, replayed: true, hidden: i < before.length });
        whole &&= !reply.Error;
      }
      if (!wanted()) this.#log.note("Stopped before the end of the script. The world is as far as it got.");
      return whole && wanted();
    }, () => false);
  }

  // enter resolves to whether the entry succeeded. The log reads the options, and "entered" repeats them.
  enter(input, options = {}) {
    return this.#enqueue(async () => {
      if (!this.#engine) await this.#restore();
      await this.#put(options.files ?? {});
      const reply = await this.#run(input, this.#log.entry(this.prompt, input, options));
      this.#emit("entered", { input, reply, ...options });
      return !reply.Error;
    }, () => {
      if (!options.frames) this.#log.cancelled(input);
      return false;
    });
  }

  stop() {
    this.#stops++;
    this.#engine?.stop();
  }

  // kill is for an engine that does not stop when asked. The world is rebuilt from the script.
  kill() {
    this.#engine?.end("it was ended because it did not stop");
  }

  #enqueue(work, cancelled) {
    const stops = this.#stops;
    const wanted = () => stops === this.#stops;
    this.#emit("busy", ++this.busy);
    return (this.#queue = this.#queue.then(async () => {
      try {
        return wanted() ? await this.#guarded(work, wanted) : cancelled();
      } catch (error) {
        this.#engine?.end(error.message);
        this.#engine = undefined;
        if (wanted()) this.#stops++; // what is queued was meant for a world that is not there
        this.#log.note(`The engine is not running: ${error.message}. Enter any command to try again.`);
        return undefined;
      } finally {
        this.#emit("busy", --this.busy);
      }
    }));
  }

  async #guarded(work, wanted) {
    let result = false;
    try {
      result = await work(wanted);
    } catch (error) {
      if (!(error instanceof Crash) || !this.started) throw error;
      this.#log.note(`The engine is starting again: ${error.message}. Your world is as it was before that command.`);
      this.#engine = undefined;
      await this.#restore();
    }
    const { View } = await this.#engine.ask({ Op: "view" });
    for (const list of ["Actors", "Packets", "Notes"]) View[list] ??= [];
    this.#emit("view", (this.view = View));
    return result;
  }

  async #put(files) {
    for (const [Text, Data] of Object.entries(files)) await this.#engine.ask({ Op: "put", Text, Data });
  }

  async #start() {
    if (!this.#engine) this.started = false;
    this.#engine ??= new Engine();
    const reply = await this.#engine.ask({ Op: "start" });
    if (reply.Error) throw new Error(reply.Error);
    this.started = true;
    this.script = [];
    this.#depth = 0;
    this.prompt = reply.Prompt;
    this.#emit("busy", this.busy);
  }

  async #restore() {
    const script = this.essentials;
    try {
      await this.#start();
      for (const input of script) await this.#run(input, this.#log.nowhere);
    } catch (error) {
      this.script = script;
      throw error;
    }
  }

  async #run(input, entry) {
    const reply = await this.#engine.ask({ Op: "exec", Text: input }, entry.print);
    entry.finish(reply);
    if (effect(reply, "search") && reply.Depth === this.#depth) this.#searches.add(input);
    this.#depth = reply.Depth;
    this.prompt = reply.Prompt;
    if (reply.History) this.script = reply.History;
    else if (!reply.Error) this.script.push(input);
    return reply;
  }
}
