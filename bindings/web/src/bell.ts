// A worker receives no messages while it searches, and to terminate it would lose what it has learned. A bell is
// one bit that it can look at meanwhile. Shared memory needs special headers in a browser; without them the bit is
// whether the address of an empty blob has been revoked.

export type Bell = Int32Array | string;

export function makeBell(): Bell {
  const canShare = globalThis.crossOriginIsolated ?? typeof SharedArrayBuffer === "function";
  return canShare ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());
}

/** This also frees it. */
export function ring(bell: Bell): void {
  if (typeof bell === "string") URL.revokeObjectURL(bell);
  else Atomics.store(bell, 0, 1);
}

/** For a worker. It may take a few milliseconds. */
export function hasRung(bell: Bell): boolean {
  if (typeof bell !== "string") return Atomics.load(bell, 0) === 1;
  const request = new XMLHttpRequest();
  request.open("GET", bell, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
