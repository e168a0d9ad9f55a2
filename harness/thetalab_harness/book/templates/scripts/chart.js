// Axes and lines in an SVG element, in its own pixels. The styles give the colours.
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 17, 7, 32];

// An axis is { label, low, high, ticks }, and may have a `scale`, such as Math.log.
function share({ low, high, scale = Number }, value) {
  return (scale(value) - scale(low)) / (scale(high) - scale(low));
}

export class Chart {
  constructor(svg, x, y) {
    const { width, height } = svg.getBoundingClientRect();
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    Object.assign(this, { svg, x, y, paths: "" });
    this.width = width - LEFT - RIGHT;
    this.height = height - TOP - BOTTOM;
  }

  across(x) {
    return this.width * share(this.x, x);
  }

  // What lies far outside is drawn a little outside, where it is clipped.
  down(y) {
    return this.height * Math.min(Math.max(1 - share(this.y, y), -3), 4);
  }

  // Where a pointer is, from 0 to 1 along each axis.
  sharesAt({ clientX, clientY }) {
    const { left, top } = this.svg.getBoundingClientRect();
    const [across, down] = [clientX - left - LEFT, clientY - top - TOP];
    return [across / this.width, 1 - down / this.height];
  }

  path(style, d) {
    this.paths += `<path class="${style}" d="${d}"/>`;
  }

  line(style, xs, ys) {
    const points = xs
      .map((x, k) => [this.across(x), this.down(ys[k])])
      .filter((point) => point.every(Number.isFinite))
      .map((point) => point.map((pixels) => pixels.toFixed(1)));
    if (points.length > 1) this.path(style, `M${points.join(" ")}`);
  }

  upright(style, x) {
    this.line(style, [x, x], [this.y.low, this.y.high]);
  }

  level(style, y) {
    this.line(style, [this.x.low, this.x.high], [y, y]);
  }

  dot(style, x, y, radius) {
    const [cx, cy] = [this.across(x), this.down(y)];
    if (!(cy >= 0 && cy <= this.height)) return;
    this.paths += `<circle class="${style}" cx="${cx}" cy="${cy}" r="${radius}"/>`;
  }

  grid() {
    for (const tick of this.x.ticks) this.upright("grid", tick);
    for (const tick of this.y.ticks) this.level("grid", tick);
    return this;
  }

  finish() {
    const { x, y, width, height } = this;
    const short = (t) => (t > 0 && t < 1e-4 ? t.toExponential() : t);
    const text = (place, words) => `<text ${place}>${short(words)}</text>`;
    const texts = [
      ...x.ticks.map((t) => text(`x="${this.across(t)}" y="${height + 15}"`, t)),
      ...y.ticks.map((t) => text(`class="left" x="-5" y="${this.down(t) + 4}"`, t)),
      text(`x="${width / 2}" y="${height + 28}"`, x.label),
      text(`transform="rotate(-90)" x="${-height / 2}" y="${11 - LEFT}"`, y.label),
    ];
    const box = `x="-3" y="-2" width="${width + 6}" height="${height + 4}"`;
    this.svg.innerHTML = `<g transform="translate(${LEFT} ${TOP})">
      <svg ${box} viewBox="-3 -2 ${width + 6} ${height + 4}">${this.paths}</svg>
      ${texts.join("")}</g>`;
  }
}
