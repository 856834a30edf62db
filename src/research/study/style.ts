export const reportStyle = `
:root { --site: #1b66c9; --paper: #e08a2b; --muted: #57606a; --line: #e6e9ed }
body { max-width: 62rem; margin: 0 auto; padding: 1rem; font: 15px/1.45 system-ui, sans-serif; color: #1c2126; background: white; overflow-wrap: break-word }
h1 { margin-bottom: 0.25rem; font-size: clamp(1.25rem, 5vw, 1.6rem) }
h2 { margin-top: 2.25rem; font-size: clamp(1.1rem, 4.5vw, 1.4rem); border-bottom: 1px solid #d0d5db }
h3 { margin: 1.25rem 0 0.25rem; font-size: 1rem }
small { font-size: 13px }
small, footer { color: var(--muted) }
footer { margin-top: 2rem }

.scrolls { overflow-x: auto }
table { margin: 0.75rem 0; border-collapse: collapse }
th, td { padding: 0.2rem 0.6rem; text-align: left; vertical-align: top; border-bottom: 1px solid var(--line) }
.figures :is(th, td):not(:first-child) { text-align: right; font-variant-numeric: tabular-nums }
.figures td:first-child { min-width: 3.5em; overflow-wrap: anywhere }
.columns { display: flex; flex-wrap: wrap; gap: 0 2rem; font-size: 0.9rem }
.pattern { display: grid; grid-template-columns: 19rem minmax(0, 1fr); gap: 0.25rem 1rem; padding: 0.5rem 0; border-top: 1px solid var(--line) }
.pattern :is(h3, p) { margin: 0; font-size: inherit }
.ngrams { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 0.5rem }
.ngrams h4 { margin: 0; font-weight: normal; color: var(--muted) }
ul, ol { margin: 0; padding-left: 1.2em }
ol { padding-left: 2em }
del { color: #a1200f; background: #fdeae7 }
ins { color: #16632b; background: #e3f6e7; text-decoration: none }
del + ins { margin-left: 0.15em }

figure { max-width: 48rem; margin: 1.25rem 0 }
figcaption { margin-bottom: 0.25rem; font-weight: 600 }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin: 0 0 0.5rem; font-size: 14px }
span.site::before, span.paper::before { content: "■ "; color: var(--site) }
span.paper::before { color: var(--paper) }
.chart-row { display: grid; grid-template-columns: 12rem minmax(0, 1fr); gap: 0 0.6rem; align-items: center; margin: 0.4rem 4rem 0.4rem 0; font-size: 14px }
.chart-row > span { text-align: right }
.short-names .chart-row { margin-block: 0 }
svg { overflow: visible; font-size: 13px; fill: currentColor }
rect.site { fill: var(--site) }
rect.paper { fill: var(--paper) }
.track { fill: #f3f5f7 }
.box { fill: #9cc0ee }
line { stroke: currentColor }
.grid { stroke: var(--line) }
.median { stroke-width: 2 }
.centred { text-anchor: middle }

@media (max-width: 42rem) {
  table { font-size: 13px }
  th, td { padding-inline: 0.25rem }
  .pattern, .chart-row { grid-template-columns: minmax(0, 1fr) }
  .short-names .chart-row { grid-template-columns: 5rem minmax(0, 1fr) }
  .chart-row > span { text-align: left }
  .ngrams { grid-template-columns: repeat(2, minmax(0, 1fr)); font-size: 14px }
}`;
