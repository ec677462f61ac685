// Stores the engine's changes, and decides what the user must hear when that fails.

/** @typedef {Map<string, Uint8Array | undefined>} Changes */

export class Keeper {
  #write;
  #isStoring = true;
  /** Files that could not be read are not written over. */
  canStore = true;

  /** @param {(changes: Changes) => Promise<void>} write stores all or none */
  constructor(write) {
    this.#write = write;
  }

  /**
   * What cannot be stored stays in `changes`, to be tried again with the next.
   * @param {Changes} changes @param {boolean} isDeletion
   * @returns {Promise<"unstored" | "undeleted" | undefined>} the event for the engine, if it is to have one
   */
  async keep(changes, isDeletion) {
    const wasStoring = this.#isStoring;
    this.#isStoring = await this.#try(changes);
    if (!this.#isStoring && isDeletion) {
      // A store that is full can still delete, and then has room for the rest.
      const removals = new Map([...changes].filter(([, contents]) => !contents));
      this.#isStoring = (await this.#try(removals)) && (await this.#try(changes));
    }
    if (this.#isStoring) changes.clear();
    else if (isDeletion) return "undeleted";
    else if (wasStoring) return "unstored";
  }

  /** @param {Changes} changes */
  async #try(changes) {
    try {
      if (this.canStore) await this.#write(changes);
      return this.canStore;
    } catch {
      return false;
    }
  }
}
