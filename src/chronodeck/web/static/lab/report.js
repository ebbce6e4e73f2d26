// A report's tables and charts, as the server has laid them out.

import { h } from "../core/dom.js";
import { language, t } from "../core/text.js";

const CHART_COLOURS = {
  paper_bgcolor: "#0000",
  plot_bgcolor: "#0000",
  font: { color: "#ece8f5" },
  colorway: ["#e0b35a", "#62a8ff", "#7fd6a0", "#ff8f8f", "#cf9bff", "#5fd3dc", "#c9c96a"],
};
const NAMES_SHARE = 0.42; // of a chart's width, for the names beside its bars
const LETTER_PX = { en: 7, ko: 10 };

let plotly = null;

function loadPlotly() {
  plotly ??= new Promise((onload, onerror) =>
    document.head.append(h("script", { src: "/plotly.js", onload, onerror })),
  ).catch(() => {
    plotly = null;
    throw new Error(t("The charts could not be loaded. Try again."));
  });
  return plotly;
}

export function section({ title, note, headers, numeric, rows, figure, is_detail: isDetail }) {
  const line = (tag) => (cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h(`${cell ? tag : "td"}.${numeric[at] ? "number" : ""}`, {}, cell)),
    );
  const body = [headers.some(Boolean) && line("th")(headers), rows.map(line("td"))];
  const table = rows.length > 0 && h(".scrolls", { tabindex: 0 }, h("table.data", {}, body));
  return h(
    `section.panel.${headers.length > 2 ? "broad" : ""}`,
    {},
    h("h3", {}, title),
    note && h("p.muted", {}, note),
    figure && chart(figure),
    isDetail ? h("details", {}, h("summary", {}, t("Table")), table) : table,
  );
}

/** It is drawn once it is on the page, where it has a width. */
function chart(figure) {
  const style = { height: `${figure.layout.height}px` };
  const element = h(".chart", { "aria-hidden": "true", style });
  const observer = new ResizeObserver(() => {
    if (element.clientWidth === 0) return;
    observer.disconnect();
    loadPlotly().then(
      () => plot(element, figure),
      (error) => element.replaceWith(h("p.bad", {}, error.message)),
    );
  });
  observer.observe(element);
  return element;
}

function plot(element, { data, layout }) {
  const grid = { gridcolor: "#3d3859", zerolinecolor: "#aaa3c4", fixedrange: true };
  const axes = {
    xaxis: { ...layout.xaxis, ...grid },
    yaxis: { ...layout.yaxis, ...grid, ...shortNames(data, element.clientWidth) },
  };
  const legend = { orientation: "h", yanchor: "bottom", y: 1 };
  const whisker = { color: CHART_COLOURS.font.color, thickness: 1 };
  const template = { data: { bar: [{ error_x: whisker, error_y: whisker }] } };
  const options = { responsive: true, displayModeBar: false };
  const styled = { ...layout, ...CHART_COLOURS, ...axes, legend, template };
  Plotly.newPlot(element, data, styled, options);
}

/** Long names would leave no room for their bars; the table below has them whole. */
function shortNames(data, width) {
  if (data[0]?.orientation !== "h") return {};
  const half = Math.floor((width * NAMES_SHARE) / LETTER_PX[language] / 2);
  const shorten = (name) => {
    const letters = `${name}`.match(/&\w+;|./gsu) ?? [];
    const ends = [...letters.slice(0, half), "…", ...letters.slice(-half)];
    return ends.length < letters.length ? ends.join("") : name;
  };
  const names = [...new Set(data.flatMap(({ y }) => y))];
  return { tickvals: names, ticktext: names.map(shorten) };
}
