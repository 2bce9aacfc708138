// What site/bundle.js supplies when the site is built.

declare module 'built:engine' {
  /** The function that Emscripten writes to start an instance. */
  const createEngine: import('./instance.js').CreateEngine;
  export default createEngine;
}

declare module 'built:parts' {
  const parts: import('./downloads.js').Parts;
  export default parts;
}

declare module 'built:deployment' {
  /** Every file that is kept for use offline, with its digest as `fetch` takes it. */
  const deployment: { name: string; files: Record<string, string> };
  export default deployment;
}
