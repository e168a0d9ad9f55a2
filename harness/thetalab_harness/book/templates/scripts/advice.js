// An ascent in words, and other settings to try. Each is run before it is offered.
import { Hill, inside } from "outcomes";

const written = (x) => (x && Math.abs(x) < 0.001 ? x.toPrecision(6) : x.toFixed(6));
const short = (x) => Number(x.toPrecision(2));

export function story(hill, run) {
  const xs = hill.climb(run);
  const [last, top] = [written(xs.at(-1)), written(hill.top)];
  const steps = `${run.n} step${run.n === 1 ? "" : "s"}`;
  const leftAt = xs.findIndex((x) => !inside(x));
  const left = `It left [0, 1] at step ${leftAt}`;
  const arrival = xs.findLastIndex((x) => !hill.reached(x)) + 1;
  const recent = xs.slice(Math.floor(run.n / 2));
  const [low, high] = [Math.min, Math.max].map((end) => end(...recent).toPrecision(4));
  const subject = leftAt < 0 ? "It" : `${left}, came back and`;
  const told = {
    converged: `${subject} converged to theta_MAP = ${top} at step ${arrival}.`,
    on_its_way: `After ${steps} it is at ${last}, and theta_MAP is ${top}.`,
    oscillating: `It is oscillating between ${low} and ${high}, around theta_MAP = ${top}.`,
    other_root: `${left} and settled on ${last}, another root of the cubic.`,
    unsettled: `${left} and has not settled after ${steps}.`,
    diverged: `${left} and diverged.`,
  }[hill.outcome(run)];
  if (Number.isNaN(hill.top)) return "With no data and a uniform prior, f is level.";
  if (hill.limit === 0) {
    return `${told} No setting helps: the maximum is an end point, where f slopes.`;
  }
  return `${told} gamma is stable below ${hill.limit.toPrecision(3)}.`;
}

// The least change that makes a run converge: gamma sooner than n, and n than x0.
export function remedy(hill, run) {
  if (hill.outcome(run) === "converged" && run.gamma < hill.limit) return {};
  const gammas = [2, 5, 10, 30, 100, 1000].map((k) => short(hill.limit / k));
  const nearby = hill.top < 0.5 ? short(hill.top) : 1 - short(1 - hill.top);
  for (const x0 of [run.x0, 0.5, Number(nearby.toFixed(12))]) {
    for (const n of [run.n, 200, 1000, 5000].filter((n) => n >= run.n)) {
      const tried = [run.gamma, ...gammas].map((gamma) => ({ x0, gamma, n }));
      const found = Object.entries(tried.find((each) => hill.works(each)) ?? {});
      const changes = found.filter(([name, value]) => value !== run[name]);
      if (changes.length) return Object.fromEntries(changes);
    }
  }
  return {};
}

// Settings that end in an outcome: with the student's own model, if any do.
export function example(outcome, own) {
  const usual = [
    [14, 6],
    [19, 1],
    [1, 19],
  ].map(([N0, N1]) => ({ N0, N1, s: 0.1, mu: own.mu }));
  const shares = [0.2, 0.02, 0.002, 1.05, 1.2, 1.5, 2, 3, 5, 7, 10, 20, 100, 1000];
  for (const model of [own, ...usual]) {
    const hill = new Hill(model);
    if (!(hill.limit > 0)) continue;
    for (const gamma of shares.map((share) => short(share * hill.limit))) {
      const starts = [0.5, 0.3, 0.7, 0.1, 0.9];
      // A swing shows best in a run that has not come from afar.
      if (outcome === "oscillating") starts.unshift(short(hill.top * 0.95));
      const runs = gamma <= 1000 ? starts.map((x0) => ({ x0, gamma, n: 200 })) : [];
      const plain = (run) => outcome !== "converged" || hill.works(run);
      const run = runs.find((run) => hill.outcome(run) === outcome && plain(run));
      if (run) return { ...model, ...run };
    }
  }
}
