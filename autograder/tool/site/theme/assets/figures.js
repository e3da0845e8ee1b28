// What the interactive figures share. Each file in figures/ calls figures.add() with:
//   sliders   {key: {label, min, max, value, unit}}
//   compute   from the sliders' values to the numbers that the figure shows
//   draw      from those numbers and a width in pixels to {height, shapes}
//   say       from those numbers to a sentence, which is also what a screen reader gets
const figures = {
  all: {},

  add(name, figure) {
    figures.all[name] = figure;
    for (const place of document.querySelectorAll(`[data-figure="${name}"]`)) {
      figures.mount(figure, place);
    }
  },

  range: (length) => Array.from({ length }, (_, i) => i),

  plural: (count, one, many = one + "s") => `${count} ${count === 1 ? one : many}`,

  /** An element of SVG. `fill` and `stroke` name roles in figures.css. */
  shape(tag, attributes, text = "") {
    const written = Object.entries(attributes).map(([key, value]) => {
      if (typeof value === "number") return `${key}="${+value.toFixed(1)}"`;
      const isColour = (key === "fill" || key === "stroke") && value !== "none";
      return `${key}="${isColour ? `var(--${value})` : value}"`;
    });
    return `<${tag} ${written.join(" ")}>${text}</${tag}>`;
  },

  box: (x, y, width, height, fill, more = {}) =>
    figures.shape("rect", { x, y, width, height, fill, ...more }),

  line: (x1, y1, x2, y2, stroke, more = {}) =>
    figures.shape("line", { x1, y1, x2, y2, stroke, ...more }),

  label: (x, y, text, anchor = "start", fill = "ink") =>
    figures.shape("text", { x, y, fill, "text-anchor": anchor }, text),

  /** Takes the place of the picture that follows, which is there for readers without scripts. */
  mount(figure, place) {
    place.nextElementSibling.hidden = true;
    place.className = "figure";
    // Without autocomplete="off", Back moves a slider to where it was, and sends no event.
    place.innerHTML = Object.entries(figure.sliders).map(([key, { label, min, max, value }]) =>
      `<label><span>${label} <b aria-hidden="true"></b></span>` +
      `<input type="range" name="${key}" min="${min}" max="${max}" value="${value}" ` +
      `autocomplete="off"></label>`
    ).join("") + "<div></div><output></output>";

    const drawing = place.querySelector("div");
    const update = () => {
      const values = {};
      for (const input of place.querySelectorAll("input")) {
        values[input.name] = input.valueAsNumber;
        input.parentElement.querySelector("b").textContent =
          input.value + (figure.sliders[input.name].unit ?? "");
      }
      // Drawn anew for each width, so that its text is as large on a phone as on a desk.
      const width = Math.min(Math.max(drawing.clientWidth, 240), 720);
      const numbers = figure.compute(values);
      const { height, shapes } = figure.draw(numbers, width);
      drawing.innerHTML = figures.shape("svg",
        { width, viewBox: `0 0 ${width} ${height}`, "font-size": 13, "aria-hidden": "true" },
        shapes.join("\n"));
      place.querySelector("output").textContent = figure.say(numbers);
    };
    place.addEventListener("input", update);
    addEventListener("resize", update);
    update();
  },
};
