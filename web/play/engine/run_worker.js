// The worker that runs commands.
import createEngine from 'built:engine';
import { runCommand } from './instance.js';
import { answerQuestions } from './remote.js';

answerQuestions(({ module, job }, report) =>
  runCommand({ createEngine, module }, job, (done, total, text) => report({ stage: 'run', done, total, text })));
