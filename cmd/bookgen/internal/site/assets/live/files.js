// The reader's own C++, ini files, logs and replays, dropped on the page or chosen. They go to the worker, and nowhere else.

const SOURCE = /(?<!\.generated|\.gen)\.(h|hpp|inl|cpp|cc|cxx)$/i;
const REPLAY = /\.replay$/i;
const CONFIG = /(^|\/)Default(Engine|Game)\.ini$/i; // of a folder's many
const SKIPPED = /^(\..*|Binaries|Content|DerivedDataCache|Intermediate|Saved|ThirdParty)$/i;
const MOST_BYTES = 32 << 20;
const MOST_ENTRIES = 100000;

export const base64 = (file) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), {
    onload: () => resolve(reader.result.split("base64,")[1] ?? ""),
    onerror: () => reject(reader.error),
  });
  reader.readAsDataURL(file);
});

// quotable returns a name that can stand between the quotes of a load.
export const quotable = (name) => name.replace(/["'`\\]/g, "_");

const isWanted = (path) => !path.includes("/") || SOURCE.test(path) || CONFIG.test(path);

// chosen returns the files of an input, by path.
export const chosen = (files) => [...files].map((file) => [file.webkitRelativePath || file.name, file])
  .filter(([path]) => isWanted(path) && !path.split("/").slice(1, -1).some((folder) => SKIPPED.test(folder)));

// dropped does the same for a drop. It must be called while the event lasts.
export async function dropped({ items, files }) {
  const queue = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!queue.length) return chosen(files);
  const found = [];
  for (const entry of queue) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile && isWanted(path)) found.push([path, await new Promise((...ends) => entry.file(...ends))]);
    if (entry.isFile || (path.includes("/") && SKIPPED.test(entry.name))) continue;
    const reader = entry.createReader();
    for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length;) queue.push(...some);
    if (queue.length > MOST_ENTRIES) throw new Error("there are too many; drop the project's Source folder");
  }
  return found;
}

// loading returns files as the worker takes them, and the entries that load them: the C++ together, and first.
export async function loading(found) {
  if (!found.length) throw new Error("there is no .h, .cpp or DefaultEngine.ini among them");
  if (found.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`they are over the limit of ${MOST_BYTES >> 20} MB`);
  }
  const files = Object.create(null);
  for (const [path, file] of found) files[quotable(path)] = await base64(file);
  const paths = Object.keys(files).sort();
  const tops = new Set(paths.filter((path) => SOURCE.test(path)).map((path) => `"${path.split("/")[0]}"`));
  const others = paths.filter((path) => !SOURCE.test(path))
    .map((path) => `${REPLAY.test(path) ? "decode" : "load"} "${path}"`);
  return { files, entries: tops.size ? [`load ${[...tops].join(" ")}`, ...others, "check"] : others };
}
