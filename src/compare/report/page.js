// This script makes report.html respond to the reader.
// Without it, the page shows every plot, and a point has only its tooltip.

/** The text of the puzzles that have points, by row. @type {Record<string, string>} */
const puzzles = JSON.parse(document.getElementById('data')?.textContent ?? '{}');

/** Shows the one scatter that the two menus name. */
function showChosenPair() {
  const menus = [...document.querySelectorAll('select')];
  const chosen = menus.map((menu) => menu.value).join(' ');
  for (const plot of document.querySelectorAll('[data-pair]')) {
    plot.toggleAttribute('hidden', plot.getAttribute('data-pair') !== chosen);
  }
}

/**
 * Names the point under the pointer or the focus, and offers the puzzle of the one that is chosen.
 * @param {Element} plot
 */
function explainPoints(plot) {
  const points = [...plot.querySelectorAll('path')].filter((path) => path.matches('.points path'));
  const box = document.querySelector('template')?.content.firstElementChild?.cloneNode(true);
  if (points.length === 0 || !(box instanceof HTMLElement)) return;

  // The readout shows this text while the pointer is on no point.
  let restingText = 'Point at a mark to name it. Click it, or use Tab and the arrow keys, to choose it.';
  const readout = document.createElement('p');
  readout.className = 'readout';
  readout.ariaLive = 'polite';
  readout.textContent = restingText;
  box.hidden = true;
  plot.after(readout, box);

  // Only one point is a stop for Tab, as there may be thousands.
  let chosen = points[0];
  chosen.tabIndex = 0;
  for (const [position, point] of points.entries()) {
    const label = point.textContent ?? '';
    point.addEventListener('pointerover', () => readout.replaceChildren(label));
    point.addEventListener('pointerout', () => readout.replaceChildren(restingText));
    point.addEventListener('focus', () => {
      chosen.tabIndex = -1;
      chosen = point;
      chosen.tabIndex = 0;
      restingText = label;
      readout.replaceChildren(label);
      offerPuzzle(box, puzzles[point.dataset.row ?? '']);
    });
    point.addEventListener('keydown', (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      // A position of -1 is the last point, so the keys wrap round at both ends.
      points.at((position + step) % points.length)?.focus();
    });
  }
}

/**
 * Fills the box with a puzzle's text to copy, or hides it if the page does not hold that puzzle.
 * @param {HTMLElement} box
 * @param {string | undefined} text
 */
function offerPuzzle(box, text) {
  box.hidden = text === undefined;
  box.querySelector('textarea')?.replaceChildren(text ?? '');
  box.querySelector('button')?.replaceChildren('Copy');
}

/**
 * Pointing at a line of the legend dims the other series.
 * @param {Element} plot
 */
function pickOutSeries(plot) {
  const everySeries = [...plot.querySelectorAll('g[data-series]')];
  const keys = plot.querySelectorAll('.legend li');
  for (const [position, series] of everySeries.entries()) {
    keys[position].addEventListener('pointerenter', () => {
      for (const other of everySeries) other.classList.toggle('dimmed', other !== series);
    });
    keys[position].addEventListener('pointerleave', () => {
      for (const other of everySeries) other.classList.remove('dimmed');
    });
  }
}

/**
 * Makes the box's button copy its text.
 * @param {Element} box
 */
function copyOnClick(box) {
  const text = box.querySelector('textarea');
  const button = box.querySelector('button');
  button?.addEventListener('click', async () => {
    text?.select();
    try {
      await navigator.clipboard.writeText(text?.value ?? '');
      button.replaceChildren('Copied');
    } catch {
      // A page that is not served securely has no clipboard.
      button.replaceChildren('Press Ctrl+C');
    }
  });
}

for (const menu of document.querySelectorAll('select')) menu.addEventListener('change', showChosenPair);
showChosenPair();
for (const plot of document.querySelectorAll('.plot')) {
  explainPoints(plot);
  pickOutSeries(plot);
}
for (const box of document.querySelectorAll('.copy')) copyOnClick(box);
