import { fitText, redrawn } from "./chart.ts";

export interface WordSheetData {
  label: string;
  rows: { id: number; colour: string; name: string; words: string }[];
}

const ROW = 19;

/** Topics and their words as a figure. */
export const wordSheet = redrawn<WordSheetData>((svg, { rows }, { width }) => {
  const left = rows.some((row) => row.name) ? 220 : 52;
  const row = svg
    .selectAll("g")
    .data(rows)
    .join("g")
    .attr("transform", (_, i) => `translate(0,${i * ROW + 14})`);
  row
    .append("text")
    .attr("class", "muted")
    .attr("x", 24)
    .attr("text-anchor", "end")
    .text((item) => item.id);
  row
    .append("circle")
    .attr("cx", 38)
    .attr("cy", -4)
    .attr("r", 4)
    .style("fill", (item) => item.colour);
  row
    .append("text")
    .attr("class", "strong")
    .attr("x", 52)
    .text((item) => fitText(item.name, 150));
  row
    .append("text")
    .attr("x", left)
    .text((item) => fitText(item.words, width - left));
  return rows.length * ROW + 6;
});
