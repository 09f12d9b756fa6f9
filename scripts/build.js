// npm run build [-- --dev]
import { build } from "./tools.js";

build();
