// What becomes of an ascent. The tests hold this to `thetalab ascent`.
import { gradient, maxStableStep, outerRoots, thetaMap } from "coin";

export const inside = (x) => x >= 0 && x <= 1;

export class Hill {
  constructor(model) {
    this.model = model;
    this.top = thetaMap(model);
    this.limit = maxStableStep(model);
    this.roots = outerRoots(model);
    const room = Math.min(this.top, 1 - this.top);
    this.closeEnough = room ? Math.min(1e-6, room / 1000) : 1e-6;
  }

  // The iterates. With `briefly`, only until they can move no more.
  climb({ x0, gamma, n }, briefly = false) {
    const xs = [x0];
    for (let x = x0; xs.length <= n; ) {
      x += gamma * gradient(x, this.model);
      if (briefly && Object.is(x, xs.at(-1))) break;
      xs.push(x);
    }
    return xs;
  }

  reached(x) {
    return Math.abs(x - this.top) < this.closeEnough;
  }

  outcome(run) {
    const [xs, { gamma }, { s }] = [this.climb(run, true), run, this.model];
    const last = xs.at(-1);
    if (this.reached(last) && this.limit > 0) return "converged";

    const far = Math.abs(last) > 1000 * Math.max(...this.roots.map(Math.abs));
    const pushedAway = s === Infinity && !inside(last) && gamma > 0;
    const runaway = (gamma >= 2 * s && far) || pushedAway;
    if (!Number.isFinite(last) || runaway) return "diverged";

    const isAt = (root) => Math.abs(last - root) / Math.max(Math.abs(root), 1) < 1e-6;
    if (!inside(last) && this.roots.some(isAt)) return "other_root";
    if (!xs.every(inside)) return "unsettled";
    return this.swings(xs, gamma) ? "oscillating" : "on_its_way";
  }

  // Swinging is harmless as long as the swings die down.
  swings(xs, gamma) {
    const crosses = (ds) => ds.some((d) => d < 0) && ds.some((d) => d > 0);
    const distances = xs.map((x) => x - this.top);
    if (gamma >= this.limit && crosses(distances)) return true;
    const later = distances.slice(Math.floor(distances.length / 2));
    const earlier = later.splice(0, Math.ceil(later.length / 2));
    const widest = (ds) => Math.max(...ds.map(Math.abs));
    return crosses(later) && widest(later) >= (1 - 1e-9) * widest(earlier);
  }

  // To be thrown out and come back is luck, and nothing to advise.
  works(run) {
    if (!(run.gamma < this.limit)) return false;
    const xs = this.climb(run, true);
    return xs.every(inside) && this.reached(xs.at(-1));
  }
}
