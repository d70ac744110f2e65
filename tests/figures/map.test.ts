import { least, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { documentMap, dotsOf, MOST_DOTS } from "../../web/figures/map.ts";
import { mark, markup } from "../../web/figures/marks.ts";

const CENTRES = [
  [0.2, 0.2],
  [0.8, 0.3],
  [0.5, 0.8],
];

/** Three clumps, and in each a few strays of the next one's theme. */
function clumps(count) {
  const random = randomLcg(0.3);
  const [x, y] = [0, 1].map((axis) =>
    Float32Array.from(range(count), (d) => CENTRES[d % 3][axis] + 0.2 * (random() - 0.5)),
  );
  const nodes = ["Farms", "Wars", "<Schools>"].map((name, hue) => ({
    id: hue + 1,
    name,
    hue,
    hidden: false,
  }));
  const of = Int32Array.from(range(count), (d) => (d + Number(d % 31 === 0)) % 3);
  return { map: { x, y }, themes: { nodes, of }, lights: new Uint8Array(count).fill(1) };
}

const names = ({ marks }) => marks.filter(({ tag }) => tag === "text");
const SIZE = { width: 900, height: 600 };

test("each name stands on its own clump, and zooming in on one names no other for its strays", () => {
  const data = clumps(3000);
  for (const {
    attributes: { x, y },
    children,
  } of names(documentMap(data, SIZE))) {
    const nearest = least(range(3), (i) =>
      Math.hypot(900 * CENTRES[i][0] - x, 600 * CENTRES[i][1] - y),
    );
    expect(children).toEqual([data.themes.nodes[nearest].name]);
  }
  expect(names(documentMap(data, SIZE))).toHaveLength(3);
  const near = documentMap(data, { ...SIZE, view: { k: 2.5, x: 0, y: 0 } });
  expect(names(near).flatMap(({ children }) => children)).toEqual(["Farms"]);
});

test("of very many documents a sample is drawn, with the selected one and each of a few that are lit", () => {
  const data = { ...clumps(30_000), selected: 5 };
  data.lights = data.lights.map((_, d) => Number(d % 1000 === 1));
  const drawn = dotsOf(data, SIZE).map(({ d }) => d);
  expect(drawn.length).toBeLessThan(MOST_DOTS + 32);
  expect(drawn).toEqual(expect.arrayContaining([5, ...range(1, 30_000, 1000)]));
});

test("the map looks as it did", async () => {
  const svg = markup(mark("svg", {}, documentMap({ ...clumps(12), selected: 4 }, SIZE).marks));
  await expect(svg.replaceAll("><", ">\n<")).toMatchFileSnapshot("snapshots/map.snap");
});
