// What makes report.html respond. Without it, the page shows every plot, and a point has only its tooltip.

/** The text of the puzzles that have points, by row. @type {Record<string, string>} */
const puzzles = JSON.parse(document.getElementById('data')?.textContent ?? '{}');

/** Shows the one scatter that the two menus name. */
function showChosenPair() {
  const chosen = [...document.querySelectorAll('select')].map((menu) => menu.value).join(' ');
  for (const plot of document.querySelectorAll('[data-pair]'))
    plot.toggleAttribute('hidden', plot.getAttribute('data-pair') !== chosen);
}

/**
 * Names the point under the pointer or the focus, and offers the puzzle of the one that is chosen.
 * @param {Element} plot
 */
function explainPoints(plot) {
  const points = [...plot.querySelectorAll('path')].filter((path) => path.matches('.points path'));
  const box = document.querySelector('template')?.content.firstElementChild?.cloneNode(true);
  if (points.length === 0 || !(box instanceof HTMLElement)) return;
  const readout = Object.assign(document.createElement('p'), { className: 'readout', ariaLive: 'polite' });
  let chosen = points[0];
  let resting = 'Point at a mark to name it. Click it, or use Tab and the arrow keys, to choose it.';
  readout.textContent = resting;
  box.hidden = true;
  plot.after(readout, box);
  // Only one point is a stop for Tab, as there may be thousands.
  chosen.tabIndex = 0;
  for (const [position, point] of points.entries()) {
    const label = point.textContent ?? '';
    point.addEventListener('pointerover', () => readout.replaceChildren(label));
    point.addEventListener('pointerout', () => readout.replaceChildren(resting));
    point.addEventListener('focus', () => {
      chosen.tabIndex = -1;
      [chosen, resting] = [point, label];
      chosen.tabIndex = 0;
      readout.replaceChildren(label);
      offer(box, puzzles[point.dataset.row ?? '']);
    });
    point.addEventListener('keydown', (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      points.at((position + step) % points.length)?.focus();
    });
  }
}

/**
 * @param {HTMLElement} box
 * @param {string | undefined} text
 */
function offer(box, text) {
  box.hidden = text === undefined;
  box.querySelector('textarea')?.replaceChildren(text ?? '');
  box.querySelector('button')?.replaceChildren('Copy');
}

/**
 * Pointing at a line of the legend dims the other series.
 * @param {Element} plot
 */
function pickOutSeries(plot) {
  const series = [...plot.querySelectorAll('g[data-series]')];
  for (const [position, key] of [...plot.querySelectorAll('.legend li')].slice(0, series.length).entries()) {
    /** @param {boolean} isPicked */
    const pick = (isPicked) => {
      for (const other of series) other.classList.toggle('dimmed', isPicked && other !== series[position]);
    };
    key.addEventListener('pointerenter', () => pick(true));
    key.addEventListener('pointerleave', () => pick(false));
  }
}

/** @param {Element} box */
function copyOnClick(box) {
  const [text, button] = [box.querySelector('textarea'), box.querySelector('button')];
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
