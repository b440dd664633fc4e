/** A heat map has this many shades besides none. Each mixes in a little more of the accent colour. */
export const SHADE_COUNT = 5;
const ACCENT_PERCENT_PER_SHADE = 8;
const SHADE_RULES = Array.from({ length: SHADE_COUNT }, (_, index) => {
  const shade = index + 1;
  const colour = `color-mix(in srgb, var(--accent) ${ACCENT_PERCENT_PER_SHADE * shade}%, var(--page))`;
  return `.report .shade${shade} { background: ${colour}; }`;
});

/** The first series of a chart has the accent colour, and the next ones have these. */
const LATER_SERIES_COLOURS = ['warning', 'good', 'danger', 'ink', 'faint'];
export const SERIES_COLOUR_COUNT = 1 + LATER_SERIES_COLOURS.length;
const SERIES_RULES = LATER_SERIES_COLOURS.map(
  (token, index) => `.report .series${index + 1} { --mark: var(--${token}); }`,
);

/** The design tokens, and the look of reports. The window and exported pages share them. */
export const REPORT_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#ffffff, #17191d);
  --panel: light-dark(#f4f5f7, #202329);
  --line: light-dark(#d9dce1, #363b44);
  --ink: light-dark(#1b1f26, #e6e8ec);
  --faint: light-dark(#565e6b, #a3aab6);
  --accent: light-dark(#1d5fbf, #7fb0ff);
  --on-accent: light-dark(#ffffff, #0d1b30);
  --warning: light-dark(#8a5300, #f0b55a);
  --danger: light-dark(#b3261e, #ff9088);
  --good: light-dark(#1b6e3a, #74cf94);
  font: 14px/1.45 system-ui, 'Noto Sans', sans-serif;
  font-variant-numeric: tabular-nums;
  color: var(--ink);
  background: var(--page);
}
.printed { max-width: 1120px; margin: 0 auto; padding: 24px; }
.printed article + article { break-before: page; }
.report h2 { font-size: 16px; margin: 28px 0 12px; padding-bottom: 4px; border-bottom: 1px solid var(--line); break-after: avoid; }
.report .scope { color: var(--faint); margin: 0 0 12px; }
.report details { border-bottom: 1px solid var(--line); }
.report :not(details) + details { margin-top: 28px; border-top: 1px solid var(--line); }
.report details + section h2 { border-bottom: 0; }
.report summary { padding: 9px 0; cursor: pointer; break-after: avoid; }
.report summary h2 { display: inline; margin: 0 0 0 4px; padding: 0; border: 0; font-size: 15px; }
.report details .blocks { padding: 6px 0 24px; }
.report .findings { font-size: 15px; padding: 4px 16px; border-left: 3px solid var(--accent); background: var(--panel); }
.report .findings p { margin: 8px 0; }
.report .blocks { display: flex; flex-wrap: wrap; gap: 20px 28px; align-items: flex-start; }
.report figure { margin: 0; max-width: 100%; break-inside: avoid; }
.report .wide { flex-basis: 100%; }
.report figcaption { font-weight: 600; margin-bottom: 6px; }
.report .scroll { overflow-x: auto; }
.report .note { color: var(--faint); font-size: 13px; margin: 6px 0 0; }
.report figure .note { contain: inline-size; }
.report table { border-collapse: collapse; }
.report th, .report td { padding: 4px 10px; text-align: right; vertical-align: top; border-bottom: 1px solid var(--line); }
.report th { color: var(--faint); font-size: 12px; font-weight: 600; vertical-align: bottom; }
.report .words { text-align: left; }
.report small { display: block; color: var(--faint); font-size: 11px; max-width: 26ch; margin-left: auto; }
.report [data-hint] { text-decoration: underline dotted; cursor: help; }
.report figure:has([data-hint]) { position: relative; }
.report [data-hint]:is(:hover, :focus)::after {
  content: attr(data-hint); position: absolute; top: -4px; right: 0; max-width: 70%; padding: 3px 8px; border-radius: 4px;
  background: var(--ink); color: var(--page); font-weight: 400; text-align: left;
}
.report .heat td, .report .heat th { box-sizing: content-box; text-align: center; vertical-align: middle; min-width: 28px; height: 24px; padding: 0 3px; border: 1px solid var(--page); }
.report .heat .corner { white-space: pre; text-align: right; }
.report .heat [scope='row'] { text-align: right; padding-right: 8px; }
.report td.words:first-child { min-width: 12ch; }
.report .heat .margin, .report .heat .shade0 { color: var(--faint); }
.report .diagonal { font-weight: 700; outline: 1px solid var(--faint); outline-offset: -2px; }
${SHADE_RULES.join('\n')}
.report svg { display: block; max-width: 100%; font-size: 12px; fill: var(--ink); --mark: var(--accent); }
.report .faint { fill: var(--faint); font-size: 11px; }
.report .strong { font-weight: 600; }
.report .end { text-anchor: end; }
.report .middle { text-anchor: middle; }
.report .grid { stroke: var(--line); }
.report .reference { stroke: var(--faint); stroke-dasharray: 4 3; }
.report .whisker { stroke: var(--mark); stroke-width: 1.5; }
.report .trace { stroke: var(--mark); stroke-width: 2; fill: none; }
.report .dot, .report .bar { fill: var(--mark); }
.report .hit { fill: transparent; }
.report .node { fill: var(--page); stroke: var(--faint); }
.report .leaf { fill: var(--panel); stroke: var(--accent); }
${SERIES_RULES.join('\n')}
@media print {
  :root { color-scheme: light; font-size: 11px; print-color-adjust: exact; }
  .report .scroll { overflow: visible; }
  .report th, .report td { padding: 3px 5px; }
  .report tr { break-inside: avoid; }
  .report summary { list-style: none; }
  .report details::details-content { content-visibility: visible; }
}
`;
