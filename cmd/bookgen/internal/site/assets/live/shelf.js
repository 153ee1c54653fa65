// The reader's experiments, kept in this browser. Each has a key of its own, so tabs do not overwrite each other:
//   replbook.experiment.ID = { version: 1, name, page, time, script, course, view }
// script is in runs, as a link's is. Readers keep these, so another format needs another version.
import { fromRuns, toRuns } from "./share.js";

const PREFIX = "replbook.experiment.";

// find returns nothing if there is no such experiment, or it is not one that this edition can read.
export function find(id) {
  try {
    const kept = JSON.parse(localStorage[PREFIX + id]);
    return kept.version === 1 ? { ...kept, id, script: fromRuns(kept.script) } : undefined;
  } catch {
    return undefined;
  }
}

// all returns the latest first.
export function all() {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return ids.map(find).filter(Boolean).sort((a, b) => b.time - a.time);
  } catch {
    return []; // storage is off
  }
}

// keep writes an experiment, and returns it as kept. If another tab has changed it meanwhile, both versions
// stay. It throws if storage is off or full.
export function keep({ id, ...experiment }) {
  const stored = id && JSON.parse(localStorage[PREFIX + id] ?? "null");
  if (!id || (stored && stored.time !== experiment.time)) id = crypto.getRandomValues(new Uint32Array(2)).join("");
  const kept = { ...experiment, version: 1, time: Date.now() };
  localStorage.setItem(PREFIX + id, JSON.stringify({ ...kept, script: toRuns(kept.script) }));
  return { ...kept, id };
}

export const discard = (id) => localStorage.removeItem(PREFIX + id);
