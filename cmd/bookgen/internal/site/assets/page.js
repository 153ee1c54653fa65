// The sidebar, the arrow keys, copy buttons, and the outline that follows the reader.
"use strict";
{
  // An old link goes on to its section's new place, and Back skips this page.
  const forward = () => {
    const link = document.getElementById(location.hash.slice(1))?.closest(".moved")?.querySelector("a");
    if (link) location.replace(link.href);
  };
  forward();
  addEventListener("hashchange", forward);

  const menu = document.querySelector(".menu");
  const sidebar = document.querySelector(".sidebar");
  const showMenu = (open) => {
    document.body.classList.toggle("menu-open", open);
    menu.setAttribute("aria-expanded", open);
  };
  document.addEventListener("click", (event) => {
    if (menu.contains(event.target)) showMenu(!document.body.classList.contains("menu-open"));
    else if (!sidebar.contains(event.target) || event.target.closest(".sections")) showMenu(false);
  });
  const current = sidebar.querySelector("[aria-current]");
  if (current) sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") showMenu(false);
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    // The arrows belong to whatever takes text, scrolls sideways or has keys of its own.
    const claimed = event.target.closest("input, textarea, select, dialog, figure, .code, .scroll, .live");
    if (modified || claimed || event.defaultPrevented) return;
    const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
    if (rel && !document.body.matches(".docked")) document.querySelector(`.turn [rel=${rel}]`)?.click();
  });

  for (const block of document.querySelectorAll(".code")) {
    // Of a transcript, only what was typed is worth pasting.
    const typed = [...block.querySelectorAll("samp kbd")].map((line) => line.textContent);
    const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy" });
    button.title = typed.length ? "Copy the commands" : "Copy the code";
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(typed.length ? typed.join("\n") + "\n" : block.querySelector("pre").textContent);
        button.textContent = "Copied";
      } catch {
        getSelection().selectAllChildren(block.querySelector("pre"));
        button.textContent = "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    block.append(button);
  }

  // The syntax that a reader chooses for one class holds for all, and is remembered.
  const switches = [...document.querySelectorAll(".syntax input")];
  const choose = (checked) => switches.forEach((input) => (input.checked = checked));
  try {
    if (localStorage.syntax === "prompt") choose(true);
  } catch {
    // Storage is off: the choice lasts for one page.
  }
  for (const input of switches) {
    input.addEventListener("change", () => {
      const before = input.getBoundingClientRect().top;
      choose(input.checked);
      scrollBy({ top: input.getBoundingClientRect().top - before, behavior: "instant" });
      try {
        localStorage.syntax = input.checked ? "prompt" : "cpp";
      } catch {
        // As above.
      }
    });
  }

  // Whatever scrolls sideways says so, and the keyboard can reach it. A wide picture can also be seen whole.
  const measure = (boxes) => {
    const sizes = boxes.map((box) => ({ box, spare: box.scrollWidth - box.clientWidth, at: box.scrollLeft }));
    for (const { box, spare, at } of sizes) {
      box.classList.toggle("more", spare - at > 2);
      if (spare > 2) Object.assign(box, { tabIndex: 0, role: "group", ariaLabel: "Scrolls sideways" });
      else for (const name of ["tabindex", "role", "aria-label"]) box.removeAttribute(name);
    }
  };
  const resizing = new ResizeObserver((entries) => measure(entries.map(({ target }) => target)));
  for (const box of document.querySelectorAll("main :is(pre, .scroll)")) {
    resizing.observe(box);
    box.addEventListener("scroll", () => measure([box]), { passive: true });
    if (!box.matches(".picture")) continue;
    const button = Object.assign(document.createElement("button"), { className: "fit", textContent: "Fit" });
    button.addEventListener("click", () => (button.textContent = box.classList.toggle("fitted") ? "Enlarge" : "Fit"));
    box.after(button);
  }

  for (const heading of document.querySelectorAll("main :is(h2, h3)[id]")) {
    const anchor = Object.assign(document.createElement("a"), { className: "anchor", href: "#" + heading.id, tabIndex: -1 });
    anchor.setAttribute("aria-hidden", true);
    heading.append(anchor);
  }

  const outline = [...document.querySelectorAll(".outline a")];
  const passed = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1))).getBoundingClientRect().top < innerHeight / 3;
  addEventListener("scroll", () => {
    const reading = outline.findLast(passed);
    for (const link of outline) link.ariaCurrent = link === reading ? "location" : null;
  }, { passive: true });
}
