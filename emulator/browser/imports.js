// The functions that host.hpp declares. Emscripten copies them into the engine's own script.
/* global addToLibrary, HEAPU8, Module, UTF8ToString */
addToLibrary({
  host_run_clang__sig: 'ippp',
  host_run_clang__deps: ['$UTF8ToString'],
  host_run_clang: (words, bytes, logPath) => {
    const text = new TextDecoder().decode(HEAPU8.subarray(words, words + bytes));
    return Module['runClang'](text.split('\0'), UTF8ToString(logPath));
  },

  host_show_progress__sig: 'vddp',
  host_show_progress__deps: ['$UTF8ToString'],
  host_show_progress: (done, total, text) => Module['showProgress'](done, total, UTF8ToString(text)),
});
