// npm run bench
import { build, run } from "./tools.js";

build();
run("node", "benches/generate.js");
