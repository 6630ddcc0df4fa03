// A worker that runs Python, and calls both ways. app/rpc.py is the other end.

import { throwLater } from "../../../web/core/events.js";
import { Killed, Outside, Unreachable } from "../failures.js";
import { addressOf, BUILD, fetchFile } from "../offline/assets.js";
import { countStart, crashes, mayStart } from "./crash_guard.js";
import { disableSnapshot, findSnapshot, keepSnapshot, wantsSnapshot } from "./snapshot.js";

const PATIENCE_MS = 90000; // for Python to start, once its files are here
export const NEEDED = ["pyodide.asm.wasm", "python.pack", "worker.js", "pyodide.js", "pyodide.asm.js"];

/** @typedef {Record<string, (...values: any[]) => unknown>} Handlers */

export class Python {
  /** Nothing runs until `start`. What is told or asked meanwhile waits. @param {"table" | "odds"} role @param {Handlers} handlers */
  constructor(role, handlers) {
    this.role = role;
    this.handlers = handlers;
    /** What has stopped the worker, if anything. @type {Error | undefined} */
    this.failure = undefined;
    /** Whether the worker begins from a snapshot, or takes one. */
    this.usesSnapshot = false;
    /** @type {(error: Error) => void} */
    this.onfailure = () => {};
    this.onready = () => {};
    /** @type {Worker | undefined} */
    this.worker = undefined;
    /** Null once Python is listening. @type {string[] | null} */
    this.unsent = [];
    /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
    this.waiting = new Map();
    this.calls = 0;
    this.endStart = () => {};
  }

  /** @param {boolean} asked whether a player is waiting for this worker */
  start(asked = false) {
    if (mayStart(this.role, asked)) this.launch(!crashes(this.role));
    else this.fail(new Killed("the page was killed while Python started"));
  }

  /** @param {boolean} withSnapshot */
  async launch(withSnapshot) {
    try {
      const [snapshot, wasm, pack] = await Promise.all([
        withSnapshot ? findSnapshot() : undefined,
        ...NEEDED.map((name) => fetchFile(BUILD, name)),
      ]);
      const takeSnapshot = withSnapshot && this.role === "odds" && !snapshot && (await wantsSnapshot());
      if (this.failure) return;
      this.usesSnapshot = Boolean(snapshot || takeSnapshot);
      const [script, loader, runtime] = NEEDED.slice(2).map((name) => addressOf(BUILD, name));
      const ended = countStart(this.role);
      const timer = setTimeout(() => this.fail(new Error("Python did not start in time")), PATIENCE_MS);
      this.endStart = () => {
        clearTimeout(timer);
        ended();
      };
      this.worker = new Worker(script, { type: "module" });
      this.worker.onmessage = ({ data }) =>
        data instanceof Blob ? keepSnapshot(data) : this.receive(JSON.parse(data));
      this.worker.onerror = ({ message }) =>
        this.fail(message ? new Error(message) : new Unreachable(script));
      const parts = { wasm, pack, snapshot, takeSnapshot, loader, runtime };
      this.worker.postMessage({ role: this.role, about: BUILD.pyodide, ...parts });
    } catch (error) {
      this.fail(/** @type {Error} */ (error));
    }
  }

  /** @param {string} name @param {unknown[]} values */
  tell(name, ...values) {
    this.post([0, name, ...values]);
  }

  /** @param {string} name @param {unknown[]} values @returns {Promise<any>} */
  ask(name, ...values) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.waiting.set(++this.calls, { resolve, reject });
      this.post([this.calls, name, ...values]);
    });
  }

  /** @param {unknown[]} message */
  post(message) {
    const text = JSON.stringify(message);
    if (this.unsent) this.unsent.push(text);
    else this.worker?.postMessage(text);
  }

  /** @param {[number, string, ...any]} message */
  async receive([number, name, ...values]) {
    if (name === "ready") {
      this.endStart();
      for (const text of this.unsent ?? []) this.worker?.postMessage(text);
      this.unsent = null;
      this.onready();
    } else if (name === "broken") {
      this.fail(values[0].startsWith("NetworkError") ? new Unreachable(values[0]) : new Error(values[0]));
    } else if (name === "fault") {
      if (this.usesSnapshot) disableSnapshot();
      throwLater(new Error(values[0]));
    } else if (name === "done" || name === "failed") {
      if (name === "done") this.waiting.get(number)?.resolve(values[0]);
      else this.waiting.get(number)?.reject(new Error(values[0]));
      this.waiting.delete(number);
    } else if (!number) {
      this.handlers[name](...values);
    } else {
      try {
        this.post([number, "done", await this.handlers[name](...values)]);
      } catch (error) {
        this.post([number, "failed", /** @type {Error} */ (error)?.name ?? ""]);
      }
    }
  }

  /** @param {Error} error */
  fail(error) {
    if (this.failure) return;
    this.endStart();
    this.worker?.terminate();
    const disabled = this.usesSnapshot && !(error instanceof Outside) ? disableSnapshot() : undefined;
    this.usesSnapshot = false;
    if (disabled && this.unsent) {
      disabled.then(() => this.launch(false));
      return;
    }
    this.failure = error;
    for (const { reject } of this.waiting.values()) reject(error);
    this.onfailure(error);
  }
}
