import { readdirSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
const EARLY_CHUNKS = /^(jiti-static-loader|virtual-modules|anthropic-messages|openai-(completions|responses|codex-responses))-/;
const [bundle = ""] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(path).href);
function firstLine() {
    return new Promise((resolve) => {
        let received = Buffer.alloc(0);
        const read = () => {
            received = Buffer.concat([received, process.stdin.read() ?? Buffer.alloc(0)]);
            const end = received.indexOf("\n");
            if (end < 0)
                return;
            process.stdin.off("readable", read);
            if (end + 1 < received.length)
                process.stdin.unshift(received.subarray(end + 1));
            resolve(received.subarray(0, end).toString());
        };
        process.stdin.on("readable", read);
    });
}
async function warmUp(isWanted) {
    const chunks = join(dirname(bundle), "chunks");
    for (const name of readdirSync(chunks).filter((name) => EARLY_CHUNKS.test(name))) {
        if (isWanted())
            return;
        await load(join(chunks, name));
    }
}
enableCompileCache();
process.title = "pi";
process.env.PI_CODING_AGENT = "true";
process.env.AI_AGENT = "pi";
process.emitWarning = () => { };
const { main } = (await load(bundle));
let isWanted = false;
const line = firstLine().finally(() => (isWanted = true));
await warmUp(() => isWanted).catch(() => { });
const { cwd, args } = JSON.parse(await line);
process.chdir(cwd);
process.env.PWD = cwd;
process.argv = [process.execPath, join(dirname(bundle), "cli.js"), ...args];
await main(args);
