#!/usr/bin/env node
// Stand-ins on loopback for the HTTP services of Pi's built-in providers.
//
//   provider-services.mjs AGENT_DIR
//
// AGENT_DIR is the scripted model's. Its provider is taken out, so that Pi has no model until a sign-in.
// Prints the NODE_OPTIONS that turn every far-away `fetch` of a Node to this server, then serves:
//   Groq       the scripted model, for any key
//   Anthropic  tokens for the pasted code `right-code`; another code is refused and repeated in the refusal
//   xAI        the device code WXYZ-1234, and tokens once AGENT_DIR/approved exists
// Each request's URL and Authorization header is a line of AGENT_DIR/requests.jsonl.
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const file = (name) => join(process.argv[2], name);
const { baseUrl } = JSON.parse(readFileSync(file("models.json"), "utf8")).providers.scripted;
for (const name of ["models.json", "settings.json"]) rmSync(file(name));

const tokens = { access_token: "access-secret", refresh_token: "refresh-secret", expires_in: 86_400 };
const services = {
  "platform.claude.com/v1/oauth/token": (body) => {
    const { code } = JSON.parse(body);
    return code === "right-code" ? [200, tokens] : [400, { error: "invalid_grant", code }];
  },
  "auth.x.ai/oauth2/device/code": () => [
    200,
    {
      device_code: "device-secret",
      user_code: "WXYZ-1234",
      verification_uri: "https://auth.x.ai/device",
      interval: 1,
      expires_in: 600,
    },
  ],
  "auth.x.ai/oauth2/token": () =>
    existsSync(file("approved")) ? [200, tokens] : [400, { error: "authorization_pending" }],
};

const server = createServer(async (request, response) => {
  const { method, headers } = request;
  const url = request.url.slice(1);
  appendFileSync(
    file("requests.jsonl"),
    `${JSON.stringify({ url, authorization: headers.authorization })}\n`,
  );
  if (url === "api.groq.com/openai/v1/chat/completions") {
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    return void request.pipe(forward(`${baseUrl}/chat/completions`, { method, headers }, relay));
  }
  const [status, body] = services[url]?.(await text(request)) ?? [404, { error: "no such service" }];
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
server.listen(0, "127.0.0.1", () => {
  const preload = new URL(`loopback-fetch.mjs?port=${server.address().port}`, import.meta.url);
  console.log(`--import=${preload}`);
});
