// Pointing at a field lights its bits, and the reverse. The listeners are on the document, so a
// packet figure added later works too.
"use strict";
{
  const light = (packet, index) => {
    const row = packet.querySelector(`li[data-f="${index}"]`);
    const last = Number(row.dataset.last);
    for (const part of packet.querySelectorAll("[data-f]")) {
      const field = Number(part.dataset.f);
      part.classList.toggle("lit", part.matches("li") ? part === row : index <= field && field <= last);
    }
    const [name, value, width] = ["b", ".value", "small"].map((selector) => row.querySelector(selector));
    const note = packet.querySelector(`li[data-f="${row.dataset.note}"] p`)?.textContent ?? "";
    const named = `${name.textContent}${value.textContent && " = " + value.textContent}`;
    const said = `${named} · ${width.textContent} ${width.title}. ${note}`;
    const readout = packet.querySelector(".packet-readout");
    if (readout.textContent !== said) readout.textContent = said; // or it is read out again
    return row;
  };

  // A long packet's bytes scroll within their box.
  const revealBits = (packet) => {
    const box = packet.querySelector(".packet-bytes");
    const top = box.querySelector(".lit")?.offsetTop;
    if (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 30) box.scrollTop = top;
  };

  const point = (event) => {
    const part = event.target.closest?.(".packet [data-f]");
    if (!part) return;
    const packet = part.closest(".packet");
    const row = light(packet, Number(part.dataset.f));
    if (part === row) revealBits(packet);
    else if (event.type === "click" && row.checkVisibility()) row.scrollIntoView({ block: "nearest" });
  };
  document.addEventListener("pointermove", point);
  document.addEventListener("click", point);

  // Up and Down go through the list. Left and Right go through the bits, grey ones too.
  document.addEventListener("keydown", (event) => {
    const [down, along] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], { ArrowRight: 1, ArrowLeft: -1 }[event.key]];
    const [step, among] = down ? [down, ":not(.aside)"] : [along, ":has(i)"];
    const packet = event.target.closest(".packet");
    if (!step || !packet || event.altKey || event.metaKey) return;
    if (down && !event.target.matches(".packet-fields")) return; // there they scroll the page
    const rows = [...packet.querySelectorAll(`li:is(${among}, .lit)`)];
    const row = rows[rows.findIndex((r) => r.matches(".lit")) + step];
    if (!row) return;
    light(packet, Number(row.dataset.f));
    event.preventDefault();
    row.scrollIntoView({ block: "nearest" });
    revealBits(packet);
  });
}
