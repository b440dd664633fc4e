import type { Statistic } from '../../statistic';
import { formatNumber, formatStatistic, UNKNOWN_TEXT } from '../format';
import { element, linkedToResponses, type MarkupElement } from '../markup';
import type { IntervalChart } from '../report';
import { axisOf, type ChartAxis } from './axis';
import { BASELINE_DROP, CHART_WIDTH, shortLabel, svgChart, svgDot, svgLine, svgText, tickLabel } from './svg';

// In pixels. Labels stand to the left of the plot, and values to its right.
const PLOT_LEFT = 170;
const PLOT_RIGHT = CHART_WIDTH - 60;
const LABEL_END = PLOT_LEFT - 10;
const VALUE_END = CHART_WIDTH - 4;
const FIRST_ROW_Y = 15;
const ROW_HEIGHT = 24;
const DOT_RADIUS = 4;

export function intervalChartMarkup({ title, items, reference }: IntervalChart): MarkupElement {
  const bottom = items.length * ROW_HEIGHT + 6;
  const values = items.flatMap(({ figure }) =>
    figure.value === null ? [] : [figure.value, ...(figure.interval ?? [])],
  );
  const axis = axisOf([reference, ...values], PLOT_LEFT, PLOT_RIGHT);
  const verticalLine = (className: string, value: number): MarkupElement =>
    svgLine(className, { x: axis.at(value), y: 0 }, { x: axis.at(value), y: bottom });

  const grid = axis.ticks.flatMap((tick) => [
    verticalLine('grid', tick),
    svgText('faint middle', { x: axis.at(tick), y: bottom + 15 }, tickLabel(tick)),
  ]);
  const rows = items.map((item, index) => rowMarkup(item, axis, index * ROW_HEIGHT + FIRST_ROW_Y));
  const size = { width: CHART_WIDTH, height: bottom + 22 };
  return svgChart(title, size, grid, verticalLine('reference', reference), rows);
}

function rowMarkup(
  { label, figure, behind }: IntervalChart['items'][number],
  axis: ChartAxis,
  y: number,
): MarkupElement {
  const tooltip = element('title', {}, `${label}: ${formatStatistic(figure)}`);
  const hitArea = element('rect', {
    class: 'hit',
    x: 0,
    y: y - ROW_HEIGHT / 2,
    width: CHART_WIDTH,
    height: ROW_HEIGHT,
  });
  const name = svgText('end', { x: LABEL_END, y: y + BASELINE_DROP }, shortLabel(label));
  return linkedToResponses(element('g', {}, tooltip, hitArea, name, marksOf(figure, axis, y)), behind);
}

function marksOf(figure: Statistic, axis: ChartAxis, y: number): MarkupElement[] {
  const baseline = y + BASELINE_DROP;
  if (figure.value === null) return [svgText('faint', { x: PLOT_LEFT + 4, y: baseline }, UNKNOWN_TEXT)];
  const [low, high] = figure.interval ?? [figure.value, figure.value];
  return [
    svgLine('whisker', { x: axis.at(low), y }, { x: axis.at(high), y }),
    svgDot({ x: axis.at(figure.value), y }, DOT_RADIUS),
    svgText('end', { x: VALUE_END, y: baseline }, formatNumber(figure.value)),
  ];
}
