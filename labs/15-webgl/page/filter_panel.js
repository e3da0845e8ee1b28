// Feeds task 2 with a dropped file.
"use strict";

class FilterPanel extends Panel {
  static longestSide = 1280;

  start() {
    this.filter = this.attempt("filter.js", () => createFilter(this.gl));
    this.control("choose").onclick = () => this.control("file").click();
    this.control("file").onchange = ({ target }) => {
      if (target.files.length > 0) this.open(target.files[0]);
      target.value = "";
    };
    this.control("save").onclick = () => this.save();
    const compare = (comparing) => () => {
      this.comparing = comparing;
      this.redraw();
    };
    this.onDrag(this.canvas, compare(true));
    this.canvas.addEventListener("lostpointercapture", compare(false));
    this.keys = {
      "+": () => this.setValue("radius", this.value("radius") + 1),
      "-": () => this.setValue("radius", this.value("radius") - 1),
    };
    this.use(FilterPanel.meadow(), "meadow");
  }

  async open(file) {
    if (!this.gl) return;
    try {
      const bitmap = await createImageBitmap(file);
      this.dismiss("file");
      this.use(bitmap, file.name);
      bitmap.close();
    } catch {
      this.notify("file", `${file.name} is not a picture that this browser can read`,
                  "Try a PNG or a JPEG.");
    }
  }

  // A large picture is shrunk, and a transparent one is put on white paper.
  use(picture, name) {
    const shrink = Math.min(1, FilterPanel.longestSide / Math.max(picture.width, picture.height));
    const [width, height] = [picture.width, picture.height].map(
      (side) => Math.max(1, Math.round(side * shrink)));
    const paper = FilterPanel.paper(width, height);
    paper.fillStyle = "white";
    paper.fillRect(0, 0, width, height);
    paper.imageSmoothingQuality = "high";
    paper.drawImage(picture, 0, 0, width, height);
    Object.assign(this.canvas, { width, height });
    this.attempt("filter.js", () => this.filter.load(paper.getImageData(0, 0, width, height)));
    this.name = name;
    this.setStatus(`${name}, ${width} × ${height}` +
                   (shrink < 1 ? `, shrunk from ${picture.width} × ${picture.height}` : ""));
    this.redraw();
  }

  draw() {
    const brush = { radius: this.comparing ? 0 : this.value("radius"),
                    sharpness: this.value("sharpness") };
    this.attempt("filter.js", () => this.filter.draw(brush));
  }

  save() {
    const link = document.createElement("a");
    link.download = this.name.replace(/\.\w+$/, "") + "-painted.png";
    link.href = this.canvas.toDataURL();
    link.click();
  }

  static paper(width, height) {
    return Object.assign(document.createElement("canvas"), { width, height })
      .getContext("2d", { willReadFrequently: true });
  }

  // Something to paint until a file is dropped: WebGL may not read a picture that lies beside a page
  // on disk.
  static meadow() {
    const paper = FilterPanel.paper(720, 480);
    let seed = 7;
    const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const blot = (x, y, radius, colour) => {
      paper.fillStyle = colour;
      paper.beginPath();
      paper.arc(x, y, radius, 0, 2 * Math.PI);
      paper.fill();
    };
    const sky = paper.createLinearGradient(0, 0, 0, 260);
    sky.addColorStop(0, "#2f6fc0");
    sky.addColorStop(1, "#ffdca8");
    paper.fillStyle = sky;
    paper.fillRect(0, 0, 720, 480);
    blot(470, 150, 38, "#fff6d8");
    for (let i = 0; i < 300; ++i) {
      const x = 720 * random();
      blot(x, 75 + 30 * Math.sin(x / 70) + 35 * random(), 4 + 14 * random(), "#ffffff18");
    }
    for (let i = 0; i < 9000; ++i) {
      const near = i / 9000;
      const x = 720 * random();
      const y = 215 + 290 * near ** 1.5 + 28 * (1 - near) * Math.sin(x / 110 + 5 * near);
      const isFlower = near > 0.35 && random() < 0.16 * (1 + Math.sin(x / 60 + 14 * near));
      blot(x, y, 2 + 7 * random(),
           isFlower ? `hsl(${-8 + 30 * random()} 90% ${45 + 15 * random()}%)`
                    : `hsl(${190 - 115 * near ** 0.4 + 20 * random()} 45% ${26 + 24 * random()}%)`);
    }
    return paper.canvas;
  }
}
