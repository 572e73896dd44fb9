/** Starts Python while the rest of the page's script is still on its way. */
import { workerEngines } from "./engine/worker-transport.js";

workerEngines.shared.boot();
