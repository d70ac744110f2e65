import { checkLimit } from "../../../shared/limits.ts";
import { type Input, inputOf, joinBytes } from "../bytes/input.ts";
import { walkXml, type XmlVisitor } from "../bytes/xml.ts";

/** The parts of a document that is a zip. Each is unpacked before it is parsed, to refuse too much early. */
export class Parts {
  readonly file: string;
  readonly names: string[];
  private readonly members: Input["members"];
  private unpacked = 0;

  constructor({ name, members }: Input) {
    this.file = name;
    this.members = members;
    this.names = [...(members?.keys() ?? [])];
  }

  async open(name: string): Promise<Input | undefined> {
    const chunks = this.members?.get(name);
    if (!chunks) return;
    const pieces: Uint8Array[] = [];
    for await (const piece of chunks()) {
      pieces.push(piece);
      this.unpacked += piece.length;
      checkLimit("bytes of unpacked text in a document", this.unpacked, { file: this.file });
    }
    return inputOf(this.file, joinBytes(pieces));
  }

  /** A part that is missing has nothing in it. */
  async walk(name: string, visitor: XmlVisitor): Promise<void> {
    const { file } = this;
    let depth = 0;
    await walkXml(file, (await this.open(name))?.chunks, {
      text: visitor.text,
      open(element, attributes) {
        checkLimit("levels of nesting", ++depth, { file });
        visitor.open?.(element, attributes);
      },
      close(element) {
        depth--;
        visitor.close?.(element);
      },
    });
  }
}
