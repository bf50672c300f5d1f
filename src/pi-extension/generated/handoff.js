import { randomBytes } from "node:crypto";
import { isAbsolute, join as join$1, resolve } from "node:path";
import { EventEmitter, once } from "node:events";
import { setTimeout as setTimeout$1 } from "node:timers/promises";
import { closeSync, existsSync, openSync } from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
// src/pi-extension/extension.ts
/** Gives each message an id from its start, and returns the way to announce the daemon's next prompt. */
function stampMessages(pi, writer, ourSource) {
	let count = 0;
	let open;
	let announced;
	let entered;
	/** Prompts from other extensions, or from the terminal's user; they may arrive ahead of ours. */
	let foreign = [];
	function claim(text) {
		const other = text === entered?.typed ? -1 : foreign.findIndex((sent) => text.startsWith(sent));
		if (other >= 0) return void foreign.splice(other, 1);
		const prompt = entered;
		entered = void 0;
		return prompt && {
			...prompt,
			typed: prompt.typed === text ? void 0 : prompt.typed
		};
	}
	pi.on("input", ({ source, text, streamingBehavior }) => {
		if (source === ourSource && announced) {
			entered = {
				...announced,
				typed: text,
				steer: streamingBehavior === "steer"
			};
			announced = void 0;
		} else if (streamingBehavior || source === "interactive") foreign.push(text);
	});
	pi.on("agent_settled", () => void (foreign = []));
	pi.on("message_start", ({ message }) => {
		if (message.role !== "user" && message.role !== "assistant" && message.role !== "toolResult") return;
		open = { id: `${writer}-${++count}` };
		if (message.role === "user") open.prompt = claim(textOf(message.content));
		Object.assign(message, { regy: open });
	});
	pi.on("message_end", ({ message }) => {
		if (message.role === "assistant" && open) return { message: Object.assign({ ...message }, { regy: open }) };
	});
	return (prompt) => {
		announced = prompt;
		entered = void 0;
	};
}
function textOf(content) {
	return typeof content === "string" ? content : content.flatMap((part) => part.text ?? []).join("\n");
}
/** No tool runs without the daemon's word. Pi also blocks a call whose handler throws. */
function gateToolCalls(pi, relay, isJudged) {
	const reported = /* @__PURE__ */ new Map();
	pi.on("tool_call", async ({ toolCallId: id, parentToolCallId: parentId, toolName: tool, input }, context) => {
		if (isJudged()) freezeDeeply(input);
		const answer = await relay({
			kind: "call",
			id,
			parentId,
			tool,
			input
		}, context);
		if (answer === void 0) return {
			block: true,
			reason: "Regy did not allow this call."
		};
		const verdict = JSON.parse(answer);
		if (!verdict.allow) return {
			block: true,
			reason: verdict.reason
		};
		if (verdict.reportEnd) reported.set(id, verdict);
	});
	pi.on("tool_result", async ({ toolCallId: id, toolName: tool, input, content, details, isError }, context) => {
		const result = reported.get(id)?.withResult ? {
			tool,
			input,
			response: {
				content,
				details,
				isError
			}
		} : null;
		if (reported.delete(id)) await relay({
			kind: "end",
			id,
			result
		}, context);
	});
	pi.on("agent_settled", () => reported.clear());
}
function freezeDeeply(value) {
	if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freezeDeeply);
}
// src/pi-extension/handoff/approvals.ts
/** What the titles of our own dialogs start with. */
var QUESTION_MARK = "Regy asks: ";
var SHOWN_LINES = 20;
var SHOWN_CHARACTERS = 2e3;
var ALLOW = {
	allow: true,
	reportEnd: false,
	withResult: false
};
var DENY = {
	allow: false,
	reason: "The user denied this call."
};
/** Without a daemon, Pi goes on as it would without us. A question that is open by then still decides. */
function relayToDaemon({ ui }, link, claim) {
	const answers = /* @__PURE__ */ new Map();
	const dialogs = /* @__PURE__ */ new Map();
	/** Those of a daemon that has gone stay open, whatever the next one asks. */
	const orphans = /* @__PURE__ */ new Set();
	let previous = Promise.resolve("once");
	let count = 0;
	let asks = false;
	function open(question) {
		const closing = new AbortController();
		const choices = /* @__PURE__ */ new Map([["Allow once", "once"]]);
		if (question.grants.length) choices.set(`Allow for this chat: ${question.grants.join(", ")}`, "chat");
		const labels = [...choices.keys(), "Deny"];
		const choice = previous = previous.then(async () => {
			if (!link.isCurrent) return "deny";
			const chosen = choices.get(await ui.select(wording(question), labels, closing)) ?? "deny";
			if (!closing.signal.aborted) link.send({
				type: "regy_answer",
				questionId: question.id,
				decision: { choice: chosen }
			});
			return chosen;
		});
		dialogs.set(question.id, {
			closing,
			choice
		});
	}
	link.on("record", (record) => {
		if (record.type === "extension_ui_response") answers.get(record.id)?.(record.value);
		if (record.type !== "regy_view") return;
		asks = record.asks;
		for (const [id, { closing }] of dialogs) {
			if (record.questions.some((question) => question.id === id)) continue;
			closing.abort();
			dialogs.delete(id);
		}
		record.questions.filter(({ id }) => !dialogs.has(id)).forEach(open);
	});
	link.on("down", () => {
		dialogs.forEach((dialog) => answers.size ? orphans.add(dialog) : dialog.closing.abort());
		dialogs.clear();
	});
	async function decideHere(signal) {
		const open = [...orphans, ...dialogs.values()];
		signal?.addEventListener("abort", () => open.forEach(({ closing }) => closing.abort()));
		const choices = await Promise.all(open.map(({ choice }) => choice));
		open.forEach((dialog) => orphans.delete(dialog));
		return JSON.stringify(choices.includes("deny") ? DENY : ALLOW);
	}
	const relay = async (message, { signal }) => {
		if (!claim.isLive) return JSON.stringify(ALLOW);
		if (signal?.aborted) return void 0;
		const id = `gate-${++count}`;
		const stop = () => answers.get(id)?.(void 0);
		const answer = new Promise((resolve) => answers.set(id, (value) => resolve({ value })));
		signal?.addEventListener("abort", stop);
		const placeholder = JSON.stringify(message);
		link.send({
			type: "extension_ui_request",
			id,
			method: "input",
			title: "regy:gate",
			placeholder
		});
		const answered = await link.unlessLost(answer);
		signal?.removeEventListener("abort", stop);
		answers.delete(id);
		return answered ? answered.value : decideHere(signal);
	};
	return {
		relay,
		isAsking: () => claim.isLive && asks
	};
}
/** The last lines, which name the rule, are always shown. */
function wording({ title, text }) {
	const end = text.lastIndexOf("\n\n");
	const [action, concerns] = end < 0 ? [text.trimEnd(), ""] : [text.slice(0, end), text.slice(end)];
	const shown = action.slice(0, SHOWN_CHARACTERS).split("\n", SHOWN_LINES).join("\n");
	const rest = action.length - shown.length;
	return `${QUESTION_MARK}${title}\n\n${shown}${rest ? `\n… and ${rest} more characters, which the app shows` : ""}${concerns}`;
}
// src/pi-extension/handoff/submit.ts
var POLL_MS = 10;
function submit(pi, text, images, deliverAs) {
	pi.sendUserMessage([{
		type: "text",
		text
	}, ...images ?? []], {
		deliverAs,
		expandPromptTemplates: true
	});
}
/** For what Pi has no event for. False when the time is up, or Pi has left the conversation. */
async function until(link, holds, patienceMs = 1e400) {
	for (let waited = 0; link.isCurrent; waited += POLL_MS) {
		if (holds()) return true;
		if (waited >= patienceMs) break;
		await setTimeout$1(POLL_MS);
	}
	return false;
}
// src/pi-extension/handoff/claim.ts
var COMMAND = "regy";
var BRANCH = "regy.branch";
var WIDGET$1 = "regy:claim";
/** The Pi of a daemon that has died still saves its turn. */
var PARTING_MS = 1500;
var store = globalThis;
var Claim = class extends EventEmitter {
	pi;
	context;
	link;
	standing = "asking";
	carried;
	tasks = [];
	/** Another Pi has had the conversation since this one read it. */
	mayBeBehind = false;
	holder = "";
	refusal;
	constructor(pi, context, link, file) {
		super();
		this.pi = pi;
		this.context = context;
		this.link = link;
		const earlier = store.regyHandoff;
		this.carried = store.regyHandoff = earlier?.file === file ? earlier : {
			file,
			held: []
		};
		if (earlier !== this.carried && earlier?.held.length) context.ui.pasteToEditor(texts(earlier));
		link.on("record", (record) => this.hear(record));
		link.on("down", () => this.goOnAlone());
		pi.on("input", async ({ text, images }) => {
			if (this.standing === "asking") await link.unlessLost(once(this, "decided"));
			if (!this.mustWait()) return { action: "continue" };
			this.carried.held.push({
				text,
				images
			});
			this.show();
			return { action: "handled" };
		});
		pi.on("session_before_compact", () => this.mustWait() ? { cancel: true } : void 0);
		pi.on("session_before_tree", () => this.mustWait() ? { cancel: true } : void 0);
		pi.on("user_bash", () => {
			if (this.mustWait()) throw Object.assign(/* @__PURE__ */ new Error(`${this.holder} Run it afterwards.`), { stack: "" });
		});
		pi.on("session_tree", () => this.recordBranch());
		pi.on("session_shutdown", ({ reason, targetSessionFile: target }) => {
			const returns = reason === "reload" || target === context.sessionManager.getSessionFile();
			link.send({
				type: "regy_bye",
				returns
			});
			link.leave(reason === "quit");
			this.carried.ended = context.sessionManager;
			if (reason === "quit" && this.carried.held.length) console.error(`Not sent:\n${texts(this.carried)}`);
		});
		pi.registerCommand(COMMAND, {
			description: "Tell whether this conversation is live in Regy",
			handler: async (words, commandContext) => {
				if (words === "run") await this.tasks.shift()?.(commandContext);
				else if (words.trim() === "stop" && this.standing === "waiting") link.send({ type: "regy_stop" });
				else context.ui.notify(this.describe());
			}
		});
	}
	get isLive() {
		return this.standing === "live";
	}
	knows(entryId) {
		return entryId === this.carried.reloadedFor || !!this.context.sessionManager.getEntry(entryId);
	}
	/** Only a command's context can move within a conversation or open one. */
	asCommand(task) {
		return new Promise((resolve, reject) => {
			this.tasks.push((context) => task(context).then(resolve, reject));
			this.pi.sendUserMessage(`/${COMMAND} run`, { expandPromptTemplates: true });
		});
	}
	/** A turn that ran before there was a daemon cannot be held. */
	mustWait() {
		return this.standing === "reloading" || this.standing === "waiting" && this.context.isIdle();
	}
	hear(record) {
		if (record.type === "regy_view" && record.heldBy) {
			this.holder = `${record.heldBy === "daemon" ? "Regy" : "Another terminal"} is working in this conversation.`;
			this.mayBeBehind = true;
			this.become("waiting");
		} else if (record.type === "regy_grant") this.takeGrant(record.leaf);
		else if (record.type === "regy_aside") this.standAside();
		else if (record.type === "regy_refused") {
			this.refusal = record.reason;
			if (record.isOutdated) this.context.ui.notify(record.reason, "warning");
			this.goOnAlone();
		}
	}
	takeGrant(leaf) {
		const { ended } = this.carried;
		this.carried.ended = void 0;
		if (leaf && !this.knows(leaf) && this.context.isIdle()) {
			if (!ended?.getEntry(leaf)) return void this.reload(leaf);
			this.pi.appendEntry(BRANCH);
		}
		[this.mayBeBehind, this.refusal] = [false, void 0];
		this.become("live");
		this.emit("live");
		this.recordBranch();
		this.sendHeld();
	}
	goOnAlone() {
		if (this.standing === "alone" || this.standing === "reloading") return;
		if (this.mayBeBehind && this.context.isIdle()) {
			this.become("reloading");
			this.link.hangUp();
			setTimeout(() => this.link.isCurrent && void this.reload(), PARTING_MS).unref();
			return;
		}
		this.become("alone");
		this.sendHeld();
	}
	/** When it succeeds, a new instance of this extension claims the conversation. */
	async reload(leaf) {
		this.carried.reloadedFor = leaf;
		this.mayBeBehind = false;
		this.become("reloading");
		await this.asCommand((context) => context.switchSession(this.carried.file)).catch(() => {});
		if (!this.link.isCurrent) return;
		this.context.ui.notify("An extension kept Pi from reading what was added elsewhere.", "warning");
		this.link.hangUp();
		this.become("asking");
		this.link.dial();
	}
	/** The dialog also keeps the user from whatever else would write, such as a change of model. */
	async standAside() {
		const [back, quit] = ["Take it back", "Quit Pi"];
		this.link.hangUp();
		this.mayBeBehind = true;
		this.become("aside");
		let choice;
		while (!choice && this.link.isCurrent) choice = await this.context.ui.select(`This conversation went on in another terminal.`, [back, quit]);
		if (!this.link.isCurrent) return;
		if (choice === quit) return this.context.shutdown();
		this.become("asking");
		this.link.dial();
	}
	async sendHeld() {
		await new Promise(setImmediate);
		while (this.link.isCurrent && !this.mustWait()) {
			const input = this.carried.held.shift();
			if (!input) return;
			submit(this.pi, input.text, input.images, "followUp");
			await until(this.link, () => !this.context.isIdle(), 1e3);
		}
	}
	recordBranch() {
		const session = this.context.sessionManager;
		const hasMoved = session.getLeafId() !== (session.getEntries().at(-1)?.id ?? null);
		if (this.isLive && hasMoved) this.pi.appendEntry(BRANCH);
	}
	become(standing) {
		this.standing = standing;
		this.show();
		this.emit("decided");
	}
	show() {
		const { ui } = this.context;
		const notice = [ui.theme.fg("warning", `${this.holder} What you send waits; /${COMMAND} stop ends that turn.`), ...this.carried.held.map(({ text }) => ui.theme.fg("dim", `Waiting: ${text.split("\n", 1)[0]}`))];
		ui.setWidget(WIDGET$1, this.standing === "waiting" ? notice : void 0);
		ui.setStatus("regy", this.isLive ? ui.theme.fg("dim", "live in Regy") : void 0);
	}
	describe() {
		if (this.isLive) return "This conversation is live in Regy. It goes on there when you quit.";
		if (this.standing === "waiting") return this.holder;
		return this.refusal ?? "Regy does not answer. This conversation joins it once it runs.";
	}
};
function texts({ held }) {
	return held.map(({ text }) => text).join("\n\n");
}
// src/pi-extension/handoff/commands.ts
var ORDER = "/regy-internal ";
function obeyCommands(pi, context, link, claim, prompts) {
	const session = context.sessionManager;
	/** The next daemon numbers its commands anew, so it must get no response that was owed to this one. */
	let daemon = 0;
	claim.on("live", () => daemon++);
	link.on("record", (record) => {
		if (!claim.isLive || !("id" in record) || record.type === "extension_ui_response") return;
		const asker = daemon;
		const respond = (outcome) => {
			if (asker === daemon) link.send({
				type: "response",
				id: record.id,
				command: record.type,
				...outcome
			});
		};
		const succeed = (data) => respond({
			success: true,
			data
		});
		(record.type === "prompt" && !record.message.startsWith(ORDER) ? prompts.take(record, (disposition) => succeed({ disposition })) : obey(record).then(succeed)).catch((error) => respond({
			success: false,
			error: error.message
		}));
	});
	async function obey(command) {
		switch (command.type) {
			case "prompt": return carryOut(JSON.parse(command.message.slice(15)));
			case "clear_queue": return prompts.recall();
			case "abort":
				context.abort();
				await until(link, () => context.isIdle());
				return;
			case "get_state": return {
				model: context.model,
				thinkingLevel: pi.getThinkingLevel(),
				sessionFile: session.getSessionFile(),
				sessionId: session.getSessionId(),
				sessionName: session.getSessionName(),
				messageCount: session.buildContextEntries().filter(({ type }) => type === "message").length
			};
			case "get_session_stats": return {
				...totals(context),
				contextUsage: context.getContextUsage()
			};
			case "get_commands": return { commands: pi.getCommands().filter(({ name }) => name !== COMMAND) };
			case "set_model": {
				const model = context.modelRegistry.find(command.provider, command.modelId);
				if (!model || !await pi.setModel(model)) throw new Error(`Model not found: ${command.provider}/${command.modelId}`);
				context.ui.notify(`Switched to ${model.name} from Regy`);
				return model;
			}
			case "set_thinking_level":
				pi.setThinkingLevel(command.level);
				return context.ui.notify(`Thinking level set to ${pi.getThinkingLevel()} from Regy`);
			case "set_session_name": return pi.setSessionName(command.name);
			case "compact": return new Promise((onComplete, onError) => context.compact({
				customInstructions: command.customInstructions,
				onComplete,
				onError
			}));
			default: throw new Error("Pi cannot do that in a terminal.");
		}
	}
	async function carryOut(order) {
		if ("entryId" in order && !claim.knows(order.entryId)) throw new Error("stale");
		switch (order.op) {
			case "expect":
				prompts.stamp = order.prompt;
				return;
			case "forget": return prompts.forget();
			case "refreshModels":
				await context.modelRegistry.refresh({ allowNetwork: false });
				return;
			case "navigate": {
				const wasEmpty = !context.ui.getEditorText();
				const { cancelled } = await claim.asCommand((it) => it.navigateTree(order.entryId));
				if (cancelled) throw new Error("An extension refused the move.");
				if (wasEmpty) context.ui.setEditorText("");
			}
		}
	}
}
function totals({ sessionManager: session }) {
	const entries = session.getEntries();
	const messages = entries.flatMap((entry) => entry.type === "message" ? entry.message : []);
	const usages = [...entries, ...messages].flatMap((it) => "usage" in it && it.usage || []);
	const sum = (of) => usages.reduce((total, usage) => total + of(usage), 0);
	const count = (role) => messages.filter((message) => message.role === role).length;
	const blocks = messages.flatMap((message) => message.role === "assistant" ? message.content : []);
	return {
		sessionFile: session.getSessionFile(),
		sessionId: session.getSessionId(),
		userMessages: count("user"),
		assistantMessages: count("assistant"),
		toolCalls: blocks.filter(({ type }) => type === "toolCall").length,
		toolResults: count("toolResult"),
		totalMessages: messages.length,
		tokens: {
			input: sum((it) => it.input),
			output: sum((it) => it.output),
			cacheRead: sum((it) => it.cacheRead),
			cacheWrite: sum((it) => it.cacheWrite),
			total: sum((it) => it.input + it.output + it.cacheRead + it.cacheWrite)
		},
		cost: sum((it) => it.cost.total)
	};
}
// src/pi-extension/handoff/events.ts
function mirrorEvents(pi, link, claim) {
	const send = (record) => void (claim.isLive && link.send(record));
	let isRunning = false;
	let turn;
	let lastStamp = 0;
	let answer = [];
	const tools = /* @__PURE__ */ new Map();
	let compaction;
	let dialog = null;
	claim.on("live", () => {
		send({
			type: "regy_joined",
			announced: lastStamp - (answer.length ? 1 : 0),
			isRunning,
			turn
		});
		if (isRunning) send({ type: "agent_start" });
		[
			...answer,
			...[...tools.values()].flat(),
			...compaction ? [compaction] : []
		].forEach(send);
		if (dialog) send({
			type: "regy_dialog",
			title: dialog
		});
	});
	pi.on("agent_start", (event) => {
		isRunning = true;
		send(event);
	});
	pi.on("agent_end", ({ type }) => send({ type }));
	pi.on("agent_settled", (event) => {
		[isRunning, turn, answer] = [
			false,
			void 0,
			[]
		];
		tools.clear();
		send(event);
	});
	pi.on("turn_start", ({ type }) => send({ type }));
	pi.on("turn_end", ({ type, message }) => send({
		type,
		message
	}));
	pi.on("message_start", ({ type, message }) => {
		const { regy: stamp } = message;
		if (stamp) lastStamp = Number(stamp.id.split("-").pop());
		if (stamp && message.role === "user" && !stamp.prompt?.steer) turn = {
			id: stamp.id,
			text: textOf(message.content)
		};
		const record = {
			type,
			message: message.role === "assistant" ? {
				...message,
				content: []
			} : message
		};
		if (message.role === "assistant") answer = [record];
		send(record);
	});
	pi.on("message_update", (event) => {
		const record = {
			type: event.type,
			assistantMessageEvent: delta(event)
		};
		answer.push(record);
		send(record);
	});
	pi.on("message_end", (event) => {
		if (event.message.role === "assistant") answer = [];
		send(event);
	});
	pi.on("tool_execution_start", (event) => {
		tools.set(event.toolCallId, [event]);
		send(event);
	});
	pi.on("tool_execution_update", (event) => {
		tools.get(event.toolCallId)?.splice(1, 1, event);
		send(event);
	});
	pi.on("tool_execution_end", (event) => {
		tools.delete(event.toolCallId);
		send(event);
	});
	const endCompaction = (fields) => {
		compaction = void 0;
		send({
			...fields,
			type: "compaction_end"
		});
	};
	pi.on("session_before_compact", ({ reason }) => send(compaction = {
		type: "compaction_start",
		reason
	}));
	pi.on("session_compact", ({ reason, willRetry, compactionEntry: result }) => endCompaction({
		reason,
		willRetry,
		result,
		aborted: false
	}));
	pi.on("session_compact_failed", endCompaction);
	pi.on("model_select", ({ model: { provider, id } }) => send({
		type: "regy_model",
		provider,
		id
	}));
	pi.on("thinking_level_select", ({ level }) => send({
		type: "thinking_level_changed",
		level
	}));
	pi.on("session_info_changed", send);
	pi.on("ui_prompt_start", ({ title }) => {
		if (!title?.startsWith("Regy asks: ")) send({
			type: "regy_dialog",
			title: dialog = title || "A dialog"
		});
	});
	pi.on("ui_prompt_end", () => send({
		type: "regy_dialog",
		title: dialog = null
	}));
}
/** An extension gets the whole message with each of its pieces. */
function delta({ assistantMessageEvent: event }) {
	const call = event.type === "toolcall_start" ? event.partial.content[event.contentIndex] : void 0;
	return {
		...event,
		partial: void 0,
		...call?.type === "toolCall" && {
			id: call.id,
			toolName: call.name
		}
	};
}
// src/pi-extension/handoff/link.ts
var SOCKET = "handoff.sock";
var SOCKET_PATH_BYTES = 100;
var REDIAL_MS = 500;
var PING_MS = 1e3;
/** A daemon that misses this many pings is suspended, and nothing waits for it until it speaks again. */
var MISSED_PINGS = 5;
var UNREAD_BYTES = 64 << 20;
var Link = class extends EventEmitter {
	hello;
	/** False once Pi has left this conversation, after which its context throws on any use. */
	isCurrent = true;
	socket;
	redial;
	missedPings = 0;
	constructor(hello) {
		super();
		this.hello = hello;
	}
	dial() {
		const socket = open();
		if (!socket) return this.lost();
		[this.socket, this.missedPings] = [socket.unref().setEncoding("utf8"), 0];
		let unfinished = "";
		socket.on("error", () => {});
		socket.on("close", () => this.socket === socket && this.lost());
		socket.on("data", (chunk) => {
			this.missedPings = 0;
			const lines = chunk.split("\n");
			lines[0] = unfinished + lines[0];
			unfinished = lines.pop() ?? "";
			try {
				for (const line of lines) if (this.socket === socket) this.emit("record", JSON.parse(line));
			} catch {
				socket.destroy();
			}
		});
		this.send({
			version: 1,
			...this.hello
		});
	}
	send(record) {
		if (!this.socket?.writable) return;
		if (this.socket.writableLength > UNREAD_BYTES) this.socket.destroy();
		else this.socket.write(`${JSON.stringify(record)}\n`);
	}
	/** Until the next `dial`. */
	hangUp() {
		this.forget()?.end();
	}
	/** For good. An exiting Pi leaves the closing to its exit, as other extensions may write until then. */
	leave(isExiting) {
		this.isCurrent = false;
		if (isExiting) this.forget();
		else this.hangUp();
	}
	/** What `awaited` gives, or nothing if the daemon goes or falls silent first. */
	unlessLost(awaited) {
		if (!this.socket || this.missedPings > MISSED_PINGS) return Promise.resolve(void 0);
		return new Promise((resolve) => {
			const finish = (value) => {
				clearInterval(pings);
				this.off("down", finish);
				resolve(value);
			};
			const ping = () => ++this.missedPings > MISSED_PINGS ? finish() : this.send({ type: "regy_ping" });
			const pings = setInterval(ping, PING_MS).unref();
			this.setMaxListeners(0).once("down", finish);
			awaited.then(finish);
		});
	}
	forget() {
		const { socket } = this;
		this.socket = void 0;
		clearTimeout(this.redial);
		return socket;
	}
	lost() {
		this.socket = void 0;
		this.redial = setTimeout(() => this.dial(), REDIAL_MS).unref();
		this.emit("down");
	}
};
/** Finds the data folder as the command line does. */
function open() {
	const { XDG_DATA_HOME: given = "" } = process.env;
	const folder = join$1(isAbsolute(given) ? given : join$1(homedir(), ".local/share"), "regy/pc-agent");
	const path = join$1(folder, SOCKET);
	if (!existsSync(path)) return void 0;
	if (process.platform !== "linux" || Buffer.byteLength(path) <= SOCKET_PATH_BYTES) return connect(path);
	try {
		const descriptor = openSync(folder, "r");
		return connect(`/proc/self/fd/${descriptor}/${SOCKET}`).once("close", () => closeSync(descriptor));
	} catch {
		return;
	}
}
// src/pi-extension/handoff/presence.ts
var QUIET_MS = 2e3;
/** What a terminal sends by itself: lost focus, the mouse, and answers to queries. */
var REPORTS = [
	"\x1B[O",
	"\x1B[<",
	"\x1B[?",
	"\x1B]"
];
function reportPresence(pi, { ui }, link, claim) {
	let [pressedAt, toldAt] = [-1e400, -1e400];
	const tell = () => {
		toldAt = performance.now();
		if (claim.isLive) link.send({ type: "regy_present" });
	};
	ui.onTerminalInput((data) => {
		if (REPORTS.some((start) => data.startsWith(start))) return;
		pressedAt = performance.now();
		if (pressedAt - toldAt > QUIET_MS) tell();
	});
	pi.on("agent_settled", ({ aborted }) => {
		if (aborted && performance.now() - pressedAt < QUIET_MS) tell();
		toldAt = -1e400;
	});
}
// src/pi-extension/handoff/prompts.ts
var WIDGET = "regy:steer";
/** How long other extensions' input hooks get, not counting their dialogs. */
var START_MS = 15e3;
var QUEUE_MS = 1e3;
var Prompts = class {
	pi;
	context;
	link;
	expect;
	/** Whose prompt comes next. */
	stamp;
	waiting;
	onStart;
	isRunning = false;
	hasDialog = false;
	constructor(pi, context, link, expect) {
		this.pi = pi;
		this.context = context;
		this.link = link;
		this.expect = expect;
		pi.on("agent_start", () => {
			this.isRunning = true;
			this.onStart?.();
		});
		pi.on("agent_settled", () => void (this.isRunning = false));
		pi.on("ui_prompt_start", () => void (this.hasDialog = true));
		pi.on("ui_prompt_end", () => void (this.hasDialog = false));
		pi.on("turn_end", async ({ message }) => {
			const isLast = message.role === "assistant" && ["aborted", "error"].includes(message.stopReason);
			const prompt = this.waiting;
			if (prompt?.streamingBehavior !== "steer" || isLast || context.signal?.aborted) return;
			this.keep(void 0);
			this.submit(prompt);
			await until(link, () => context.hasPendingMessages(), QUEUE_MS);
		});
		link.on("down", () => {
			this.stamp = void 0;
			if (this.waiting) this.keep(void 0);
		});
	}
	/** Calls `respond` before the turn's first event, as RPC mode does. */
	async take(prompt, respond) {
		const { pi, context, link } = this;
		const name = /^\/([^ ]+)/.exec(prompt.message)?.[1];
		if (pi.getCommands().some((command) => command.source === "extension" && command.name === name)) {
			submit(pi, prompt.message, [], "followUp");
			return respond("handled");
		}
		const { stamp } = this;
		if (!await until(link, () => this.isRunning || context.isIdle()) || this.stamp !== stamp) return;
		if (this.isRunning) {
			this.keep(prompt);
			return respond("queued");
		}
		if (!context.model) throw new Error("The terminal's Pi has no model. Choose one.");
		let hasStarted = false;
		this.onStart = () => {
			[hasStarted, this.onStart] = [true, void 0];
			respond("started");
		};
		this.submit(prompt);
		while (!await until(link, () => hasStarted, START_MS) && link.isCurrent) {
			if (this.hasDialog || !context.isIdle()) continue;
			this.onStart = void 0;
			throw new Error("The terminal's Pi did not start on it. The terminal may tell why.");
		}
	}
	/** As Pi's `clear_queue`, for the daemon's prompt alone. */
	recall() {
		const steering = this.waiting ? [this.waiting.message] : [];
		this.keep(void 0);
		return {
			steering,
			followUp: []
		};
	}
	forget() {
		this.stamp = void 0;
		this.expect(void 0);
	}
	submit({ message, images, streamingBehavior = "followUp" }) {
		this.expect(this.stamp);
		submit(this.pi, message, images, streamingBehavior);
	}
	keep(prompt) {
		const { ui } = this.context;
		const line = prompt?.message.split("\n", 1)[0]?.replace(/\p{Cc}/gu, " ");
		this.waiting = prompt;
		ui.setWidget(WIDGET, prompt && [ui.theme.fg("dim", `From Regy: ${line?.slice(0, 200)}`)]);
	}
};
// src/pi-extension/handoff/handoff.ts
function handoff(pi) {
	let hasStarted = false;
	pi.on("session_start", (_event, context) => {
		const file = context.sessionManager.getSessionFile();
		if (context.mode !== "tui" || !file || hasStarted) return;
		hasStarted = true;
		join(pi, context, resolve(file));
	});
}
/** Pi runs the handlers of an event in the order of these lines. */
function join(pi, context, file) {
	const writer = randomBytes(5).toString("hex");
	const link = new Link({
		writer,
		file,
		sessionId: context.sessionManager.getSessionId(),
		cwd: context.cwd
	});
	const claim = new Claim(pi, context, link, file);
	const prompts = new Prompts(pi, context, link, stampMessages(pi, writer, "extension"));
	mirrorEvents(pi, link, claim);
	reportPresence(pi, context, link, claim);
	obeyCommands(pi, context, link, claim, prompts);
	const { relay, isAsking } = relayToDaemon(context, link, claim);
	gateToolCalls(pi, relay, isAsking);
	link.dial();
}
export { handoff as default };
