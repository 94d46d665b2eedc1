// One conflict of a learning solver: its implication graph, the cut, the learnt clause and the backjump.

import { counted, html, svg } from './dom.js';

const NODE_HEIGHT = 22;
const LETTER_WIDTH = 7.8;
const PITCH = { down: 30, betweenLayers: 14, atCut: 20 };

/**
 * @param {ImplicationGraph} graph
 * @param {number} width The room for it, in pixels.
 */
export function conflictInFull(graph, width) {
  const { guesses, kept, learned, asserted, nodes } = graph;
  const guess = (/** @type {string} */ label, /** @type {number} */ index) =>
    html(index < kept ? 'span' : 'del', {}, `${label} @${index + 1}`);
  const uip = nodes.find((node) => node.role === 'uip')?.words;
  const hasAuxiliary = [...guesses, ...nodes.map((node) => node.label)].some((label) => /x\d/.test(label));
  const onAuxiliaries = hasAuxiliary ? ' An x is a variable for no cell; point at a node to read it.' : '';
  return [
    html('p', {}, html('b', {}, 'Learnt: '), `${learned}. What is above the cut cannot all hold.`),
    html(
      'p',
      {},
      html('b', {}, 'Backjump: '),
      `it undoes ${counted(guesses.length - kept, 'guess', 'guesses')}, back to level ${kept}, `,
      `where that clause forces “${asserted}”.`,
    ),
    drawGraph(nodes, width),
    html(
      'p',
      { class: 'note' },
      `@n was set under the nth guess. The first UIP, in bold, is “${uip}”.${onAuxiliaries}`,
    ),
    html('p', { class: 'guesses note' }, ...guesses.map(guess)),
  ];
}

/**
 * Each node goes in the layer below its lowest cause, and a layer wraps onto further rows.
 * @param {GraphNode[]} nodes
 * @param {number} width
 * @param {number} perRow
 */
function layOut(nodes, width, perRow) {
  /** @type {number[]} */
  const depths = [];
  /** @type {number[][]} */
  const layers = [];
  nodes.forEach(({ causes }, node) => {
    depths[node] = 1 + Math.max(-1, ...causes.map((cause) => depths[cause]));
    layers[depths[node]] = [...(layers[depths[node]] ?? []), node];
  });
  /** @type {{ x: number, y: number }[]} */
  const centres = [];
  let [y, cut] = [2 + NODE_HEIGHT / 2, 0];
  layers.forEach((layer, depth) => {
    // A node near its causes has fewer edges to cross.
    const pull = (/** @type {number} */ node) =>
      nodes[node].causes.reduce((sum, cause, _, all) => sum + centres[cause].x / all.length, 0);
    layer.sort((a, b) => pull(a) - pull(b));
    for (let start = 0; start < layer.length; start += perRow, y += PITCH.down)
      layer.slice(start, start + perRow).forEach((node, place, row) => {
        centres[node] = { x: (width * (place + 0.5)) / row.length, y };
      });
    if (depth === 0) [cut, y] = [y, y + PITCH.atCut];
    y += PITCH.betweenLayers;
  });
  return { centres, cut, height: y - PITCH.down };
}

/**
 * @param {GraphNode[]} nodes
 * @param {number} width
 */
function drawGraph(nodes, width) {
  const labels = nodes.map(({ label, level, role }) => (role === 'conflict' ? label : `${label} @${level}`));
  const box = { width: 8 + LETTER_WIDTH * Math.max(...labels.map((label) => label.length)), height: NODE_HEIGHT };
  const { centres, cut, height } = layOut(nodes, width, Math.max(2, Math.floor(width / (box.width + 6))));
  const edges = nodes.map(({ causes }, node) =>
    causes.map((cause) => {
      const [from, to] = [centres[cause], centres[node]];
      const [start, end] = [from.y + NODE_HEIGHT / 2, to.y - NODE_HEIGHT / 2];
      const x = to.x + Math.max(-30, Math.min(30, (from.x - to.x) / 4));
      return svg('path', { class: 'edge', d: `M${from.x} ${start}L${x} ${end - 1}`, 'marker-end': 'url(#arrowhead)' });
    }),
  );
  const boxes = nodes.map(({ words, level, role, causes }, node) => {
    const { x, y } = centres[node];
    const why = causes.length > 0 ? `, from ${causes.map((cause) => nodes[cause].words).join(' and ')}` : '';
    const drawn = svg(
      'g',
      { class: `node ${role}`, role: 'listitem', 'aria-label': `${words} at level ${level}${why}` },
      svg('title', {}, words + why),
      svg('rect', { x: x - box.width / 2, y: y - box.height / 2, ...box, rx: 5 }),
      svg('text', { x, y: y + 4 }, labels[node]),
    );
    drawn.onpointerenter = drawn.onpointerleave = ({ type }) => {
      for (const edge of edges[node]) edge.classList.toggle('pointed', type === 'pointerenter');
    };
    return drawn;
  });
  const head = { id: 'arrowhead', refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: 'auto' };
  return svg(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, role: 'list', 'aria-label': 'The implication graph' },
    svg('marker', head, svg('path', { d: 'M0 0L6 3L0 6Z' })),
    ...edges.flat(),
    svg('path', { class: 'cut', d: `M26 ${cut}H${width}` }),
    svg('text', { class: 'cut', x: 11, y: cut + 4 }, 'cut'),
    ...boxes,
  );
}
