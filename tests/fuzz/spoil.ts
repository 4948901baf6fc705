import fc from 'fast-check';

/** What parsers of text tend to trip on. */
const WORDS = [
  ...['', ' ', '\n', '\r', '\t', '\0', '\ufeff', '\u001b', '"', ',', ';', '#', '-', '.', ':', '[', ']', '{', '}'],
  ...['0', '-1', '0.5', '1e-9', '1e999', '4294967296', '9007199254740993', 'NaN', 'null', 'true', '[]', '{}', '""'],
  ...['__proto__', 'constructor', '&a ', '*a', '<<: ', '!!binary ', '!!set ', '? ', '---\n'],
];
const NUMBERS = [0, 1, 0x7f, 0xff, 0x7fff, 0xffff, 0x7fff_ffff, 0xffff_ffff];

type Edit = (bytes: Buffer, at: number) => Buffer;

const splice = (bytes: Buffer, at: number, length: number, put: Uint8Array | string) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + length)]);

const isInWord = (byte?: number) => byte !== undefined && /[\w.-]/.test(String.fromCharCode(byte));

function replaceWord(bytes: Buffer, at: number, word: string): Buffer {
  let [start, end] = [at, at];
  while (isInWord(bytes[start - 1])) start--;
  while (isInWord(bytes[end])) end++;
  return splice(bytes, start, end - start, word);
}

const overwrite = fc.nat(255).map(
  (byte): Edit =>
    (bytes, at) =>
      splice(bytes, at, 1, Buffer.of(byte)),
);
const edit = fc.oneof(
  { weight: 3, arbitrary: overwrite },
  {
    weight: 3,
    arbitrary: fc.constantFrom(...WORDS).map(
      (word): Edit =>
        (bytes, at) =>
          replaceWord(bytes, at, word),
    ),
  },
  fc.constantFrom(...WORDS).map(
    (word): Edit =>
      (bytes, at) =>
        splice(bytes, at, 0, word),
  ),
  fc.constantFrom(...NUMBERS).map(
    (number): Edit =>
      (bytes, at) =>
        splice(bytes, at, 4, new Uint8Array(Uint32Array.of(number).buffer)),
  ),
  fc.nat(40).map(
    (length): Edit =>
      (bytes, at) =>
        splice(bytes, at, length, ''),
  ),
  fc.nat(40).map(
    (length): Edit =>
      (bytes, at) =>
        splice(bytes, at, 0, bytes.subarray(at, at + length)),
  ),
  fc.constant<Edit>((bytes, at) => bytes.subarray(0, at)),
);

/** A good input with a few edits. They fall on or beside bytes other than zero, since padding is seldom read. */
export function spoiled(good: Buffer): fc.Arbitrary<Buffer> {
  const places = [...good.keys()].filter((at) => good[at] || good[at - 1] || good[at + 1]);
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(places.length - 1)), edit), { minLength: 1, maxLength: 3 });
  return edits.map((list) => list.reduce((bytes, [place, change]) => change(bytes, places[place]), good));
}
