// The WebAssembly takes any value for the type that it expects, and would misread it or write outside its memory.

export function asText(value: string, name: string): string {
  if (typeof value !== "string") throw wrongType(value, name, "a string");
  return value;
}

export function asJson(value: object, name: string): string {
  if (typeof value !== "object" || value === null) throw wrongType(value, name, "an object");
  return JSON.stringify(value);
}

export function asBytes(input: string | Uint8Array | ArrayBuffer): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw wrongType(input, "the input", "a string or bytes");
}

function wrongType(value: unknown, name: string, wanted: string): TypeError {
  const type = value === null ? "null" : typeof value;
  return new TypeError(`${name} must be ${wanted}, but its type is ${type}`);
}
