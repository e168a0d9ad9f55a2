import { Chart } from "chart";
import { bulk, logPosterior, thetaLms, thetaMap, thetaMl } from "coin";

const THETA = { label: "θ", low: 0, high: 1, ticks: [0, 0.25, 0.5, 0.75, 1] };
const HEIGHT = {
  label: "scaled to a peak of 1",
  low: 0,
  high: 1.05,
  ticks: [0, 0.5, 1],
};

const between = (low, high) =>
  Array.from({ length: 201 }, (_, k) => low + ((high - low) * k) / 200);

export const posteriorFigure = (form) => (model) => {
  const chart = new Chart(form.querySelector("[data-chart]"), THETA, HEIGHT).grid();
  const curves = {
    posterior: model,
    prior: { ...model, N0: 0, N1: 0 },
    likelihood: { ...model, s: Infinity },
  };
  for (const [name, part] of Object.entries(curves)) {
    const xs = [0, ...between(...bulk(part)).map((x) => Math.min(x, 1)), 1];
    const logs = xs.map((x) => logPosterior(x, part));
    const peak = Math.max(...logs);
    const heights = logs.map((y) => Math.exp(y - peak));
    chart.line(`series ${name}`, xs, heights);
  }

  const estimates = { map: thetaMap(model), ml: thetaMl(model), lms: thetaLms(model) };
  const texts = {};
  for (const [name, theta] of Object.entries(estimates)) {
    chart.upright(`series ${name}`, theta);
    const digits =
      theta > 0 && theta < 0.001 ? theta.toExponential(2) : theta.toFixed(4);
    texts[`theta_${name}`] = Number.isNaN(theta) ? "undefined" : digits;
  }
  chart.finish();
  return texts;
};
