const { side, lettering, givens, traces } = JSON.parse(document.getElementById('data').textContent);
const [scrubber, position, play, speed] = ['scrubber', 'position', 'play', 'speed'].map(id => document.getElementById(id));
const panels = [...document.querySelectorAll('.players section')];
const last = Math.max(...traces.map(frames => frames.length - 1));
const CELL = lettering.cell;
const COUNTED = { guess: 'guesses', forced: 'forced', 'dead-end': 'dead ends', undo: 'undone', learned: 'learned' };
let timer = null;

// A frame lists only the cells that change, so the grid at a step is replayed from the start.
function replay(frames, step) {
  const cells = [], counts = {};
  for (const frame of frames.slice(0, step + 1)) {
    for (const [cell, digit, candidates] of frame.changes)
      cells[cell] = { digit, candidates, isGuess: frame.kind === 'guess' && frame.subjects.includes(cell) };
    counts[frame.kind] = (counts[frame.kind] ?? 0) + 1;
  }
  return { cells, counts };
}

// Only numbers go into this markup.
function draw(cells, frame) {
  const corner = cell => [cell % side * CELL, Math.floor(cell / side) * CELL];
  const marks = [...new Set(frame.subjects)].map(corner).map(([x, y]) =>
    `<rect x="${x}" y="${y}" width="${CELL}" height="${CELL}" class="${frame.kind === 'dead-end' ? 'dead-end' : 'subject'}"/>`);
  const contents = cells.map(({ digit, candidates, isGuess }, cell) => {
    const [x, y] = corner(cell);
    const letter = (text, [right, down], size, style) =>
      `<text x="${x + right}" y="${y + down}" font-size="${size}" class="${style}">${text}</text>`;
    if (givens[cell]) return '';
    if (digit) return letter(digit, lettering.digit_at, lettering.digit_size, isGuess ? 'digit guess' : 'digit');
    return candidates.map(candidate =>
      letter(candidate, lettering.candidate_at[candidate - 1], lettering.candidate_size, 'candidate')).join('');
  });
  return marks.join('') + contents.join('');
}

function show(step) {
  step = Math.max(0, Math.min(last, step));
  scrubber.value = step;
  position.textContent = `${step} / ${last}`;
  traces.forEach((frames, index) => {
    const panel = panels[index], own = Math.min(step, frames.length - 1), frame = frames[own];
    const { cells, counts } = replay(frames, own);
    panel.querySelector('.live').innerHTML = draw(cells, frame);
    panel.querySelector('.text').textContent = frame.text;
    panel.querySelector('.clause').textContent = frame.clause ? `clause: ${frame.clause}` : '';
    const kinds = Object.keys(COUNTED).filter(kind => frames.some(frame => frame.kind === kind));
    panel.querySelector('.counters').textContent = kinds.map(kind => `${COUNTED[kind]} ${counts[kind] ?? 0}`).join(' · ');
  });
  if (step === last) setPlaying(false);
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  if (isPlaying && +scrubber.value === last) show(0);
  timer = isPlaying ? setInterval(() => show(+scrubber.value + 1), 1000 / speed.value) : null;
  play.textContent = isPlaying ? 'Pause' : 'Play';
}

function move(steps) {
  setPlaying(false);
  show(+scrubber.value + steps);
}

scrubber.max = last;
scrubber.oninput = () => move(0);
play.onclick = () => setPlaying(timer === null);
speed.onchange = () => setPlaying(timer !== null);
document.getElementById('back').onclick = () => move(-1);
document.getElementById('forward').onclick = () => move(1);
document.onkeydown = event => {
  const steps = { ArrowLeft: -1, ArrowRight: 1, PageUp: -20, PageDown: 20, Home: -last, End: last }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === speed) return;
  if (steps !== undefined) move(steps);
  else if (event.key === ' ' && event.target.tagName !== 'BUTTON') setPlaying(timer === null);
  else return;
  event.preventDefault();
};
show(0);
