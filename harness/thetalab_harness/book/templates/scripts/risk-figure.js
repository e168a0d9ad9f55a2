import { Chart } from "chart";
import { bayesRisk } from "risk";

const percent = (share) => `${Math.abs(share * 100).toFixed(1)}%`;
const saved = (risk, name) => 100 * (1 - risk[`mse_${name}`] / risk.mse_ml);

// From the middle to either end, so that the gain at the chosen s is plain to see.
function reach(gain) {
  const round = [1, 2, 5].flatMap((m) => [0.1, 1, 10, 100, 1e3, 1e4].map((p) => m * p));
  return Math.min(1e5, ...round.filter((each) => each >= 1.5 * Math.abs(gain)));
}

export function riskFigure(form) {
  let curve = {};
  return ({ N, s, mu }) => {
    const [true_s, true_mu] = form.elements.truth.value.split(" ").map(Number);
    const riskAt = (s) =>
      bayesRisk(N, { s, mu }, true_s ? { s: true_s, mu: true_mu } : { s, mu });
    const risk = riskAt(s);
    const gain = saved(risk, "map");

    const low = Math.min(Math.floor(Math.log10(s)), -3);
    const high = s < Infinity ? Math.max(Math.ceil(Math.log10(s)), 1) : 1;
    const key = [N, mu, true_s, low, high].join();
    if (curve.key !== key) {
      const power = (k) => 10 ** (low + ((high - low) * k) / 24);
      const variances = Array.from({ length: 25 }, (_, k) => power(k));
      curve = { key, variances, risks: variances.map(riskAt) };
    }

    const powers = Array.from({ length: high - low + 1 }, (_, k) =>
      Number(`1e${low + k}`),
    );
    const ticks = powers.filter((_, k) => powers.length < 7 || k % 2);
    const end = reach(Math.max(Math.abs(gain), Math.abs(saved(risk, "lms"))));
    const top = Math.min(end, 100);
    const bottom = gain < 0 ? -end : -top / 2;
    const chart = new Chart(
      form.querySelector("[data-chart]"),
      { label: "s", low: powers[0], high: powers.at(-1), ticks, scale: Math.log },
      {
        label: "% of ML’s error saved",
        low: bottom,
        high: top,
        ticks: [-end, -end / 2, 0, ...(end > 200 ? [] : [top / 2, top])].filter(
          (tick) => tick >= bottom,
        ),
      },
    ).grid();
    chart.upright("series chosen", s);
    for (const name of ["ml", "lms", "map"]) {
      const gains = curve.risks.map((each) => saved(each, name));
      chart.line(`series ${name}`, curve.variances, gains);
    }
    if (s < Infinity) chart.dot("here converged", s, gain, 5);
    chart.finish();

    return {
      mse_ml: risk.mse_ml.toPrecision(3),
      mse_map: risk.mse_map.toPrecision(3),
      mse_lms: risk.mse_lms.toPrecision(3),
      gain: `${gain <= -0.05 ? "−" : ""}${percent(gain / 100)}`,
      p_map_closer: percent(risk.p_map_closer),
      p_ml_closer: percent(risk.p_ml_closer),
    };
  };
}
