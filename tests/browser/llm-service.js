// A stand-in for an LLM service, on loopback. It speaks both APIs, and gives the replies that a test has lined up.
import { createServer } from "node:http";

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization, content-type, anthropic-version, anthropic-dangerous-direct-browser-access",
  "access-control-expose-headers": "retry-after, x-should-retry",
};

function anthropic(text, stop = "end_turn") {
  const usage = { input_tokens: 200, cache_creation_input_tokens: 0, cache_read_input_tokens: 2000, output_tokens: 1 };
  return [
    { type: "message_start", message: { content: [], usage } },
    { type: "content_block_delta", index: 0, delta: { type: "thinking_delta", thinking: "Let me see." } },
    { type: "content_block_delta", index: 1, delta: { type: "text_delta", text } },
    { type: "message_delta", delta: { stop_reason: stop }, usage: { output_tokens: 50 } },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}

function openai(text, stop = "stop") {
  const chunks = [
    { choices: [{ delta: { role: "assistant" } }] },
    { choices: [{ delta: { content: text.slice(0, 5) } }] },
    { choices: [{ delta: { content: text.slice(5) } }] },
    { choices: [{ delta: {}, finish_reason: stop }] },
    { choices: [], usage: { prompt_tokens: 2200, completion_tokens: 50 } },
  ];
  return [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`);
}

/**
 * A reply is its text, a function from the last message to that, `{ text, stop }`, `{ status, error, headers }`,
 * or `{ text, then }` for one that goes on to "hang" or "break".
 */
export async function llmService() {
  const service = { replies: [], requests: [], hungUp: 0 };
  const server = createServer(async (request, response) => {
    if (request.method === "OPTIONS") return response.writeHead(204, CORS).end();
    const sent = Buffer.concat(await request.toArray()).toString();
    const body = sent && JSON.parse(sent);
    service.requests.push({ url: request.url, headers: request.headers, body, at: performance.now() });
    const json = (status, value, headers) => response.writeHead(status, { ...CORS, ...headers }).end(JSON.stringify(value));
    if (request.url === "/v1/models") return json(200, { data: [{ id: "big", display_name: "Big" }], has_more: true, last_id: "big" });
    if (!body) return json(200, { data: [{ id: "small" }], has_more: false });

    let reply = service.replies.shift() ?? { status: 400, error: { message: "No reply was lined up." } };
    if (typeof reply === "function") reply = reply(body.messages.at(-1).content);
    if (reply.status) return json(reply.status, { error: reply.error ?? {} }, reply.headers);
    const events = (request.url.endsWith("/messages") ? anthropic : openai)(reply.text ?? reply, reply.stop);
    response.writeHead(200, { ...CORS, "content-type": "text/event-stream" });
    if (!reply.then) return response.end(events.join(""));
    response.on("close", () => service.hungUp++);
    response.write(events.slice(0, 3).join(""), () => reply.then === "break" && response.destroy());
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const host = `127.0.0.1:${server.address().port}`;
  return Object.assign(service, { host, address: `http://${host}/v1`, close: () => server.close().closeAllConnections() });
}
