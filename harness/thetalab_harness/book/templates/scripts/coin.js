// The estimates, for a model { N0, N1, s, mu }. The tests hold these to the Python twin.
const [NODES, WEIGHTS] = JSON.parse(document.getElementById("gauss-legendre").text);

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

// In both, a zero count adds nothing, even at an end point.
export const logPosterior = (x, { N0, N1, s, mu }) =>
  (N1 && N1 * Math.log(x)) + (N0 && N0 * Math.log1p(-x)) - (x - mu) ** 2 / (2 * s);

export const gradient = (x, { N0, N1, s, mu }) =>
  (N1 && N1 / x) - (N0 && N0 / (1 - x)) - (x - mu) / s;

// The point between `yes` and `no` where a condition stops holding.
function bisect(holds, yes, no, halvings) {
  for (let k = 0; k < halvings; k++) {
    const middle = (yes + no) / 2;
    if (holds(middle)) yes = middle;
    else no = middle;
  }
  return no;
}

export const thetaMl = ({ N0, N1 }) => N1 / (N0 + N1);

export function thetaMap(model) {
  if (model.s === Infinity) return thetaMl(model);
  if (gradient(0, model) <= 0) return 0;
  return bisect((x) => gradient(x, model) > 0, 0, 1, 80);
}

// Where the posterior is above exp(-40) of its peak.
export function bulk(model) {
  const mode = thetaMap(model) || 0; // with no data and no prior, any point is one
  const floor = logPosterior(mode, model) - 40;
  const counts = (x) => logPosterior(x, model) > floor;
  return [0, 1].map((end) => bisect(counts, mode, end, 24));
}

// The integral of h(x) exp(f(x) - shift), for the log posterior f, as a function of h.
export function integral(model, [low, high], shift) {
  const xs = NODES.map((node) => low + ((high - low) * (1 + node)) / 2);
  const density = (x) => (high > low ? Math.exp(logPosterior(x, model) - shift) : 0);
  const weights = xs.map((x, k) => ((high - low) / 2) * WEIGHTS[k] * density(x));
  return (h) => sum(xs.map((x, k) => weights[k] * h(x)));
}

export function thetaLms(model) {
  const over = integral(model, bulk(model), logPosterior(thetaMap(model) || 0, model));
  return over((x) => x) / over(() => 1);
}

export function outerRoots(model) {
  const { N0, N1, s, mu } = model;
  if (N0 + N1 === 0) return [0, 1];
  if (s === Infinity) return [-Infinity, Infinity];
  // Divide the cubic by its middle root, which leaves x^2 - total x + product.
  const middle = thetaMap(model);
  const total = 1 + mu - middle;
  const product = mu - s * (N0 + N1) - middle * total;
  const high = total / 2 + Math.sqrt(Math.max(total ** 2 / 4 - product, 0));
  return [product / high, high];
}

export function maxStableStep(model) {
  const [{ N0, N1, s }, x] = [model, thetaMap(model)];
  if (Number.isNaN(x)) return x;
  if ((x === 0 || x === 1) && gradient(x, model) !== 0) return 0;
  return 2 / ((N1 && N1 / x ** 2) + (N0 && N0 / (1 - x) ** 2) + 1 / s);
}
