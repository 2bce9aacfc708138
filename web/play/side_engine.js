// The engine of the lessons and the explorers. It is not the workbench's, so neither waits for the other's long run.
import { Engine } from './engine/client.js';

/** @type {Engine | undefined} */
let engine;

export const sideEngine = () => (engine ??= new Engine());
