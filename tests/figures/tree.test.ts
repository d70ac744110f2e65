import { pairs, range } from "d3";
import { expect, test } from "vitest";
import { mark, markup, roughWidth } from "../../web/figures/marks.ts";
import { espalier, treeFigure } from "../../web/figures/tree.ts";
import { limbsOf } from "../../web/layout/limbs.ts";
import { topicsOf } from "../../web/topics/sources.ts";
import { joinAlongLinks, themeTreeOf } from "../../web/topics/theme-tree.ts";
import { invent } from "../support/invent.ts";

// All of this is read from the marks that are drawn, and none from the layout.

const NAMES = [
  "fee",
  "check-in fee, boarding pass",
  "Everything that was said of the lost luggage",
];

/** With `linked`, the themes are branches of the links. Otherwise they pay no heed to each other, as in the paper. */
function topicsWith(count, linked, more = {}) {
  const names = range(1, 7 * count).map((id) => [
    id,
    { name: NAMES[Math.floor(id / 2) % 3], ...more[id] },
  ]);
  const { project } = invent(count, 0.37, Object.fromEntries(names));
  if (!linked) return topicsOf(project);
  const { ids, parent } = project.fit.model;
  const model = {
    ...project.fit.model,
    parent: parent.map((one, unit) => (one < 0 ? unit - 1 : one)),
  };
  const outline = themeTreeOf(ids, joinAlongLinks(model.parent));
  return topicsOf({ ...project, fit: { ...project.fit, model }, outline });
}

function draw(topics, [width, height], pruning?, themes = topics.themes()) {
  const figure = espalier({ limbs: limbsOf(topics, themes, pruning), themes, height }, width);
  const of = (kind) =>
    figure.marks.filter(({ attributes }) => attributes.class?.split(" ")[0] === kind);
  return { ...figure, of, texts: figure.marks.filter(({ tag }) => tag === "text") };
}

/** The points along a path of M, L, V and Q. */
function pointsOf({ attributes: { d } }) {
  const points = [];
  for (const [, command, values] of d.matchAll(/([MLVQ])([^A-Z]*)/g)) {
    const [[a, b, c, e], [x, y]] = [values.split(/[ ,]/).map(Number), points.at(-1) ?? []];
    const along = (t, ...at) => (1 - t) ** 2 * at[0] + 2 * t * (1 - t) * at[1] + t ** 2 * at[2];
    if (command === "Q")
      points.push(...[0.25, 0.5, 0.75, 1].map((t) => [along(t, x, a, c), along(t, y, b, e)]));
    else points.push(command === "V" ? [x, a] : [a, b]);
  }
  return points;
}

const turn = ([p, q], r) =>
  Math.sign((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
const cross = (a, b) => turn(a, b[0]) * turn(a, b[1]) < 0 && turn(b, a[0]) * turn(b, a[1]) < 0;

function boxOf({ attributes, children: [text] }) {
  const { x, y, "font-size": size, "text-anchor": anchor } = attributes;
  const width = roughWidth(text, size) * (attributes["font-weight"] === 700 ? 1.1 : 1);
  const left = anchor === "end" ? x - width : x;
  return { text, left, right: left + width, top: y - 0.8 * size, bottom: y + 0.2 * size };
}

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const clashes = (items, clash) =>
  items.flatMap((a, i) => items.slice(0, i).flatMap((b) => (clash(a, b) ? [[a, b]] : [])));

const SIZES = { slide: [1280, 680], page: [900, 640], phone: [378, 500], print: [720, undefined] };
const CASES = [5, 60, 300].flatMap((count) => [true, false].map((linked) => [count, linked]));

test.each(CASES)(
  "with %i topics (linked: %s) no link crosses another and no label overlaps",
  (count, linked) => {
    const topics = topicsWith(count, linked);
    for (const [name, size] of Object.entries(SIZES)) {
      const { of, texts, height } = draw(topics, size);
      expect(of("node")).toHaveLength(count);
      const lines = [...of("link"), ...of("tie")].map((path) => pairs(pointsOf(path)));
      const limbs = of("limb").map((path) => pairs(pointsOf(path)));
      // Two links of one topic share their stem until they part.
      const crossing = (a, b) =>
        String(a[0][0]) !== String(b[0][0]) &&
        a.some((one) => b.some((other) => cross(one, other)));
      expect(clashes(lines, crossing), name).toEqual([]);
      expect(clashes(limbs, crossing), name).toEqual([]);
      const boxes = texts.map(boxOf);
      expect(clashes(boxes, overlap), name).toEqual([]);
      const circles = of("node").map(({ attributes: { cx, cy, r } }) => ({
        left: cx - r,
        right: cx + r,
        top: cy - 0.8 * r,
        bottom: cy + 0.8 * r,
      }));
      expect(
        boxes.filter((box) => circles.some((circle) => overlap(box, circle))),
        name,
      ).toEqual([]);
      const outside = ({ left, right, top, bottom }) =>
        left < 0 || right > size[0] || top < 0 || bottom > height;
      expect(boxes.filter(outside), name).toEqual([]);
    }
  },
);

test("every link within a theme is drawn between its two topics, and nothing else is", () => {
  const topics = topicsWith(60, false);
  const themes = topics.cut(4);
  const { of } = draw(topics, SIZES.page, {}, themes);
  const at = ([x, y]) =>
    of("node").find(({ attributes: { cx, cy } }) => Math.hypot(cx - x, cy - y) < 0.2).attributes[
      "data-topic"
    ];
  const drawn = of("link")
    .map(pointsOf)
    .map((points) => String([at(points[0]), at(points.at(-1))].sort()));
  const inner = topics.links.filter(({ a, b }) => themes.holding(a) === themes.holding(b));
  expect(inner.length).toBeGreaterThan(10);
  expect(drawn.sort()).toEqual(inner.map(({ a, b }) => String([a.id, b.id].sort())).sort());
});

test("a circle's area is its share, and in print every name is there, whole", () => {
  const topics = topicsWith(60, true);
  const themes = topics.cut(8);
  const { of, texts } = draw(topics, SIZES.print, {}, themes);
  const ratios = of("node").map(
    ({ attributes }) => attributes.r ** 2 / topics.node(attributes["data-topic"]).share,
  );
  expect(Math.max(...ratios) / Math.min(...ratios)).toBeLessThan(1.02);
  for (const { id, name } of [...topics.all, ...themes.nodes]) {
    const own = texts.filter(
      ({ attributes }) => attributes["data-names"] === id && !/share/.test(attributes.class),
    );
    expect(own.map(({ children }) => children).join(" ")).toBe(name);
  }
});

test("where there is no room for all, themes keep their names and the selected topic has its own", () => {
  const topics = topicsWith(300, true);
  const themes = topics.cut(12);
  const smallest = topics.all.toSorted((a, b) => a.share - b.share)[0];
  const named = (selected?) =>
    new Set(
      espalier({ limbs: limbsOf(topics, themes), themes, height: 640, selected }, 900).marks.map(
        ({ attributes }) => attributes["data-names"],
      ),
    );
  expect([...named()]).toEqual(expect.arrayContaining(themes.nodes.map(({ id }) => id)));
  expect(named().size).toBeGreaterThan(40);
  expect([named().has(smallest.id), named(smallest.id).has(smallest.id)]).toEqual([false, true]);
});

test("a folded theme is one circle, and a branch folded into a hidden topic is shown again", () => {
  const topics = topicsWith(30, true);
  const themes = topics.cut(3);
  const [theme] = themes.nodes;
  const circles = (some, id) =>
    draw(some, SIZES.page, { folded: new Set([id]) }, some.cut(3)).of("node").length;
  expect(circles(topics, theme.id)).toBe(31 - theme.members.length);
  const { id } = limbsOf(topics, themes).find((limb) => limb.theme === theme).shoots[0].node;
  expect(circles(topics, id)).toBe(31 - theme.members.length);
  expect(circles(topicsWith(30, true, { [id]: { hidden: true } }), id)).toBe(29);
});

test("no fold hides the topic that was searched for", () => {
  const topics = topicsWith(30, true);
  const themes = topics.cut(3);
  const folded = new Set(topics.everyNode().map(({ id }) => id));
  for (const seen of topics.all) {
    const circles = draw(topics, SIZES.print, { folded, seen }, themes).of("node");
    expect(circles.map(({ attributes }) => attributes["data-topic"])).toContain(seen.id);
  }
});

test("topics that are in no theme are shown as such, and with no themes no branch is named", () => {
  const topics = topicsWith(30, false);
  const themes = topics.cut(16);
  const loose = themes.nodes.filter(({ kind }) => kind === "topic");
  const last = limbsOf(topics, themes).at(-1);
  expect([last.theme, new Set(last.topics)]).toEqual([null, new Set(loose)]);
  const names = (cut) =>
    draw(topics, SIZES.page, {}, cut)
      .of("name")
      .map(({ children }) => children[0]);
  expect(names(themes)).toContain("In no theme");
  expect(names(topics.cut())).toEqual([]);
});

test("the tree looks as it did", async () => {
  const topics = topicsWith(7, true);
  const svg = markup(mark("svg", {}, treeFigure(topics, topics.cut(3), 720).marks));
  await expect(svg.replaceAll("><", ">\n<")).toMatchFileSnapshot("snapshots/tree.snap");
});
