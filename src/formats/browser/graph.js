// One conflict of a learning solver: its implication graph, the cut, the learnt clause and the backjump.
//
// A node is a literal that the solver has set, and its edges come from its causes. The graph is drawn in layers, from
// the top down. The top layer has the nodes without causes, and the cut runs just below it.

import { counted, html, svg } from './dom.js';

// All of these are in pixels.
const NODE_HEIGHT = 22;
const LETTER_WIDTH = 7.8;
const PITCH = { down: 30, betweenLayers: 14, atCut: 20 };
/** An edge ends at most this far from the middle of its node, on the side from which it comes. */
const MOST_EDGE_SHIFT = 30;

/** @typedef {{ x: number, y: number }} NodeCentre */

/**
 * The elements that explain a conflict, in words and as a drawing.
 * @param {ImplicationGraph} graph
 * @param {number} width The room for the drawing, in pixels.
 */
export function conflictInFull(graph, width) {
  const { guesses, kept, learned, asserted, nodes } = graph;
  const learnt = `${learned}. What is above the cut cannot all hold.`;
  const undone = counted(guesses.length - kept, 'guess', 'guesses');
  const backjump = `it undoes ${undone}, back to level ${kept}, where that clause forces “${asserted}”.`;
  // The guesses that the backjump undoes are struck out.
  const guessList = guesses.map((label, index) => html(index < kept ? 'span' : 'del', {}, `${label} @${index + 1}`));
  return [
    html('p', {}, html('b', {}, 'Learnt: '), learnt),
    html('p', {}, html('b', {}, 'Backjump: '), backjump),
    drawGraph(nodes, width),
    html('p', { class: 'note' }, graphCaption(graph)),
    html('p', { class: 'guesses note' }, ...guessList),
  ];
}

/** @param {ImplicationGraph} graph */
function graphCaption({ guesses, nodes }) {
  const uip = nodes.find((node) => node.role === 'uip')?.words;
  const caption = `@n was set under the nth guess. The first UIP, in bold, is “${uip}”.`;
  const labels = [...guesses, ...nodes.map((node) => node.label)];
  const hasAuxiliary = labels.some((label) => /x\d/.test(label));
  return hasAuxiliary ? `${caption} An x is a variable for no cell; point at a node to read it.` : caption;
}

/**
 * Puts each node in the layer below its lowest cause. The list has every node after its causes.
 * @param {GraphNode[]} nodes
 */
function graphLayers(nodes) {
  /** @type {number[]} */
  const depths = [];
  /** @type {number[][]} */
  const layers = [];
  for (const [node, { causes }] of nodes.entries()) {
    const depth = 1 + Math.max(-1, ...causes.map((cause) => depths[cause]));
    depths.push(depth);
    layers[depth] ??= [];
    layers[depth].push(node);
  }
  return layers;
}

/**
 * The average x of a node's causes, which have been placed already.
 * @param {GraphNode} node
 * @param {NodeCentre[]} centres
 */
function middleOfCauses({ causes }, centres) {
  let middle = 0;
  for (const cause of causes) middle += centres[cause].x / causes.length;
  return middle;
}

/**
 * Places the nodes and the cut. A layer with more than `perRow` nodes wraps onto further rows.
 * @param {GraphNode[]} nodes
 * @param {number} width
 * @param {number} perRow
 */
function layOut(nodes, width, perRow) {
  /** @type {NodeCentre[]} */
  const centres = [];
  let cut = 0;
  let y = 2 + NODE_HEIGHT / 2;
  for (const [depth, layer] of graphLayers(nodes).entries()) {
    // A node near its causes has fewer edges to cross.
    layer.sort((left, right) => middleOfCauses(nodes[left], centres) - middleOfCauses(nodes[right], centres));
    for (let start = 0; start < layer.length; start += perRow) {
      const row = layer.slice(start, start + perRow);
      for (const [place, node] of row.entries()) centres[node] = { x: (width * (place + 0.5)) / row.length, y };
      y += PITCH.down;
    }
    if (depth === 0) {
      cut = y;
      y += PITCH.atCut;
    }
    y += PITCH.betweenLayers;
  }
  return { centres, cut, height: y - PITCH.down };
}

/**
 * @param {GraphNode[]} nodes
 * @param {number} width
 */
function drawGraph(nodes, width) {
  const nodeWidth = 8 + LETTER_WIDTH * Math.max(...nodes.map((node) => labelWithLevel(node).length));
  const perRow = Math.max(2, Math.floor(width / (nodeWidth + 6)));
  const { centres, cut, height } = layOut(nodes, width, perRow);

  const edges = [];
  const boxes = [];
  for (const [index, node] of nodes.entries()) {
    const incoming = node.causes.map((cause) => drawGraphEdge(centres[cause], centres[index]));
    const box = drawGraphNode(node, nodes, centres[index], nodeWidth);
    box.onpointerenter = () => highlightEdges(incoming, true);
    box.onpointerleave = () => highlightEdges(incoming, false);
    edges.push(...incoming);
    boxes.push(box);
  }
  const arrowhead = { id: 'arrowhead', refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: 'auto' };
  return svg(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, role: 'list', 'aria-label': 'The implication graph' },
    svg('marker', arrowhead, svg('path', { d: 'M0 0L6 3L0 6Z' })),
    ...edges,
    svg('path', { class: 'cut', d: `M26 ${cut}H${width}` }),
    svg('text', { class: 'cut', x: 11, y: cut + 4 }, 'cut'),
    ...boxes,
  );
}

/** @param {GraphNode} node */
function labelWithLevel({ label, level, role }) {
  return role === 'conflict' ? label : `${label} @${level}`;
}

/**
 * @param {GraphNode} node
 * @param {GraphNode[]} nodes All the nodes, among which are its causes.
 * @param {NodeCentre} centre
 * @param {number} width
 */
function drawGraphNode(node, nodes, { x, y }, width) {
  const { words, level, role, causes } = node;
  const reason = causes.length > 0 ? `, from ${causes.map((cause) => nodes[cause].words).join(' and ')}` : '';
  return svg(
    'g',
    { class: `node ${role}`, role: 'listitem', 'aria-label': `${words} at level ${level}${reason}` },
    svg('title', {}, words + reason),
    svg('rect', { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 5 }),
    svg('text', { x, y: y + 4 }, labelWithLevel(node)),
  );
}

/**
 * An arrow from the bottom of one node to the top of another.
 * @param {NodeCentre} from
 * @param {NodeCentre} to
 */
function drawGraphEdge(from, to) {
  const shift = Math.max(-MOST_EDGE_SHIFT, Math.min(MOST_EDGE_SHIFT, (from.x - to.x) / 4));
  const start = `${from.x} ${from.y + NODE_HEIGHT / 2}`;
  const end = `${to.x + shift} ${to.y - NODE_HEIGHT / 2 - 1}`;
  return svg('path', { class: 'edge', d: `M${start}L${end}`, 'marker-end': 'url(#arrowhead)' });
}

/**
 * @param {Element[]} edges
 * @param {boolean} isPointedAt
 */
function highlightEdges(edges, isPointedAt) {
  for (const edge of edges) edge.classList.toggle('pointed', isPointedAt);
}
