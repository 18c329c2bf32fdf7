// Which rows a search finds, and which of them come first.

// It takes no notice of case or accents, and so knows that "o" may stand for "ø".
const loosely = new Intl.Collator("en", { sensitivity: "base" });

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {string} text */
const wordsOf = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** @type {(word: string, other: string | undefined) => boolean} */
const isSameWord = (word, other) => other !== undefined && loosely.compare(word, other) === 0;

/**
 * How well `name` fits, from 0 for the very name to 4 for not at all.
 * @param {string} search
 * @param {string} name
 */
function nameRank(search, name) {
  if (folded(name) === folded(search).trim()) return 0;
  const wanted = wordsOf(search);
  const words = wordsOf(name);
  if (wanted.length === 0) return 4;
  const startsAt = (/** @type {number} */ start) =>
    wanted.every((word, index) => isSameWord(word, words[start + index]));
  if (words.some((_, start) => startsAt(start))) return 1;
  if (wanted.every((word) => words.some((other) => isSameWord(word, other)))) return 2;
  return wanted.every((word) => folded(name).includes(word)) ? 3 : 4;
}

/**
 * The rows that have every word of the search, with the best names first. Equals keep their order.
 * @template T
 * @param {T[]} rows
 * @param {string} search
 * @param {(row: T) => {names: string[], text: string}} describe
 */
function searched(rows, search, describe) {
  const parts = folded(search).split(/\s+/).filter(Boolean);
  if (parts.length === 0) return rows;
  const found = [];
  for (const row of rows) {
    const { names, text } = describe(row);
    const all = folded([...names, text].join(" "));
    const nameWords = names.flatMap(wordsOf);
    const has = (/** @type {string} */ part) =>
      all.includes(part) || nameWords.some((word) => isSameWord(part, word));
    if (!parts.every(has)) continue;
    found.push({ row, rank: Math.min(...names.map((name) => nameRank(search, name))) });
  }
  return found.sort((a, b) => a.rank - b.rank).map(({ row }) => row);
}
