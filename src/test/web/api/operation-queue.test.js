import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../../main/web/api/client.js";
import { OperationQueue } from "../../../main/web/api/operation-queue.js";

function createStorage() {
  const items = new Map([["language", "es"]]);
  return {
    get length() {
      return items.size;
    },
    // A browser lists keys in any order.
    key: (index) => [...items.keys()].reverse()[index],
    getItem: (name) => items.get(name),
    setItem: (name, value) => items.set(name, value),
    removeItem: (name) => items.delete(name),
  };
}

const createQueue = (storage, sendOperation) =>
  new OperationQueue(storage, sendOperation, () => {});
const createOperation = (id) => ({ incident: 1, id, action: "close", at: "2026-05-01T03:00:00Z" });
const failWithStatus = (status, code) => () => Promise.reject(new ApiError(status, "detail", code));

test("operations survive a reload, and are sent in order with their original time", async () => {
  const storage = createStorage();
  const offline = createQueue(storage, failWithStatus(ApiError.NO_RESPONSE));
  for (const id of ["V-1", "V-2", "V-3"]) await offline.enqueueOperation(createOperation(id));

  const sent = [];
  const reloaded = createQueue(storage, async ({ id, at }) => sent.push(`${id} ${at}`));
  await reloaded.flushOperations();

  assert.deepEqual(
    sent,
    ["V-1", "V-2", "V-3"].map((id) => `${id} 2026-05-01T03:00:00Z`),
  );
  assert.deepEqual(reloaded.listOperations(), []);
});

test("concurrent flushes send each operation once", async () => {
  const sent = [];
  const queue = createQueue(createStorage(), async ({ id }) => {
    await new Promise(setImmediate);
    sent.push(id);
  });
  await Promise.all([
    queue.enqueueOperation(createOperation("V-1")),
    queue.flushOperations(),
    queue.enqueueOperation(createOperation("V-2")),
    queue.flushOperations(),
  ]);
  assert.deepEqual(sent, ["V-1", "V-2"]);
});

test("a lost response is retried with the same key, which no other operation has", async () => {
  const keys = [];
  const queue = createQueue(createStorage(), async ({ key }) => {
    if (keys.push(key) === 1) throw new ApiError(ApiError.NO_RESPONSE);
  });
  await queue.enqueueOperation(createOperation("V-1"));
  await queue.enqueueOperation(createOperation("V-1"));
  assert.equal(keys.length, 3);
  assert.equal(keys[1], keys[0]);
  assert.notEqual(keys[2], keys[0]);
});

for (const status of [401, 429, 500, 503]) {
  test(`status ${status} stops the flush and keeps the operations unsent`, async (context) => {
    const sendOperation = context.mock.fn(failWithStatus(status));
    const queue = createQueue(createStorage(), sendOperation);
    queue.enqueueOperation(createOperation("V-1"));
    await queue.enqueueOperation(createOperation("V-2"));
    assert.equal(sendOperation.mock.callCount(), 1);
    assert.deepEqual(
      queue.listOperations().map(({ rejection }) => rejection),
      [undefined, undefined],
    );
    assert.equal(queue.lastError.status, status);
  });
}

test("a rejected operation is reported, blocks no other, and stays until it is retried", async () => {
  const [sent, reported] = [[], []];
  const sendOperation = async ({ id, force }) => {
    if (id === "V-1" && !force) throw new ApiError(409, "would flood", "flooding");
    sent.push(id);
  };
  const queue = new OperationQueue(createStorage(), sendOperation, (rejected) => {
    if (rejected) reported.push(rejected.id);
  });
  queue.enqueueOperation(createOperation("V-1"));
  await queue.enqueueOperation(createOperation("V-2"));
  await queue.flushOperations();

  const [rejected] = queue.listOperations();
  assert.deepEqual([sent, reported], [["V-2"], ["V-1"]]);
  assert.deepEqual(rejected.rejection, { status: 409, detail: "would flood", code: "flooding" });

  await queue.retryOperation(rejected, { force: true });
  assert.deepEqual([sent, queue.listOperations()], [["V-2", "V-1"], []]);
});

test("a full storage fails the call, so the operation is never shown as queued", () => {
  const storage = createStorage();
  storage.setItem = () => {
    throw new Error("quota");
  };
  const queue = createQueue(storage, async () => {});
  assert.throws(() => queue.enqueueOperation(createOperation("V-1")), /quota/);
});
