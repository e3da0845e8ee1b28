// A warp in which lane i reads the 4-byte word i × stride: its sectors, and its banks.
(() => {
  "use strict";
  const { box, label, line, plural, range } = figures;
  const lanes = 32;
  const banks = 32;
  const wordsPerSector = 8;
  const rows = 32;

  function compute({ stride }) {
    // Lanes that want the same word share it.
    const words = [...new Set(range(lanes).map((lane) => lane * stride))];
    const sectors = [...new Set(words.map((word) => Math.floor(word / wordsPerSector)))];
    const perBank = range(banks).map((bank) => words.filter((word) => word % banks === bank).length);
    const used = words.length / (sectors.length * wordsPerSector);
    return { words, sectors, perBank, used, passes: Math.max(...perBank) };
  }

  function frame({ x, y, cell, row }, title, foot) {
    return [
      label(x, y - 8, title),
      box(x, y, banks * cell, rows * row, "none", { stroke: "rule" }),
      label(x + (banks * cell) / 2, y + rows * row + 17, foot, "middle"),
    ];
  }

  function drawSectors({ words, sectors }, panel) {
    const { x, y, cell, row } = panel;
    const cells = (word, count, fill) => box(x + (word % banks) * cell + 0.5,
      y + Math.floor(word / banks) * row + 0.5, count * cell - 1, row - 1, fill);
    return [
      ...[8, 16, 24].map((at) => line(x + at * cell, y, x + at * cell, y + rows * row, "rule")),
      ...frame(panel, `Global memory: ${plural(sectors.length, "sector")}, 4 to a row`, "the words wanted, in their sectors"),
      ...sectors.map((sector) => cells(sector * wordsPerSector, wordsPerSector, "cool-tint")),
      ...words.map((word) => cells(word, 1, "cool")),
    ];
  }

  function drawBanks({ perBank, passes }, panel) {
    const { x, y, cell, row } = panel;
    return [
      ...frame(panel, `Shared memory: ${plural(passes, "pass", "passes")}`, "banks 0 to 31, with a row for each pass"),
      box(x + 0.5, y + 0.5, banks * cell - 1, row - 1, "cool-tint"),
      box(x + 0.5, y + row, banks * cell - 1, (passes - 1) * row, "warm-tint"),
      ...perBank.flatMap((count, bank) => range(count).map((pass) =>
        box(x + bank * cell + 0.5, y + pass * row + 0.5, cell - 1, row - 1, pass ? "warm" : "cool"))),
    ];
  }

  function draw(numbers, width) {
    const isWide = width >= 560;
    const cell = (isWide ? width / 2 - 16 : width - 2) / banks;
    const row = isWide ? 7 : 5;
    const height = rows * row + 52;
    const first = { x: 1, y: 22, cell, row };
    const second = isWide ? { ...first, x: width / 2 + 15 } : { ...first, y: height + 22 };
    return {
      height: isWide ? height : 2 * height,
      shapes: [...drawSectors(numbers, first), ...drawBanks(numbers, second)],
    };
  }

  const say = ({ words, sectors, used, passes }) =>
    `The warp wants ${4 * words.length} bytes. Global memory sends ${32 * sectors.length}, of which ` +
    `${+(100 * used).toFixed(1)}% are used. In shared memory, the same access has ` +
    `${passes === 1 ? "no bank conflict" : plural(passes - 1, "bank conflict")}.`;

  const sliders = { stride: { label: "Stride", min: 0, max: 33, value: 12 } };
  figures.add("stride", { sliders, compute, draw, say });
})();
