import type { SimulationNodeDatum } from "d3";

/**
 * A force for a D3 simulation: nodes repel each other by `charge` over their distance, and part at
 * once when nearer than `room`. For a few hundred nodes, visiting every pair in flat arrays is many
 * times quicker than the quadtrees that D3's own two forces build at each tick.
 */
export function repulsion(
  nodes: SimulationNodeDatum[],
  charge: number,
  room: number,
): (alpha: number) => void {
  const [x, y, vx, vy] = [0, 1, 2, 3].map(() => new Float64Array(nodes.length));
  const push = (i: number, strength: number): void => {
    let sumX = 0;
    let sumY = 0;
    for (let j = 0; j < i; j++) {
      const dx = x[i] - x[j];
      const dy = y[i] - y[j];
      const square = Math.max(1, dx * dx + dy * dy);
      const scale =
        strength / square + (square < room * room ? (room / Math.sqrt(square) - 1) / 2 : 0);
      sumX += dx * scale;
      sumY += dy * scale;
      vx[j] -= dx * scale;
      vy[j] -= dy * scale;
    }
    vx[i] = sumX;
    vy[i] = sumY;
  };
  return (alpha) => {
    for (let i = 0; i < nodes.length; i++) {
      // Where the forces so far would take it, which damps the parting.
      x[i] = (nodes[i].x ?? 0) + (nodes[i].vx ?? 0);
      y[i] = (nodes[i].y ?? 0) + (nodes[i].vy ?? 0);
      push(i, charge * alpha);
    }
    for (let i = 0; i < nodes.length; i++) {
      nodes[i].vx = (nodes[i].vx ?? 0) + vx[i];
      nodes[i].vy = (nodes[i].vy ?? 0) + vy[i];
    }
  };
}
