// Ranks by the tables of Go's internal/search, where the reasons are. This mirrors terms.go and query.go
// there, function for function, and TestTheBrowserRanksAsGoDoes holds it to the same order.
"use strict";
window.Ranking = class Ranking {
  #stems; #senses; #postings; #named; #ranks; #owners; #rarest;

  constructor({ Stems, Senses, Postings, Named, Ranks, Owners, Rarest }) {
    // Maps, because an object would claim to know the word "constructor".
    const maps = [Stems, Senses, Postings, Named].map((table) => new Map(Object.entries(table)));
    [this.#stems, this.#senses, this.#postings, this.#named] = maps;
    [this.#ranks, this.#owners, this.#rarest] = [Ranks, Owners, Rarest];
  }

  // search returns the hits, the best first, and a test of whether a word has a term of the query.
  search(query) {
    const [parts, wholes] = this.#read(query);
    const terms = new Set([...this.#terms(parts), ...wholes]);
    const sums = this.#sums(terms);
    const lead = 3 * Math.max(0, ...sums);
    for (const document of this.#named.get(Ranking.#split(query).flat().join("")) ?? []) sums[document] += lead;
    const least = this.#least(parts);
    const hits = sums.flatMap((sum, document) => (sum > least ? { document, score: sum * this.#ranks[document] } : []));
    hits.sort((a, b) => b.score - a.score);
    const known = new Map();
    const matches = (word) => {
      if (!known.has(word)) known.set(word, this.#terms(Ranking.#split(word).flat()).some((term) => terms.has(term)));
      return known.get(word);
    };
    return { hits, matches };
  }

  #sums(terms) {
    const rows = new Array(this.#ranks.length + this.#owners.length).fill(0);
    for (const term of terms) {
      const postings = this.#postings.get(term) ?? [];
      for (let i = 0, at = 0; i < postings.length; i += 2) {
        at += postings[i];
        rows[at] += postings[i + 1];
      }
    }
    const sums = rows.slice(0, this.#ranks.length);
    this.#owners.forEach((document, i) => {
      sums[document] = Math.max(sums[document], rows[document] + rows[sums.length + i]);
    });
    return sums;
  }

  static #split(text) {
    return (text.replace(/n['’]t\b/g, " not").match(/[A-Za-z0-9]\w*/g) ?? []).map((word) => word
      .replace(/([a-z])([A-Z])/g, "$1 $2").replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2")
      .toLowerCase().split(/[ _]/).filter(Boolean));
  }

  #terms(parts) {
    const longestName = 8, terms = [];
    let previous = "", next = 0;
    for (let i = 0; i < parts.length; i++) {
      let joined = "", longest = "", end = 0;
      for (let j = i; j < Math.min(i + longestName, parts.length); j++) {
        joined += parts[j];
        const stem = this.#stems.get(joined);
        if (!stem) continue;
        [longest, end] = [this.#senses.get(stem) ?? stem, j + 1];
        terms.push(stem, longest);
      }
      if (longest && i >= next) {
        if (previous) terms.push(`${previous}+${longest}`);
        [previous, next] = [longest, end];
      }
    }
    return terms;
  }

  #least(parts) {
    const unknown = parts.filter((part) => !this.#stems.has(part) && part.length > 1 && part[0] > "9").length;
    const all = unknown + parts.filter((part) => this.#stems.get(part)).length;
    return Math.floor(6 * this.#rarest * unknown * unknown / Math.max(all * all, 1));
  }

  #read(query) {
    const longestQuery = 100, parts = [], wholes = [];
    Ranking.#split(query).slice(0, longestQuery).forEach((word, i, words) => {
      const guess = this.#guess(word.join(""), i === words.length - 1);
      if (word.length === 1) return parts.push(guess || word[0]);
      for (const part of word) parts.push(part);
      wholes.push(this.#stems.get(guess));
    });
    return [parts, wholes];
  }

  #guess(word, unfinished) {
    if (this.#stems.has(word)) return word;
    const shortest = Math.max(4, word.length - (word.endsWith("ing") ? 4 : 3));
    for (const fits of [
      (known) => unfinished && word.length >= 2 && known.startsWith(word),
      (known) => known.length >= shortest && word.startsWith(known),
      (known) => word.length >= 7 && Ranking.#oneSlipApart(word, known),
    ]) {
      let best = "", most = 0;
      for (const [known, stem] of this.#stems) {
        if (!fits(known)) continue;
        const uses = this.#postings.get(this.#senses.get(stem) ?? stem)?.length ?? 0;
        if (uses > most || uses === most && known < best) [best, most] = [known, uses];
      }
      if (best) return best;
    }
    return "";
  }

  static #oneSlipApart(a, b) {
    while (a && b && a[0] === b[0]) [a, b] = [a.slice(1), b.slice(1)];
    while (a && b && a.at(-1) === b.at(-1)) [a, b] = [a.slice(0, -1), b.slice(0, -1)];
    return a.length <= 1 && b.length <= 1 || a.length === 2 && b.length === 2 && a[0] === b[1] && a[1] === b[0];
  }
};
