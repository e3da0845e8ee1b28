// Sets up Lunr for a text about programs. Lunr stems the words, keeps the index and scores the matches.
// The result is a function from a query to {sections, found, hasAll}: the sections, best first; a
// pattern for the query's words in their text; and whether they have all of the words, or only some.
async function createSearchEngine(rows) {
  "use strict";
  const weights = { heading: 6, terms: 4, page: 1.5, text: 1, code: 0.1 };

  /** Quotation marks and other punctuation only separate words. "lab03" is "lab" and "3". */
  const wordsOf = (text) => text.normalize("NFKD").replace(/\p{M}|['‘’ʼ`´]s\b/gu, "")
    .replace(/\b(lab|lecture)(?=\d)/gi, "$1 ").replace(/\b0+(?=\d)/g, "")
    .match(/<<<|>>>|c\+\+|(?:\B--)?[\p{L}\p{N}_]+/giu) ?? [];

  const stems = new Map();  // of every word in the pages
  const stemOf = (word) => stems.get(word) ?? lunr.stemmer(new lunr.Token(word.toLowerCase())).str;
  const learn = (word) => stems.get(word) ?? stems.set(word, stemOf(word)).get(word);
  const isCommon = (word) => !lunr.stopWordFilter(word.toLowerCase());

  const builder = new lunr.Builder();
  builder.tokenizer = (terms) => terms.map((term) => new lunr.Token(term));
  builder.b(0.4);  // A section that explains something is long, which should cost it little.
  for (const [field, boost] of Object.entries(weights)) builder.field(field, { boost });

  const sections = [];
  for (const [address, page, heading, terms, text, code] of rows) {
    // A lecture's title has only its number.
    const kind = address.startsWith("lectures/") && /^\d/.test(page) ? "Lecture " : "";
    const isTop = !address.includes("#");
    const fields = { heading: isTop ? kind + heading : heading, terms, page: kind + page, text, code };
    for (const field in fields) fields[field] = wordsOf(fields[field]).map(learn);
    // The first lecture that uses a thing explains it. Answers and lists of mistakes only mention it.
    const boost = /#folded\.|mistakes$/.test(address) ? 0.5 : kind ? 1 + 6 / (5 + parseInt(page)) : 1;
    builder.add({ id: sections.length, ...fields }, { boost });
    sections.push({ address, page, heading, text, code, fields });
    if (sections.length % 200 === 0) await new Promise((done) => setTimeout(done));  // for typing
  }
  const index = builder.build();
  const vocabulary = [...stems.keys()].map((word) => [word.toLowerCase(), stems.get(word)]);

  /** The terms that a typed word may mean, with their weights: itself, and the names that hold it. */
  function meaningsOf(word) {
    const typed = word.toLowerCase();
    const isIn = /^\d+$/.test(typed) || isCommon(typed) ? () => false
      : typed.length < 3 ? (other) => other.startsWith(typed) : (other) => other.includes(typed);
    const meanings = new Map();
    for (const [other, stem] of vocabulary) {
      if (isIn(other)) meanings.set(stem, other.replace(/^[-_]+|_+$/g, "") === typed ? 1 : 0.05);
    }
    return meanings.set(stemOf(word), 1);
  }

  return (query) => {
    const typed = wordsOf(query);
    const words = typed.every(isCommon) ? typed : typed.filter((word) => !isCommon(word));
    if (words.length === 0) return { sections: [] };
    const meanings = words.map(meaningsOf);
    const some = index.query((clauses) => {
      for (const [term, boost] of meanings.flatMap((terms) => [...terms])) {
        clauses.term(term, { boost, usePipeline: false });
      }
    });
    const all = some.filter(({ matchData }) =>
      meanings.every((terms) => Object.keys(matchData.metadata).some((term) => terms.has(term))));
    const matches = all.length > 0 ? all : some;

    // Lunr knows nothing of the order of words. Those that stand together count for more.
    const phrase = ` ${typed.map(stemOf).join(" ")} `;
    const hasPhrase = (terms) => ` ${terms.join(" ")} `.includes(phrase);
    const phraseBoost = typed.length < 2 ? 1 : /["“”„«»]/.test(query) ? 100 : 2;
    for (const match of matches) {
      const { heading, text, code } = sections[match.ref].fields;
      if ([heading, text, code].some(hasPhrase)) match.score *= phraseBoost;
      if (hasPhrase(heading)) match.score *= 2;
    }
    matches.sort((a, b) => b.score - a.score);

    const starts = words.flatMap((word) => [word, stemOf(word)]).map((word) =>
      /^\d+$/.test(word) ? `\\b0*${word}\\b` : word.replaceAll("+", "\\+") + "\\p{L}*");
    const found = new RegExp(`(${starts.join("|")})`, "iu");
    return { sections: matches.map(({ ref }) => sections[ref]), found, hasAll: all.length > 0 };
  };
}
