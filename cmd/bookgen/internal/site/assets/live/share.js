// A link holds a whole experiment after its #, which no server sees:
//   #v1=SCRIPT&view=map
// SCRIPT is a JSON array of entries, deflated, in base64url. In #v2, an item may also be a run,
// [entry, times], so that minutes of play still fit. Links are kept by their readers, so a different
// format must take a new version and leave these readable.

const MOST_BYTES = 64 * 1024; // of the JSON
const tooLong = () => new Error(`its script is over the limit of ${MOST_BYTES / 1024} KB`);

const MOST_ENTRIES = 200000;
const SHORTEST_RUN = 8;

export function toRuns(script) {
  const runs = [];
  for (const entry of script) {
    if (runs.at(-1)?.[0] === entry) runs.at(-1)[1]++;
    else runs.push([entry, 1]);
  }
  return runs.flatMap(([entry, times]) => (times < SHORTEST_RUN ? Array(times).fill(entry) : [[entry, times]]));
}

// fromRuns throws if it is given anything else.
export function fromRuns(items) {
  const runs = Array.isArray(items) && items.map((item) => (Array.isArray(item) ? item : [item, 1]));
  const sound = ([entry, times]) => typeof entry === "string" && Number.isInteger(times) && times > 0;
  if (!runs || !runs.every(sound)) throw new Error("it is damaged, or was cut short");
  if (runs.reduce((sum, [, times]) => sum + times, 0) > MOST_ENTRIES) {
    throw new Error(`its script is over the limit of ${MOST_ENTRIES.toLocaleString("en")} entries`);
  }
  return runs.flatMap(([entry, times]) => Array(times).fill(entry));
}

// pipe gives up at the limit, so a short link cannot unpack into a huge script.
async function pipe(bytes, transform) {
  const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
  const chunks = [];
  for (let size = 0, chunk; !(chunk = await reader.read()).done; chunks.push(chunk.value)) {
    if ((size += chunk.value.length) > MOST_BYTES) return reader.cancel();
  }
  return new Blob(chunks);
}

export async function encode(script, view) {
  const items = toRuns(script);
  fromRuns(items); // no link is made that would not open
  const json = new TextEncoder().encode(JSON.stringify(items));
  const packed = json.length <= MOST_BYTES && (await pipe(json, new CompressionStream("deflate-raw")));
  if (!packed) throw tooLong();
  const letters = Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const data = btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#v${items.some(Array.isArray) ? 2 : 1}=${data}&view=${view}`;
}

// decode returns nothing for a fragment that is not a link's, and throws if it is a bad one.
export async function decode(fragment) {
  const [, version, data] = /^#v(\d+)=([^&]*)/.exec(fragment) ?? [];
  if (!version) return undefined;
  if (version !== "1" && version !== "2") throw new Error("it was made by a later edition of the book");
  if (data.length > 2 * MOST_BYTES) throw tooLong();
  let json, script;
  try {
    const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    json = await pipe(packed, new DecompressionStream("deflate-raw"));
    script = json ? JSON.parse(await json.text()) : [];
  } catch {
    // Reported below, with a script of the wrong shape.
  }
  script = fromRuns(script);
  if (!json) throw tooLong();
  return { script, view: new URLSearchParams(fragment.slice(1)).get("view") };
}
