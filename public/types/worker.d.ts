// What wasm-bindgen makes of src/bin/worker.rs.
export default function start(): Promise<{ memory: WebAssembly.Memory }>;
export function serve(task: string, request: string, report: (stage: string, done: number, total: number) => void, draft: (json: string) => void, piece: (json: Uint8Array) => void): string;
