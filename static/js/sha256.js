// SHA-256 and its HMAC, as FIPS 180-4 and RFC 2104 give them. Browsers keep their own for HTTPS,
// and a family's site is often plain HTTP.
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** From an array of bytes to another. */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const input = new DataView(padded.buffer);
  padded.set([...bytes, 0x80]);
  input.setUint32(padded.length - 4, bytes.length * 8);
  let state = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => input.getInt32(block + 4 * index));
    let [a, b, c, d, e, f, g, h] = state;
    for (let round = 0; round < 64; round++) {
      const [x, y] = [words[round - 15], words[round - 2]];
      words[round] ??= (words[round - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + words[round - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10))) | 0;
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[round] + words[round];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, index) => (word + state[index]) | 0);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

/** For a key of at most 64 bytes. */
export function hmac(key, text) {
  const pad = (mask) => Array.from({ length: 64 }, (_, index) => (key[index] ?? 0) ^ mask);
  return sha256([...pad(0x5c), ...sha256([...pad(0x36), ...new TextEncoder().encode(text)])]);
}
