// What wasm-bindgen makes of src/bin/app.
export default function start(): Promise<unknown>;
