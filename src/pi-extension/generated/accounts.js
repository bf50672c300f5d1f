import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { Socket } from "node:net";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import * as Pi from "@earendil-works/pi-coding-agent";
const CATALOG_MS = 15_000;
const stdout = new Socket({ fd: 1, readable: false });
const write = (record) => stdout.write(`\n${JSON.stringify({ type: "response", id: "accounts", ...record })}\n`);
const report = (data) => void write({ success: true, data });
class Answers {
    order;
    closed;
    signal;
    secrets = [];
    waiting = new Map();
    asked = 0;
    constructor() {
        const cancel = new AbortController();
        const lines = createInterface(process.stdin).on("line", (line) => {
            const { id, answer } = JSON.parse(line);
            this.waiting.get(id)?.(answer);
        });
        this.order = once(lines, "line").then(([line]) => JSON.parse(line));
        this.signal = cancel.signal;
        this.closed = new Promise((resolve) => lines.on("close", () => resolve(cancel.abort())));
    }
    ask({ signal, ...form }) {
        const id = ++this.asked;
        return new Promise((resolve, reject) => {
            const ended = AbortSignal.any([this.signal, signal ?? this.signal]);
            ended.throwIfAborted();
            ended.addEventListener("abort", () => reject(new Error("Login cancelled")));
            this.waiting.set(id, resolve);
            report({ kind: "question", question: { ...form, id } });
        })
            .then((answer) => {
            if (form.type === "secret" || form.type === "manual_code")
                this.secrets.push(answer, ...answer.split(/[#?&=]/).filter((part) => part.length >= 8));
            return answer;
        })
            .finally(() => report({ kind: "settled", id }));
    }
}
export default async function accounts() {
    const answers = new Answers();
    try {
        const order = await answers.order;
        const settings = Pi.SettingsManager.create(process.cwd(), undefined, { projectTrusted: false });
        if (order.op === "setDefaults") {
            await setDefaults(settings, order);
            report({ kind: "done", providers: [] });
        }
        else {
            await checkCredentials(join(Pi.getAgentDir(), "auth.json"));
            const runtime = await openRuntime(settings);
            if (order.op === "forget")
                await runtime.logout(order.provider);
            if (order.op === "signIn")
                await signIn(runtime, settings, order, answers);
            report({ kind: "done", providers: await describeProviders(runtime) });
        }
    }
    catch (error) {
        write({ success: false, error: explain(error, answers.secrets) });
    }
    await answers.closed;
    process.exit();
}
async function checkCredentials(path) {
    const text = await readFile(path, "utf8").catch(() => "");
    try {
        JSON.parse(text.trim() || "{}");
    }
    catch {
        throw new Error(`\`${path}\` is not valid JSON. Repair or remove it first.`);
    }
}
async function openRuntime(settingsManager) {
    const { noExtensions, extensions } = Pi.parseArgs(process.argv.slice(2));
    const resourceLoaderOptions = {
        noExtensions,
        additionalExtensionPaths: extensions?.filter((path) => !basename(path).startsWith("regy-accounts-")),
        noSkills: true,
        noPromptTemplates: true,
        noThemes: true,
        noContextFiles: true,
    };
    const options = { cwd: process.cwd(), settingsManager, resourceLoaderOptions };
    return (await Pi.createAgentSessionServices(options)).modelRuntime;
}
async function signIn(runtime, settings, { provider, method }, answers) {
    await runtime.login(provider, method === "key" ? "api_key" : "oauth", {
        signal: answers.signal,
        prompt: (question) => answers.ask(question),
        notify: (notice) => report({ kind: "notice", notice }),
    }, { getDeviceId: () => settings.getOrCreateDeviceId() });
    await settings.flush();
    report({ kind: "notice", notice: { type: "progress", message: "Fetching the list of models" } });
    const signal = AbortSignal.any([answers.signal, AbortSignal.timeout(CATALOG_MS)]);
    await runtime.refresh({ providers: [provider], signal }).catch(() => { });
}
async function setDefaults(settings, { model, thinkingLevel }) {
    if (model)
        settings.setDefaultModelAndProvider(model.provider, model.id);
    if (thinkingLevel)
        settings.setDefaultThinkingLevel(thinkingLevel);
    await settings.flush();
    const [failure] = settings.drainErrors();
    if (failure)
        throw new Error(`Pi's \`settings.json\` cannot be used: ${failure.error.message}`);
}
async function describeProviders(runtime) {
    const stored = new Map((await runtime.listCredentials()).map((it) => [it.providerId, it.type]));
    const ids = new Set([...runtime.getProviders().map(({ id }) => id), ...stored.keys()]);
    return [...ids].map((id) => {
        const { name = id, auth: { oauth, apiKey } = {} } = runtime.getProvider(id) ?? {};
        const { configured, source, label } = runtime.getProviderAuthStatus(id);
        const outside = source === "environment" ? (label ?? "the environment") : "Pi's configuration";
        return {
            id,
            name,
            methods: [
                ...(oauth ? [{ method: "account", label: oauth.name }] : []),
                ...(apiKey?.login ? [{ method: "key", label: apiKey.name }] : []),
            ],
            stored: stored.has(id) ? (stored.get(id) === "oauth" ? "account" : "key") : null,
            usable: configured,
            suppliedBy: configured && !stored.has(id) ? outside : null,
        };
    });
}
function explain(error, secrets) {
    const message = error instanceof Error ? error.message : String(error);
    return secrets
        .reduce((text, secret) => text.replaceAll(secret, "…"), message)
        .replace(/Unexpected token .* is not valid JSON/s, "it is not valid JSON")
        .replace(/; stack=.*/s, "");
}
