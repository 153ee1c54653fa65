// Search. The index and the ranking are fetched on first use, as scripts, so that it also works from file://.
"use strict";
{
  const root = document.documentElement.dataset.root;
  const dialog = document.querySelector(".search");
  const [input, status, list] = dialog.children;
  const mostResults = 20;
  let ranking = null;
  let requested = false;

  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const load = (name) => new Promise((onload, onerror) => {
    document.head.append(Object.assign(element("script"), { src: root + "assets/" + name, onload, onerror }));
  });

  const open = async () => {
    dialog.showModal();
    input.select();
    if (requested) return;
    requested = true;
    status.textContent = "Loading the index…";
    try {
      await Promise.all([window.searchIndex ?? load("search-index.js"), window.Ranking ?? load("rank.js")]);
    } catch {
      requested = false;
      status.textContent = "The index could not be loaded.";
      return;
    }
    ranking = new Ranking(window.searchIndex.tables);
    show();
  };

  // The stretch of a text that has most of the query's words, with those marked. Its opening wins a tie.
  const snippet = (text, matches) => {
    const pieces = text.split(/(\w+)/); // the words are at the odd places
    const marked = pieces.map((piece, i) => i % 2 && matches(piece));
    const length = 56;
    let start = 0, most = 0;
    for (let at = 0; at < pieces.length; at++) {
      if (at && !marked[at + 12]) continue; // start a few words before a match
      const count = new Set(pieces.slice(at, at + length).filter((_, i) => marked[at + i])).size;
      if (count > most + (most && !start ? 1 : 0)) [start, most] = [at, count];
    }
    const shown = pieces.slice(start, start + length)
      .map((piece, i) => (marked[start + i] ? element("mark", piece) : piece));
    return [start ? "…" : "", ...shown, start + length < pieces.length ? "…" : ""];
  };

  const show = () => {
    if (!ranking) return;
    const { hits, matches } = ranking.search(input.value);
    const best = hits.slice(0, mostResults).filter((hit) => 10 * hit.score >= hits[0].score);
    if (!best.length && input.value.trim().length < 4) { // too early to say
      status.textContent = "↑ ↓ to choose, Enter to go, Esc to close";
    } else if (best.length) {
      status.textContent = best.length === 1 ? "1 result" : `${best.length} results, the best first`;
    } else {
      status.textContent = "Nothing in the book fits that. Try other words, or an Unreal name.";
    }
    list.replaceChildren(...best.map((hit) => {
      const entry = window.searchIndex.entries[hit.document];
      const about = element("p", ...snippet(entry.text, matches));
      const link = element("a", element("b", entry.title), element("small", entry.where), about);
      link.href = root + entry.url;
      return element("li", link);
    }));
  };

  input.addEventListener("input", show);
  document.querySelector(".find").addEventListener("click", open);
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || event.target.closest("a")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(document.activeElement) + step]?.focus();
    else if (event.key === "Enter" && event.target === input && !event.isComposing) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || dialog.open || event.target.closest("input, textarea")) return;
    event.preventDefault();
    open();
  });
}
