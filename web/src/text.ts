// The build gives these to wasm-bindgen's code, since the jsdom of Jest has neither global.

import { strFromU8, strToU8 } from "fflate";

export class Utf8Decoder {
  decode(bytes = new Uint8Array()): string {
    return strFromU8(bytes);
  }
}

export class Utf8Encoder {
  encode(text: string): Uint8Array {
    return strToU8(text);
  }
}
