// Records the dice of one game as this device was told them. The server's record might say otherwise.

/** @typedef {import("./verify.js").Draw} Draw */

export class Recording {
  /** @param {wire.SetupView} setup */
  constructor(setup) {
    this.setup = setup;
    /** The draws from the game's beginning until any were missed. @type {Draw[] | undefined} */
    this.head = undefined;
    /** The draws since any were missed. @type {Draw[]} */
    this.tail = [];
    /** @type {number | undefined} */
    this.starter = undefined;
    this.lastId = -1;
  }

  get isWhole() {
    return this.head === this.tail;
  }

  /** @param {Pick<wire.Update, "lines" | "history">} update */
  record({ lines, history }) {
    if (history && !lines.some((line) => line.id === this.lastId)) [this.tail, this.lastId] = [[], -1];
    for (const { id, event } of lines) {
      if (id <= this.lastId) continue;
      if (event.type === "began") this.head = this.head ?? this.tail;
      else if (event.type === "started") this.starter = this.starter ?? event.seat;
      else if (event.type === "rolled") this.tail.push({ seat: event.seat, faces: event.faces });
      else if (event.type === "threw") this.tail.push({ seat: event.seat, pips: event.pips });
      else continue;
      this.lastId = id;
    }
  }

  /**
   * What was recorded of a game that is over. Draws after a gap are numbered back from its `total`.
   * @returns {import("./verify.js").Evidence}
   */
  evidence(total = this.tail.length) {
    const { setup, head = [], tail } = this;
    const draws = [...head.entries()];
    if (!this.isWhole)
      for (const [index, draw] of tail.entries()) draws.push([total - tail.length + index, draw]);
    return { ...setup, die: setup.rules.die, drawn: setup.random_start ? this.starter : undefined, draws };
  }
}
