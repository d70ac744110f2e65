declare module "@openpgp/seek-bzip" {
  const bzip: {
    decode(
      input: {
        readByte(): number;
        read(to: Uint8Array, at: number, length: number): number;
        eof(): boolean;
      },
      output: { writeByte(byte: number): void },
      multistream: boolean,
    ): void;
  };
  export default bzip;
}
