import { example, remedy, story } from "advice";
import { Chart } from "chart";
import { stopsOf } from "controls";
import { Hill, inside } from "outcomes";

const STARTS = { label: "x0", low: 0, high: 1, ticks: [0, 0.25, 0.5, 0.75, 1] };

// Many trials need smaller steps than the slider has: then the map moves down to them.
function gammasFor({ limit }, stops) {
  const shift = limit > 0 ? Math.min(Math.floor(Math.log10(limit)) + 3, 0) : 0;
  return stops.map((stop) => Number((stop * 10 ** shift).toPrecision(2)));
}

// Close around a run that stays within [0, 1]; otherwise, around the cubic's roots.
function heights(xs, top, roots) {
  if (xs.every(inside)) {
    const low = Math.floor(20 * Math.min(top || 0, ...xs)) / 20;
    const high = Math.floor(20 * Math.max(top || 0, ...xs) + 1) / 20;
    return { label: "x", low, high, ticks: [low, high] };
  }
  const far = Math.ceil(Math.max(2, ...roots.map((x) => 1.1 * Math.abs(x - 0.5))));
  const ticks = [-far, 0, ...(far > 3 ? [] : [1]), far + 1];
  return { label: "x", low: -far, high: far + 1, ticks };
}

function drawRun(svg, hill, run, outcome) {
  const xs = hill.climb(run);
  const roots = hill.roots.filter(Number.isFinite);
  const ticks = [...[0, 1, 10, 100, 1000].filter((step) => step < run.n / 2), run.n];
  const steps = { label: "step", low: 0, high: run.n || 1, ticks, scale: Math.log1p };
  const chart = new Chart(svg, steps, heights(xs, hill.top, roots)).grid();
  chart.line("band", [0, steps.high, steps.high, 0], [0, 0, 1, 1]);
  for (const root of [hill.top, ...roots]) chart.level("series roots", root);
  chart.line("series iterates", [...xs.keys()], xs);
  chart.dot(`here ${outcome}`, run.n, xs.at(-1), 3);
  chart.finish();
}

// The cells are the sliders' stops, and the ring has the colour of this very run: where
// the outcomes are chaotic, a typed value can end otherwise than its neighbours.
function drawPlane(svg, hill, run, outcome, { gammas, rows }) {
  const [low, high, ticks] = [
    gammas[0],
    gammas.at(-1),
    [20, 60, 100].map((k) => gammas[k]),
  ];
  const chart = new Chart(svg, STARTS, {
    label: "gamma",
    low,
    high,
    ticks,
    scale: Math.log,
  });
  const width = chart.width / (rows[0].length - 1);
  const height = chart.height / (rows.length - 1);
  const cells = {};
  rows.forEach((row, j) => {
    for (let i = 0, end = 0; i < row.length; i = end) {
      while (row[end] === row[i]) end++;
      const [left, top] = [(i - 0.5) * width, chart.height - (j + 0.5) * height];
      cells[row[i]] ??= "";
      cells[row[i]] += `M${left} ${top}h${(end - i) * width}v${height}H${left}z`;
    }
  });
  for (const [style, d] of Object.entries(cells)) chart.path(`cells ${style}`, d);
  chart.level("series halo", hill.limit);
  chart.level("series limit", hill.limit);
  chart.dot("series halo", run.x0, run.gamma, 7);
  chart.dot(`here ${outcome}`, run.x0, run.gamma, 6);
  chart.finish();
  return chart;
}

export function ascentFigure(form, set) {
  const [runSvg, planeSvg] = form.querySelectorAll("[data-chart]");
  const [starts, stops] = [form.elements.x0, form.elements.gamma].map(stopsOf);
  let [hill, plane, changes, map] = [null, null, {}, {}];

  // An example may have to borrow other counts. The next one starts from the student's.
  let [own, borrowed] = [null, null];
  const same = (a, b) => ["N0", "N1", "s"].every((name) => a?.[name] === b?.[name]);
  for (const button of form.elements.outcome) {
    button.addEventListener("click", () => {
      const found = example(button.value, own);
      borrowed = same(found, own) ? null : found;
      set(found);
    });
  }
  form.elements.advice.addEventListener("click", () => {
    set(changes);
    form.elements.outcome[0].focus(); // the button is gone now
  });
  planeSvg.addEventListener("click", (event) => {
    const [across, up] = plane.sharesAt(event);
    const nearest = (stops, share) => stops[Math.round(share * (stops.length - 1))];
    const [x0, gamma] = [nearest(starts, across), nearest(map.gammas, up)];
    if (x0 >= 0 && gamma > 0) set({ x0, gamma });
  });

  return ({ N0, N1, s, ...run }) => {
    hill = new Hill({ N0, N1, s, mu: Number(form.dataset.mu) });
    if (!same(hill.model, borrowed)) [own, borrowed] = [hill.model, null];
    const key = [N0, N1, s, run.n].join();
    if (map.key !== key) {
      const row = (gamma) => starts.map((x0) => hill.outcome({ x0, gamma, n: run.n }));
      const gammas = gammasFor(hill, stops);
      map = { key, gammas, rows: gammas.map(row) };
    }
    const outcome = hill.outcome(run);
    drawRun(runSvg, hill, run, outcome);
    plane = drawPlane(planeSvg, hill, run, outcome, map);
    for (const button of form.elements.outcome) {
      button.ariaPressed = button.value === outcome;
    }
    changes = remedy(hill, run);
    const listed = Object.entries(changes).map((change) => change.join(" = "));
    const advice = listed.length ? `Take ${listed.join(" and ")}` : "";
    const why = borrowed ? `We found no such run for ${own.N0} and ${own.N1}. ` : "";
    return { story: why + story(hill, run), advice };
  };
}
