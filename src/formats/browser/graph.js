// An implication graph, and one conflict of a learning solver: the cut, the learnt clause and the backjump.
//
// A node is a literal that the solver has set, and its edges come from its causes. The graph is drawn in layers, from
// the top down. The top layer has the nodes without causes. If there is a cut, it runs between two layers, with the
// conflict's side below it.

import { counted, html, svg } from './dom.js';

// All of these are in pixels.
const NODE_HEIGHT = 22;
const LETTER_WIDTH = 7.8;
const PITCH = { down: 34, betweenLayers: 14, atCut: 20 };
/** An edge ends at most this far from the middle of its node, on the side from which it comes. */
const MOST_EDGE_SHIFT = 30;

/** How far an edge may bend to either side, in the widths of a node. The first that is clear is taken. */
const BENDS = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 2.5, -2.5, 3, -3];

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
  const hasCut = nodes.some((node) => node.role === 'uip');
  const isBelowCut = (/** @type {GraphNode} */ { role }) => hasCut && (role === 'implied' || role === 'conflict');
  /** @type {number[]} */
  const depths = [];
  /** @type {number[][]} */
  const layers = [];
  /**
   * @param {number} node
   * @param {number} least The node goes no higher than this layer.
   */
  const place = (node, least) => {
    const depth = Math.max(least, ...nodes[node].causes.map((cause) => depths[cause] + 1));
    depths[node] = depth;
    layers[depth] ??= [];
    layers[depth].push(node);
  };
  for (const node of nodes.keys()) if (!isBelowCut(nodes[node])) place(node, 0);
  const layersAboveCut = layers.length;
  for (const node of nodes.keys()) if (isBelowCut(nodes[node])) place(node, layersAboveCut);
  return { layers, lastAboveCut: hasCut ? layersAboveCut - 1 : undefined };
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
  /** @type {number | undefined} */
  let cut;
  const { layers, lastAboveCut } = graphLayers(nodes);
  let y = 2 + NODE_HEIGHT / 2;
  for (const [depth, layer] of layers.entries()) {
    // A node near its causes has fewer edges to cross.
    layer.sort((left, right) => middleOfCauses(nodes[left], centres) - middleOfCauses(nodes[right], centres));
    for (let start = 0; start < layer.length; start += perRow) {
      const row = layer.slice(start, start + perRow);
      for (const [place, node] of row.entries()) centres[node] = { x: (width * (place + 0.5)) / row.length, y };
      y += PITCH.down;
    }
    if (depth === lastAboveCut) {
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
export function drawGraph(nodes, width) {
  const nodeWidth = 8 + LETTER_WIDTH * Math.max(...nodes.map((node) => labelWithLevel(node).length));
  const perRow = Math.max(2, Math.floor(width / (nodeWidth + 6)));
  const { centres, cut, height } = layOut(nodes, width, perRow);

  const edges = [];
  const boxes = [];
  for (const [index, node] of nodes.entries()) {
    const incoming = node.causes.map((cause) => drawGraphEdge(centres[cause], centres[index], centres, nodeWidth));
    for (const edge of incoming) edge.classList.toggle('subject', node.isSubject === true);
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
    ...(cut === undefined ? [] : drawCut(cut, width)),
    ...boxes,
  );
}

/**
 * @param {number} y
 * @param {number} width
 */
function drawCut(y, width) {
  return [svg('path', { class: 'cut', d: `M26 ${y}H${width}` }), svg('text', { class: 'cut', x: 11, y: y + 4 }, 'cut')];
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
  const classes = ['node', role, node.isDecision ? 'decision' : '', node.isSubject ? 'subject' : ''];
  return svg(
    'g',
    { class: classes.join(' ').trim(), role: 'listitem', 'aria-label': `${words} at level ${level}${reason}` },
    svg('title', {}, words + reason),
    svg('rect', { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: node.isDecision ? 0 : 9 }),
    svg('text', { x, y: y + 4 }, labelWithLevel(node)),
  );
}

/**
 * An arrow from the bottom of one node to the top of another. It bends round the nodes between them if it can, since
 * an arrow that passes behind a node seems to come from it.
 * @param {NodeCentre} from
 * @param {NodeCentre} to
 * @param {NodeCentre[]} centres Those of all the nodes.
 * @param {number} nodeWidth
 */
function drawGraphEdge(from, to, centres, nodeWidth) {
  const mostShift = Math.min(MOST_EDGE_SHIFT, nodeWidth / 3);
  const shift = Math.max(-mostShift, Math.min(mostShift, (from.x - to.x) / 4));
  const start = { x: from.x, y: from.y + NODE_HEIGHT / 2 };
  const end = { x: to.x + shift, y: to.y - NODE_HEIGHT / 2 - 1 };
  const between = centres.filter(({ y }) => from.y < y && y < to.y);
  // The curve's control point is halfway down, and `bend` to the side. So its y rises evenly with its parameter.
  const xAt = (/** @type {number} */ y, /** @type {number} */ bend) => {
    const part = (y - start.y) / (end.y - start.y);
    return start.x + part * (end.x - start.x) + 2 * part * (1 - part) * bend;
  };
  const isClear = (/** @type {number} */ bend) =>
    between.every(({ x, y }) => {
      const offsets = [xAt(y - NODE_HEIGHT / 2, bend) - x, xAt(y + NODE_HEIGHT / 2, bend) - x];
      return Math.min(...offsets) > nodeWidth / 2 || Math.max(...offsets) < -nodeWidth / 2;
    });
  // The nodes are spread evenly, so the leftmost and the rightmost add up to the drawing's width.
  const xs = centres.map(({ x }) => x);
  const isInside = (/** @type {number} */ bend) => {
    const x = xAt((start.y + end.y) / 2, bend);
    return x > 0 && x < Math.min(...xs) + Math.max(...xs);
  };
  const bend = BENDS.map((widths) => widths * nodeWidth).find((bend) => isInside(bend) && isClear(bend));
  const d =
    bend === undefined
      ? pathThroughGaps(start, end, between, nodeWidth)
      : `M${start.x} ${start.y}Q${(start.x + end.x) / 2 + bend} ${(start.y + end.y) / 2} ${end.x} ${end.y}`;
  return svg('path', { class: 'edge', d, 'marker-end': 'url(#arrowhead)' });
}

/**
 * A path of straight pieces, for where no curve is clear. It passes each row beside one of that row's nodes.
 * @param {NodeCentre} start
 * @param {NodeCentre} end
 * @param {NodeCentre[]} between The nodes of the rows between the two.
 * @param {number} nodeWidth
 */
function pathThroughGaps(start, end, between, nodeWidth) {
  const clearance = { x: nodeWidth / 2 + 3, y: NODE_HEIGHT / 2 + 1 };
  const rows = [...new Set(between.map(({ y }) => y))].sort((above, below) => above - below);
  let path = `M${start.x} ${start.y}`;
  for (const y of rows) {
    const straight = start.x + ((y - start.y) / (end.y - start.y)) * (end.x - start.x);
    const gaps = between.filter((node) => node.y === y).flatMap(({ x }) => [x - clearance.x, x + clearance.x]);
    const [x] = gaps.sort((left, right) => Math.abs(left - straight) - Math.abs(right - straight));
    path += `L${x} ${y - clearance.y}V${y + clearance.y}`;
  }
  return `${path}L${end.x} ${end.y}`;
}

/**
 * @param {Element[]} edges
 * @param {boolean} isPointedAt
 */
function highlightEdges(edges, isPointedAt) {
  for (const edge of edges) edge.classList.toggle('pointed', isPointedAt);
}
