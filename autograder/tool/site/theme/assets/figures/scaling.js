// Amdahl's speed-up on a fixed problem, against Gustafson's on one that grows with the threads.
(() => {
  "use strict";
  const { label, line, plural, range, shape } = figures;
  const most = 64;
  const laws = {
    amdahl: (s, p) => 1 / (s + (1 - s) / p),
    gustafson: (s, p) => s + (1 - s) * p,
  };

  function compute({ serial, threads }) {
    const s = serial / 100;
    return { s, threads, amdahl: laws.amdahl(s, threads), gustafson: laws.gustafson(s, threads), limit: 1 / s };
  }

  function draw(numbers, width) {
    const { s, threads, limit } = numbers;
    const x = (p) => 28 + ((width - 40) * p) / most;
    const y = (speedUp) => 280 - (256 * speedUp) / most;
    const dashed = { "stroke-dasharray": "5 4" };
    const shapes = [label(0, 12, "speed-up"), label(x(most / 2), 316, "threads", "middle")];
    for (const tick of range(5).map((i) => (i * most) / 4)) {
      shapes.push(line(x(0), y(tick), x(most), y(tick), "rule", { "stroke-width": tick ? 0.5 : 1 }));
      shapes.push(label(22, y(tick) + 4, tick, "end"), label(x(tick), 298, tick, "middle"));
    }
    shapes.push(line(x(1), y(1), x(most), y(most), "rule", dashed));
    if (limit <= most) shapes.push(line(x(0), y(limit), x(most), y(limit), "warm", dashed));
    shapes.push(line(x(threads), y(0), x(threads), y(numbers.gustafson), "rule"));

    const curves = [["gustafson", "cool", "Gustafson, growing"], ["amdahl", "warm", "Amdahl, fixed"]];
    curves.forEach(([law, colour, name], i) => {
      const points = range(most).map((k) => `${x(k + 1).toFixed(1)},${y(laws[law](s, k + 1)).toFixed(1)}`);
      shapes.push(shape("polyline", { points: points.join(" "), fill: "none", stroke: colour, "stroke-width": 2.5 }));
      shapes.push(shape("circle", { cx: x(threads), cy: y(numbers[law]), r: 5, fill: colour, stroke: "paper" }));
      shapes.push(label(x(2), 46 + 20 * i, `${name}: ${numbers[law].toFixed(1)}`, "start", colour));
    });
    return { height: 322, shapes };
  }

  const say = ({ s, threads, amdahl, gustafson, limit }) =>
    `With ${plural(threads, "thread")}, a fixed problem runs ${amdahl.toFixed(1)} times as fast` +
    (s > 0 ? `, and no number of threads would pass ${+limit.toFixed(1)}` : "") +
    `. A problem that grows with the threads gets ${gustafson.toFixed(1)} times as much done.`;

  const sliders = {
    serial: { label: "Serial share", min: 0, max: 50, value: 10, unit: "%" },
    threads: { label: "Threads", min: 1, max: most, value: 32 },
  };
  figures.add("scaling", { sliders, compute, draw, say });
})();
