/** @import { QueuedOperation } from "../model/incident-types.js" */

import { ApiError } from "./client.js";

const STORAGE_PREFIX = "operation:";

/** Client errors that a later attempt can overcome, such as an expired session. */
const RETRYABLE_STATUSES = [ApiError.NO_RESPONSE, 401, 408, 429];

/**
 * A durable queue of valve operations. An operation leaves it only when the server acknowledges it
 * or the user discards it. Delivery is at least once, and the server deduplicates by `key`. Each
 * operation is a storage item of its own, so two tabs never overwrite each other's.
 */
export class OperationQueue {
  #storage;
  #sendOperation;
  #onChange;

  /** @type {Promise<void>} */
  #lastFlush = Promise.resolve();
  #isFlushScheduled = false;

  /**
   * Why the last flush stopped, if it did.
   * @type {unknown}
   */
  lastError;

  /**
   * @param {Storage} storage
   * @param {(operation: QueuedOperation) => Promise<unknown>} sendOperation
   * @param {(rejected?: QueuedOperation) => void} onChange
   */
  constructor(storage, sendOperation, onChange) {
    this.#storage = storage;
    this.#sendOperation = sendOperation;
    this.#onChange = onChange;
  }

  /** @returns {QueuedOperation[]} unsent and rejected operations, in sending order */
  listOperations() {
    return Array.from({ length: this.#storage.length }, (_, index) => this.#storage.key(index))
      .flatMap((name) => (name?.startsWith(STORAGE_PREFIX) && this.#storage.getItem(name)) || [])
      .map((json) => JSON.parse(json))
      .sort((a, b) => a.sequence - b.sequence);
  }

  /**
   * Stores the operation, then flushes. Throws if the storage is full.
   * @param {Omit<QueuedOperation, "key" | "sequence">} fields
   */
  enqueueOperation(fields) {
    // `crypto.randomUUID` is unavailable over plain HTTP.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const sequence = (this.listOperations().at(-1)?.sequence ?? 0) + 1;
    this.#storeOperation({ ...fields, key, sequence });
    return this.flushOperations();
  }

  /**
   * Sends a rejected operation again, with its original key and time.
   * @param {QueuedOperation} operation
   * @param {{force?: boolean}} [changes]
   */
  retryOperation(operation, changes) {
    this.#storeOperation({ ...operation, ...changes, rejection: undefined });
    return this.flushOperations();
  }

  /** @param {QueuedOperation} operation */
  removeOperation({ key }) {
    this.#storage.removeItem(STORAGE_PREFIX + key);
    this.#onChange();
  }

  /** Sends the unsent operations in order. Flushes never overlap, and waiting ones are coalesced. */
  flushOperations() {
    if (!this.#isFlushScheduled) {
      this.#isFlushScheduled = true;
      const startFlush = () => {
        this.#isFlushScheduled = false;
        return this.#sendUnsent();
      };
      this.#lastFlush = this.#lastFlush.then(startFlush, startFlush);
    }
    return this.#lastFlush;
  }

  async #sendUnsent() {
    this.lastError = undefined;
    for (;;) {
      const operation = this.listOperations().find(({ rejection }) => !rejection);
      if (!operation) return;
      try {
        await this.#sendOperation(operation);
      } catch (error) {
        if (!isRejection(error)) {
          this.lastError = error;
          return;
        }
        const { status, message: detail, code, incidents } = error;
        this.#storeOperation({ ...operation, rejection: { status, detail, code, incidents } });
        continue;
      }
      this.removeOperation(operation);
    }
  }

  /** @param {QueuedOperation} operation */
  #storeOperation(operation) {
    this.#storage.setItem(STORAGE_PREFIX + operation.key, JSON.stringify(operation));
    this.#onChange(operation.rejection && operation);
  }
}

/**
 * @param {unknown} error
 * @returns {error is ApiError}
 */
function isRejection(error) {
  return (
    error instanceof ApiError && error.status < 500 && !RETRYABLE_STATUSES.includes(error.status)
  );
}
