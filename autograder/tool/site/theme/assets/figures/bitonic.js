// Sixteen keys on their way through the bitonic network, in its form with mirror steps.
(() => {
  "use strict";
  const { box, label, line, plural, range, shape } = figures;
  const unsorted = [11, 4, 14, 7, 2, 16, 9, 5, 13, 1, 8, 15, 6, 12, 3, 10];
  const size = unsorted.length;

  // In a step, key i meets key i ^ mask.
  const steps = [];
  for (let run = 1, stage = 1; run < size; run *= 2, ++stage) {
    for (let stride = run; stride >= 1; stride /= 2) {
      const mask = stride === run ? 2 * run - 1 : stride;
      const pairs = range(size).filter((i) => !(i & stride)).map((i) => [i, i ^ mask]);
      steps.push({ stage, stride, isMirror: stride === run, pairs });
    }
  }

  function compute({ step, keys: given = unsorted }) {
    const keys = [...given];
    let swapped = [];
    for (const { pairs } of steps.slice(0, step)) {
      swapped = pairs.filter(([i, j]) => keys[i] > keys[j]);
      for (const [i, j] of swapped) [keys[i], keys[j]] = [keys[j], keys[i]];
    }
    return { step, keys, swapped };
  }

  function draw({ step, keys, swapped }, width) {
    const wire = (i) => 34 + 18 * i;
    const bars = 0.76 * width;
    // Comparators that overlap stand side by side, so a step is as wide as its stride.
    const gap = 1.6;
    const slot = (bars - 30) / steps.reduce((sum, { stride }) => sum + stride - 1 + gap, 0);
    const shapes = range(size).map((i) => line(0, wire(i), bars - 24, wire(i), "rule"));
    let x = 0;
    steps.forEach((each, s) => {
      const span = (each.stride - 1 + gap) * slot;
      if (s === step - 1) shapes.unshift(box(x, 24, span, 18 * size + 2, "warm-tint", { rx: 3 }));
      if (each.isMirror) {
        shapes.push(line(x + 0.5, 4, x + 0.5, 20, "rule"));
        shapes.push(label(x + 3, 16, (width >= 560 && each.stage > 1 ? "stage " : "") + each.stage));
      }
      for (const pair of each.pairs) {
        const at = x + (gap / 2 + (pair[0] % each.stride)) * slot;
        const colour = s >= step ? "rule" : swapped.includes(pair) ? "warm" : "cool";
        shapes.push(line(at, wire(pair[0]), at, wire(pair[1]), colour, { "stroke-width": 1.6 }));
        shapes.push(...pair.map((i) => shape("circle", { cx: at, cy: wire(i), r: 2.4, fill: colour })));
      }
      x += span;
    });
    shapes.push(label(bars, 16, "keys"));
    keys.forEach((key, i) => {
      const colour = swapped.flat().includes(i) ? "warm" : "cool";
      shapes.push(label(bars - 4, wire(i) + 4.5, key, "end"));
      shapes.push(box(bars, wire(i) - 6, ((width - bars) * key) / size, 12, colour));
    });
    return { height: wire(size), shapes };
  }

  function say({ step, swapped }) {
    if (step === 0) return `The keys are in no order. Each of ${steps.length} steps will compare ${size / 2} pairs.`;
    const { stage, stride, isMirror } = steps[step - 1];
    const what = isMirror && stage > 1 ? `mirror images within runs of ${2 * stride}` : `keys ${stride} apart`;
    const sorted = 2 ** stage === size ? "All the keys are" : `Each run of ${2 ** stage} is`;
    return `Step ${step}, in stage ${stage}, compares ${what}, and swaps ` +
      `${plural(swapped.length, "pair")} (in orange).${stride === 1 ? ` ${sorted} now sorted.` : ""}`;
  }

  const sliders = { step: { label: "Step", min: 0, max: steps.length, value: 6 } };
  figures.add("bitonic", { sliders, compute, draw, say });
})();
