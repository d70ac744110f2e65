// The forces of the topics' map. They act as D3's do, but on flat arrays and with no closures: a
// browser then compiles them once, and for a few hundred bodies they are many times quicker.

/** Places and velocities. A force changes the velocities alone. */
export interface Bodies {
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
}

/** Each body's spring to another, or -1; its stiffness; and the share of the way that the body itself goes. */
export interface Springs {
  to: Int32Array;
  pull: Float64Array;
  yields: Float64Array;
}

/** The share of its velocity that a body keeps from tick to tick. */
const KEPT = 0.6;

export function bodiesFor(count: number): Bodies {
  const [x, y, vx, vy] = [0, 1, 2, 3].map(() => new Float64Array(count));
  return { x, y, vx, vy };
}

/** Of a spring's two ends, the one with fewer springs moves more. */
export function springsOf(parent: ArrayLike<number>, pull: (body: number) => number): Springs {
  const to = Int32Array.from(parent);
  const degree = to.map((other) => (other < 0 ? 0 : 1));
  for (const other of to) if (other >= 0) degree[other]++;
  return {
    to,
    pull: Float64Array.from(to, (other, i) => (other < 0 ? 0 : pull(i))),
    yields: Float64Array.from(to, (other, i) =>
      other < 0 ? 0 : degree[other] / (degree[other] + degree[i]),
    ),
  };
}

export function stretch(
  { x, y, vx, vy }: Bodies,
  { to, pull, yields }: Springs,
  length: number,
  strength: number,
): void {
  for (let i = 0; i < to.length; i++) {
    const j = to[i];
    if (j < 0) continue;
    const dx = x[i] + vx[i] - x[j] - vx[j];
    const dy = y[i] + vy[i] - y[j] - vy[j];
    const now = Math.max(1e-6, Math.sqrt(dx * dx + dy * dy));
    const scale = ((now - length) / now) * strength * pull[i];
    vx[i] -= dx * scale * yields[i];
    vy[i] -= dy * scale * yields[i];
    vx[j] += dx * scale * (1 - yields[i]);
    vy[j] += dy * scale * (1 - yields[i]);
  }
}

function pushOne({ x, y, vx, vy }: Bodies, i: number, charge: number, room: number): void {
  let sumX = 0;
  let sumY = 0;
  const atX = x[i];
  const atY = y[i];
  for (let j = 0; j < i; j++) {
    const dx = atX - x[j];
    const dy = atY - y[j];
    const square = Math.max(1, dx * dx + dy * dy);
    const scale = charge / square + (square < room * room ? (room / Math.sqrt(square) - 1) / 2 : 0);
    sumX += dx * scale;
    sumY += dy * scale;
    vx[j] -= dx * scale;
    vy[j] -= dy * scale;
  }
  vx[i] = sumX;
  vy[i] = sumY;
}

/** Bodies repel each other by `charge` over their distance, and part at once when nearer than `room`. */
export function repel({ x, y, vx, vy }: Bodies, charge: number, room: number, spare: Bodies): void {
  for (let i = 0; i < x.length; i++) {
    // Where the forces so far would take it, which damps the parting.
    spare.x[i] = x[i] + vx[i];
    spare.y[i] = y[i] + vy[i];
    pushOne(spare, i, charge, room);
  }
  for (let i = 0; i < x.length; i++) {
    vx[i] += spare.vx[i];
    vy[i] += spare.vy[i];
  }
}

/** Draws all towards the origin. */
export function centre({ x, y, vx, vy }: Bodies, across: number, down: number): void {
  for (let i = 0; i < x.length; i++) {
    vx[i] -= x[i] * across;
    vy[i] -= y[i] * down;
  }
}

/** Draws a group towards its middle. */
export function gather({ x, y, vx, vy }: Bodies, group: Int32Array, strength: number): void {
  let sumX = 0;
  let sumY = 0;
  for (let at = 0; at < group.length; at++) {
    sumX += x[group[at]];
    sumY += y[group[at]];
  }
  for (let at = 0; at < group.length; at++) {
    const i = group[at];
    vx[i] += (sumX / group.length - x[i]) * strength;
    vy[i] += (sumY / group.length - y[i]) * strength;
  }
}

export function move({ x, y, vx, vy }: Bodies): void {
  for (let i = 0; i < x.length; i++) {
    vx[i] *= KEPT;
    vy[i] *= KEPT;
    x[i] += vx[i];
    y[i] += vy[i];
  }
}
