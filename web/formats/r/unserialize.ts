import { checkLimit } from "../../../shared/limits.ts";
import {
  character,
  itemsOf,
  NULL,
  namedList,
  namesOf,
  numbersOf,
  type RValue,
  stringsOf,
} from "./value.ts";

// The layout is in "R Internals", under Serialization Formats. Code is stepped over, and never run.

const TYPE = {
  symbol: 1,
  pair: 2,
  closure: 3,
  environment: 4,
  promise: 5,
  call: 6,
  special: 7,
  builtin: 8,
  string: 9,
  logical: 10,
  integer: 13,
  double: 14,
  complex: 15,
  character: 16,
  dots: 17,
  list: 19,
  expression: 20,
  bytecode: 21,
  pointer: 22,
  weakReference: 23,
  raw: 24,
  s4: 25,
  altrep: 238,
  attributedPair: 239,
  attributedCall: 240,
  sharedUse: 243,
  sharedDefinition: 244,
  persistent: 247,
  package: 248,
  namespace: 249,
  reference: 255,
};
const PAIRS = [TYPE.pair, TYPE.closure, TYPE.promise, TYPE.call, TYPE.dots];
/** NULL, the global environment and others that are all in their type. */
const CONSTANTS = [0, 241, 242, 250, 251, 252, 253, 254];
const FLAG = { attributes: 1 << 9, tag: 1 << 10, latin1: 1 << 14, utf8: 1 << 15 };

/** Windows' names for the code pages that TextDecoder knows by others. */
const CODE_PAGES: Record<string, string> = {
  CP874: "windows-874",
  CP932: "shift_jis",
  CP936: "gbk",
  CP949: "euc-kr",
  CP950: "big5",
};

/** 1:n is saved as three numbers. Beyond so many numbers in all, such sequences are not spelled out. */
const SEQUENCES = 50_000_000;

class Unserializer {
  private at = 0;
  private objects = 0;
  private spelled = 0;
  private readonly references: RValue[] = [];
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly file: string;
  private readonly little: boolean;
  private readonly utf8 = new TextDecoder();
  /** R itself reads "latin1" so. */
  private readonly latin1 = new TextDecoder("windows-1252");
  private native = this.latin1;

  constructor(bytes: Uint8Array, file: string, encoding: string | null) {
    [this.bytes, this.file] = [bytes, file];
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.little = this.take(2)[0] === "B".charCodeAt(0);
    const version = this.integer();
    this.take(8);
    const stated = version > 2 ? this.utf8.decode(this.take(this.integer())) : "";
    const name = encoding ?? CODE_PAGES[stated] ?? stated;
    if (encoding || /^(cp125|iso-?8859|euc-|gb|big5|shift|koi8|windows)/i.test(name))
      this.native = new TextDecoder(name);
  }

  private take(length: number): Uint8Array {
    if (!(length >= 0 && this.at + length <= this.bytes.length)) throw new RangeError();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  private integer(): number {
    this.at += 4;
    return this.view.getInt32(this.at - 4, this.little);
  }

  /** A vector's length, if the file has room for its items. */
  private length(itemSize: number): number {
    const length = this.integer();
    if (length < 0 || this.at + length * itemSize > this.bytes.length) throw new RangeError();
    return length;
  }

  /** Copied as integers, since bit64 keeps its numbers in the bits of doubles. */
  private numbers(size: 4 | 8): ArrayBuffer {
    const words = new Int32Array((this.length(size) * size) / 4);
    const swap = size === 8 && !this.little ? 1 : 0;
    for (let i = 0; i < words.length; i++) words[i ^ swap] = this.integer();
    return words.buffer;
  }

  private string(flags = this.integer()): string | null {
    if ((flags & 255) !== TYPE.string) throw new RangeError();
    const length = this.integer();
    if (length === -1) return null;
    const bytes = this.take(length);
    const text = this.utf8.decode(bytes);
    // Text that is not marked is often UTF-8, whatever the session's own encoding was.
    const decoder =
      flags & FLAG.latin1
        ? this.latin1
        : !(flags & FLAG.utf8) && text.includes("\ufffd")
          ? this.native
          : null;
    return decoder ? decoder.decode(bytes, { stream: true }) + decoder.decode() : text;
  }

  private strings(): RValue {
    return character(Array.from({ length: this.length(8) }, () => this.string()));
  }

  private remember(value: RValue): RValue {
    this.references.push(value);
    return value;
  }

  private skip(count: number): void {
    for (let i = 0; i < count; i++) this.read();
  }

  /** A chain of pairs, as a list with their tags for names. */
  private pairs(first: number): RValue {
    const [names, values]: [string[], RValue[]] = [[], []];
    let flags = first;
    for (; PAIRS.includes(flags & 255); flags = this.integer()) {
      if (flags & FLAG.attributes) this.read();
      names.push(flags & FLAG.tag ? ((this.read().values[0] as string) ?? "") : "");
      values.push(this.read());
    }
    this.read(flags);
    return (first & 255) === TYPE.pair ? namedList(names, values) : NULL;
  }

  private withAttributes(value: RValue): RValue {
    const pairs = this.read();
    const values = itemsOf(pairs);
    return { ...value, attributes: new Map(namesOf(pairs).map((name, i) => [name, values[i]])) };
  }

  /** A vector that R kept in a short form. */
  private altrep(): RValue {
    const [kind] = stringsOf(itemsOf(this.read())[0] ?? NULL);
    const state = this.read();
    const [inner = NULL] = itemsOf(state);
    if (kind?.startsWith("wrap_")) return inner;
    if (kind === "deferred_string") {
      const numbers = numbersOf(inner);
      const missing = inner.type === "double" ? Number.NaN : -(2 ** 31);
      return character(Array.from(numbers, (x) => (Object.is(x, missing) ? null : shown(x))));
    }
    const [length, first, step] = numbersOf(state);
    if (!kind?.startsWith("compact_") || !(length >= 0 && this.spelled + length <= SEQUENCES))
      return NULL;
    this.spelled += length;
    return { type: "double", values: new Float64Array(length).map((_, i) => first + i * step) };
  }

  private skipBytecode(): void {
    this.read();
    for (let left = this.length(4); left > 0; left--) {
      const type = this.integer();
      if (type === TYPE.bytecode) this.skipBytecode();
      else this.skipCall(type);
    }
  }

  /** Within bytecode, calls have a layout of their own. */
  private skipCall(first: number): void {
    for (let type = first; ; type = this.integer()) {
      if (type === TYPE.sharedUse) return void this.integer();
      if (type === TYPE.sharedDefinition) [, type] = [this.integer(), this.integer()];
      const attributed = type === TYPE.attributedCall || type === TYPE.attributedPair;
      if (!attributed && type !== TYPE.call && type !== TYPE.pair) return void this.read();
      this.skip(attributed ? 2 : 1);
      this.skipCall(this.integer());
    }
  }

  /** What follows the flags of an object whose attributes come last. */
  private body(type: number): RValue {
    switch (type) {
      case TYPE.logical:
        return { type: "logical", values: new Int32Array(this.numbers(4)) };
      case TYPE.integer:
        return { type: "integer", values: new Int32Array(this.numbers(4)) };
      case TYPE.double:
        return { type: "double", values: new Float64Array(this.numbers(8)) };
      case TYPE.character:
        return this.strings();
      case TYPE.list:
      case TYPE.expression:
        return { type: "list", values: Array.from({ length: this.length(4) }, () => this.read()) };
      case TYPE.complex:
        this.take(16 * this.integer());
        return NULL;
      case TYPE.raw:
      case TYPE.special:
      case TYPE.builtin:
        this.take(this.integer());
        return NULL;
      case TYPE.bytecode:
        this.integer();
        this.skipBytecode();
        return NULL;
      case TYPE.pointer:
        this.remember(NULL);
        this.skip(2);
        return NULL;
      case TYPE.weakReference:
        return this.remember(NULL);
      case TYPE.s4:
        return NULL;
      default:
        throw new RangeError();
    }
  }

  read(flags = this.integer()): RValue {
    const type = flags & 255;
    checkLimit("objects in an R file", ++this.objects, { file: this.file });
    if (CONSTANTS.includes(type)) return NULL;
    if (PAIRS.includes(type)) return this.pairs(flags);
    switch (type) {
      case TYPE.reference:
        return this.references[(flags >>> 8 || this.integer()) - 1] ?? NULL;
      case TYPE.symbol:
        return this.remember(character([this.string()]));
      case TYPE.string:
        return character([this.string(flags)]);
      case TYPE.persistent:
      case TYPE.package:
      case TYPE.namespace:
        this.integer();
        this.strings();
        return this.remember(NULL);
      case TYPE.environment:
        this.integer();
        this.remember(NULL);
        this.skip(4);
        return NULL;
      case TYPE.altrep:
        return this.withAttributes(this.altrep());
      default: {
        const value = this.body(type);
        return flags & FLAG.attributes ? this.withAttributes(value) : value;
      }
    }
  }
}

/** A number to the fifteen digits that R shows. */
export const shown = (x: number): string =>
  String(Number.isInteger(x) ? x : Number(x.toPrecision(15)));

/** Throws a RangeError where the bytes are not what R writes. `encoding` is that of unmarked text. */
export function unserialize(bytes: Uint8Array, file: string, encoding: string | null): RValue {
  return new Unserializer(bytes, file, encoding).read();
}
