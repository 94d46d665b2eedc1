// A lesson, and its exercise.

import { part } from '../../../formats/browser/dom.js';
import { TextSource } from './files.js';
import { onSubmit } from './forms.js';
import { ask } from './library.js';
import { onChange, settings, state } from './store.js';
import { Task } from './task.js';

const ASKED = {
  word: 'What you would type after --answer',
  puzzle: 'A puzzle, in any format',
  formula: 'Your clauses, as DIMACS',
};

const [lessonPage, exerciseForm] = [part('#lesson', HTMLElement), part('#exercise', HTMLFormElement)];
const [markOutput, useBoard] = [part('output', HTMLElement, exerciseForm), part('#use-board', HTMLElement)];
const [fetching, marking] = [new Task('#lesson-status', lessonPage), new Task('#mark-status', markOutput)];
const answerText = new TextSource(exerciseForm);
/** What has been typed for each lesson. @type {Map<string, string>} */
const drafts = new Map();
let shownLesson = '';

onChange(() => {
  const { lesson, view } = settings;
  if (view !== 'learn') return;
  fetching.keep('lesson', { lesson }, ({ html: markup, answer }) => {
    drafts.set(shownLesson, answerText.area.value);
    shownLesson = lesson;
    // The lessons are the library's own text.
    lessonPage.innerHTML = markup;
    lessonPage.closest('section')?.scrollTo(0, 0);
    if (lessonPage.getBoundingClientRect().top < 0) lessonPage.scrollIntoView();
    part('#asked', HTMLElement).textContent = ASKED[answer];
    [useBoard.hidden, answerText.picker.hidden] = [answer !== 'puzzle', answer === 'word'];
    answerText.type(drafts.get(lesson) ?? '');
    marking.reset();
    markOutput.replaceChildren();
  });
});

useBoard.onclick = () => {
  answerText.type(state.sheet?.puzzle ?? '');
  exerciseForm.requestSubmit();
};

onSubmit(exerciseForm, async () => {
  const lesson = shownLesson;
  const mark = await marking.run(async (signal) => ask('mark', { lesson, answer: await answerText.read() }, signal));
  if (!mark) return;
  markOutput.textContent = mark.text;
  markOutput.className = mark.is_right ? '' : 'error';
  markOutput.scrollIntoView({ block: 'nearest' });
});
