// Loads the engine: the build with fused multiply-adds, if this browser has relaxed SIMD, or else the plain one.

import init from "./engine/pugeye.js";
import { BUILD } from "./build.js";

export const load = () => init({ module_or_path: new URL(`engine/${BUILD}.wasm`, import.meta.url) });
