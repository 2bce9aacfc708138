// The worker that compiles CUDA and OpenCL C.
import createEngine from 'built:engine';
import { unzipSync } from 'fflate';
import { Clang } from './clang.js';
import { answerQuestions } from './remote.js';

/** @type {Clang | undefined} */
let compiler;

/** @param {Blob} archive */
const filesIn = async (archive) => unzipSync(new Uint8Array(await archive.arrayBuffer()));

answerQuestions(async ({ module, clang, headers, need, files }) => {
  compiler ??= new Clang(
    { createEngine, module },
    clang,
    Object.assign({}, ...(await Promise.all(headers.map(filesIn)))),
  );
  return compiler.compile(need, files);
});
