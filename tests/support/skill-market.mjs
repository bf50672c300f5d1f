#!/usr/bin/env node
// Stand-ins on loopback for SkillsPool, skills.sh, GitHub's API and GitHub's download host, each on a port
// of its own. Repositories are real, and `git archive` packs them as it does at GitHub.
//
// Import `SkillMarket`, or run this file: it prints its URLs, then answers each line `["method", ARG]`
// on stdin with a line of JSON, until stdin closes.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

const matches = (text, query) => text.toLowerCase().includes((query ?? "").toLowerCase());
const json = (value) => ({ body: JSON.stringify(value) });

export class SkillMarket {
  token = "market-token-5f1c";
  /** By service: `skillspool`, `skills_sh`, `github`, `codeload`. */
  urls = {};
  #folder = mkdtempSync(join(tmpdir(), "regy-market-"));
  #skills = new Map();
  #faults = [];
  #requests = [];
  #servers = [];

  static async start() {
    const market = new SkillMarket();
    await market.#serve("skillspool", (path, query) => market.#skillspool(path, query), "/mirror");
    await market.#serve("skills_sh", (path, query, headers) => market.#skillsSh(path, query, headers));
    await market.#serve("github", (path) => market.#github(path));
    await market.#serve("codeload", (path) => market.#codeload(path));
    return market;
  }

  /**
   * Lists a skill with both providers, in place of its earlier version. `files` are the skill's own and
   * `beside` the rest of its repository; each is text, or {text, executable}, {link} or {zeros}.
   * `entry` overrides what the providers say of it. Without `files` it is only listed.
   */
  publish({ slug, files, beside = {}, entry = {}, branch = "main" }) {
    this.#skills.set(slug, { slug, files, entry, branch });
    if (!files) return null;
    const repository = join(this.#folder, slug);
    mkdirSync(repository, { recursive: true });
    this.#git(slug, "-c", `init.defaultBranch=${branch}`, "init", "--quiet");
    this.#git(slug, "rm", "-r", "--quiet", "--ignore-unmatch", ".");
    const own = Object.entries(files).map(([path, file]) => [`skills/${slug}/${path}`, file]);
    for (const [path, file] of [...own, ...Object.entries(beside)]) {
      const target = join(repository, path);
      mkdirSync(dirname(target), { recursive: true });
      const content = file.zeros ? Buffer.alloc(file.zeros) : (file.text ?? file);
      if (typeof file.link === "string") symlinkSync(file.link, target);
      else writeFileSync(target, content, { mode: file.executable ? 0o755 : 0o644 });
    }
    this.#git(slug, "add", "--all", "--force");
    this.#git(slug, "commit", "--quiet", "--allow-empty", "--message=Publish");
    return this.#head(slug, branch);
  }

  /**
   * From now on, each fault answers the URLs of its `service` that hold `when`: {status, body, location}.
   * With {size}, the usual answer is given, behind as many spaces as bring it to that size.
   */
  setFaults(faults) {
    this.#faults = faults;
  }

  /** The requests since the last call. */
  takeRequests() {
    return this.#requests.splice(0);
  }

  stop() {
    for (const server of this.#servers) server.close().closeAllConnections();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #serve(service, answer, prefix = "") {
    const server = createServer(({ url, headers }, response) => {
      this.#requests.push({ service, url, headers });
      const { pathname, searchParams } = new URL(url, this.urls[service]);
      const path = pathname.slice(prefix.length).split("/").slice(1).map(decodeURIComponent);
      const fault = this.#faults.find((it) => it.service === service && url.includes(it.when ?? ""));
      const usual = () =>
        pathname.startsWith(prefix) && answer(path, Object.fromEntries(searchParams), headers);
      const found = fault && !fault.size ? fault : usual();
      const { location, status = location ? 302 : 200, body = "" } = found || { status: 404 };
      response.writeHead(status, location ? { location } : {});
      if (fault?.size) response.write(Buffer.alloc(fault.size - Buffer.byteLength(body), " "));
      response.end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    this.#servers.push(server);
    this.urls[service] = `http://127.0.0.1:${server.address().port}${prefix}`;
  }

  #skillspool([api, version, collection, slug], { q, limit, offset }) {
    if (`${api}/${version}/${collection}` !== "api/v1/skills") return null;
    const entries = [...this.#skills.values()].map(({ slug, entry, branch }) => ({
      slug,
      name: slug,
      description: `About ${slug}`,
      codeRepository: `https://github.com/acme/${slug}/tree/${branch}/skills/${slug}`,
      ...entry,
    }));
    if (slug && slug !== "search") {
      const data = entries.find((entry) => entry.slug === slug);
      return data && json({ data });
    }
    const found = entries.filter(({ name, description }) => matches(`${name} ${description}`, q));
    return json({ data: found.slice(+offset, +offset + +limit), total: found.length });
  }

  #skillsSh([api, version, collection, ...id], { q, limit, page, per_page: size }, headers) {
    if (headers.authorization !== `Bearer ${this.token}`) return { status: 401 };
    if (`${api}/${version}/${collection}` !== "api/v1/skills") return null;
    const entries = [...this.#skills.values()].map(({ slug, entry }) => ({
      id: `acme/${slug}/${slug}`,
      slug,
      name: slug,
      source: `acme/${slug}`,
      sourceType: "github",
      url: `https://skills.sh/acme/${slug}/${slug}`,
      ...entry,
    }));
    if (id.length === 0) {
      const end = (+page + 1) * size;
      return json({ data: entries.slice(end - size, end), pagination: { hasMore: end < entries.length } });
    }
    if (id[0] === "search")
      return json({ data: entries.filter(({ name }) => matches(name, q)).slice(0, +limit) });
    const entry = id.length === 3 && entries.find((it) => it.id === id.join("/"));
    if (!entry) return null;
    const own = this.#skills.get(entry.slug).files;
    const files = own && Object.entries(own).map(([path, file]) => ({ path, contents: file.text ?? file }));
    return json({
      files,
      hash: createHash("sha256")
        .update(JSON.stringify(files ?? []))
        .digest("hex"),
      ...entry,
    });
  }

  #github([, owner, slug, kind, reference]) {
    if (owner !== "acme" || !this.#skills.get(slug)?.files) return null;
    if (kind === "commits" && reference !== this.#skills.get(slug).branch) return { status: 422 };
    if (kind === "commits") return json({ sha: this.#head(slug, reference) });
    return kind === "zipball" && { location: `${this.urls.codeload}/${slug}/${reference}` };
  }

  #codeload([slug, commit]) {
    if (!this.#skills.get(slug)?.files) return null;
    return {
      body: this.#git(
        slug,
        "archive",
        "--format=zip",
        `--prefix=acme-${slug}-${commit.slice(0, 7)}/`,
        commit,
      ),
    };
  }

  #head(slug, reference) {
    return this.#git(slug, "rev-parse", reference).toString().trim();
  }

  #git(slug, ...args) {
    return execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
      cwd: join(this.#folder, slug),
      env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" },
      maxBuffer: Infinity,
    });
  }
}

if (process.argv[1] === import.meta.filename) {
  const market = await SkillMarket.start();
  console.log(JSON.stringify({ ...market.urls, token: market.token }));
  for await (const line of createInterface({ input: process.stdin })) {
    const [method, argument] = JSON.parse(line);
    console.log(JSON.stringify(market[method](argument) ?? null));
  }
  market.stop();
}
