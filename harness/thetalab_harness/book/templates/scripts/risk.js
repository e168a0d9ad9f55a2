// bayes_risk, for a prior and a truth { s, mu }. The tests hold it to the Python twin.
import { bulk, integral, thetaLms, thetaMap } from "coin";

export function bayesRisk(N, prior, truth) {
  const sums = { mse_ml: 0, mse_map: 0, mse_lms: 0, p_map_closer: 0, p_ml_closer: 0 };
  let [total, logOrders] = [0, 0];
  for (let N1 = 0, N0 = N; N0 >= 0; N1++, N0--) {
    const [assumed, real] = [prior, truth].map(({ s, mu }) => ({ N0, N1, s, mu }));
    const [ml, map, lms] = [N1 / N, thetaMap(assumed), thetaLms(assumed)];
    const [low, high] = bulk(real);
    const over = integral(real, [low, high], -logOrders);
    for (const [name, estimate] of Object.entries({ ml, map, lms })) {
      sums[`mse_${name}`] += over((theta) => (estimate - theta) ** 2);
    }

    // The lower of two estimates is the closer when theta is below their midpoint.
    const midpoint = Math.min(Math.max((ml + map) / 2, low), high);
    const chance = over(() => 1);
    const below = integral(real, [low, midpoint], -logOrders)(() => 1);
    const pull = sideOfMap(assumed);
    if (pull) {
      sums.p_map_closer += pull < 0 ? below : chance - below;
      sums.p_ml_closer += pull < 0 ? chance - below : below;
    }
    total += chance;
    logOrders += Math.log(N0 / (N1 + 1));
  }
  return Object.fromEntries(Object.entries(sums).map(([k, v]) => [k, v / total]));
}

function sideOfMap({ N0, N1, s, mu }) {
  const stuck = (N1 === 0 && mu <= s * N0) || (N0 === 0 && 1 - mu <= s * N1);
  return stuck || s === Infinity ? 0 : Math.sign(mu - N1 / (N0 + N1));
}
