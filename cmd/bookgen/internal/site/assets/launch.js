// Gives each transcript its button, and loads the live REPL (assets/live) when it is first wanted.
"use strict";
{
  const assets = new URL(".", document.currentScript.src);
  const obstacle =
    !("live" in document.documentElement.dataset) ? "This copy of the book was built without the live REPL. To get it, run bookgen where Go is installed, without -only."
    : location.protocol === "file:" ? "The live REPL cannot run from a file, because browsers allow its worker only on a web server. Run bookgen -serve, or put this folder on any static host."
    : !(window.WebAssembly && window.Worker && window.DecompressionStream) ? "The live REPL needs WebAssembly, and this browser is too old or has it turned off."
    : "";

  const style = () => new Promise((resolve, reject) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("live/live.css", assets), onload: resolve });
    link.onerror = () => reject(new Error("its style sheet did not arrive"));
    document.head.append(link);
  });

  let loading;
  const launch = async (use, explain) => {
    if (obstacle) return explain(obstacle);
    try {
      loading ??= Promise.all([import(new URL("live/main.js", assets)), style()]);
      await use((await loading)[0]);
    } catch (error) {
      loading = undefined;
      explain(`The live REPL could not be loaded: ${error.message}. Reload the page to try again.`);
    }
  };

  for (const transcript of document.querySelectorAll("body:not(.print) .transcript[data-walkthrough]")) {
    const button = Object.assign(document.createElement("button"), { className: "run-live", textContent: "Run it live" });
    button.title = obstacle || "Open the real engine at this point";
    const note = Object.assign(document.createElement("p"), { className: "live-absent", role: "status" });
    button.addEventListener("click", (event) => {
      note.textContent = "";
      if (event.detail < 2) launch((live) => live.openAt(transcript, button), (why) => (note.textContent = why));
    });
    transcript.querySelector("header").append(button);
    transcript.querySelector("header").after(note);
  }

  if (document.body.matches(".playground")) {
    const note = document.querySelector(".live-absent");
    note.textContent = "Loading…";
    launch((live) => live.openPlayground(), (why) => (note.textContent = why));
  }
}
