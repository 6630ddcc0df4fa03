// Computes the samples of every sound. Each call gives a slightly different one, as real dice and chips do.
// It needs no browser, so the tests can check the levels.

export const SAMPLE_RATE = 22050;

/** One struck tone: its start and the time in which it dies away, in seconds, and its pitch and level. @typedef {{at: number, decay: number, hertz: number, level: number}} Tone */

const SILENT = 0.002; // A tone has died away at this part of its level.
const PEAK = 0.45; // No sound is louder, so that two can overlap without clipping.

/** @param {number} value @param {number} spread as a part of `value` */
const about = (value, spread) => value * (1 + spread * (2 * Math.random() - 1));

/** @param {number} at @param {number} hertz @param {number} level @param {number} decay @param {number[]} ratios of the overtones, each of which is weaker and shorter @returns {Tone[]} */
const strike = (at, hertz, level, decay, ratios) =>
  ratios.map((ratio, n) => ({
    at,
    hertz: hertz * ratio,
    level: level / (n + 1),
    decay: decay / (1 + n / 2),
  }));

/** Hard plastic. @param {number} at @param {number} level */
const click = (at, level) => strike(at, about(1700, 0.35), level, 0.035, [1, 1.6, about(2.7, 0.1)]);

/** @param {number} at @param {number} level */
const clink = (at, level) => strike(at, about(2500, 0.1), level, 0.16, [1, about(1.47, 0.03), 2.3]);

/** A soft knock on the table. @param {number} at @param {number} level */
const thud = (at, level, hertz = 210) => strike(at, about(hertz, 0.12), level, 0.11, [1, 1.9, 3.1]);

/** @param {number[]} semitones above the A of 440 Hz @param {number} step in seconds */
function tune(semitones, step, level = 0.16, decay = 0.7) {
  const pitch = about(440, 0.01);
  return semitones.flatMap((semitone, n) =>
    strike(n * step, pitch * 2 ** (semitone / 12), about(level, 0.1), decay, [1, 2, 3]),
  );
}

/** Strike about every `gap` seconds. @param {number} seconds @param {number} gap @param {number} spread @param {(at: number) => Tone[]} hit */
function repeat(seconds, gap, spread, hit) {
  const tones = [];
  for (let at = 0; at < seconds; at += about(gap, spread)) tones.push(...hit(at));
  return tones;
}

/** Those that can be of any length take it in seconds. @satisfies {Record<string, (seconds: number) => Tone[]>} */
export const SOUNDS = {
  rattle: (seconds) => repeat(seconds, 0.04, 0.7, (at) => click(at, about(0.12, 0.6))),
  drum: (seconds) =>
    repeat(seconds, 0.045, 0.08, (at) => {
      const level = 0.04 + (0.1 * at) / seconds;
      return [...thud(at, level, 190), ...click(at, level / 2)];
    }),
  land: () => [...thud(0, 0.2), ...click(0, 0.14), ...click(about(0.06, 0.3), 0.06)],
  chip: () => [...clink(0, 0.16), ...clink(about(0.05, 0.3), 0.08)],
  pot: () => [...thud(0, 0.14, 330), ...repeat(0.16, 0.05, 0.4, (at) => clink(at, 0.12 - at / 2))],
  keep: () => tune([10], 0, 0.08, 0.25),
  sweep: (seconds) => repeat(seconds, 0.06, 0.6, (at) => clink(at, about(0.06, 0.5))),
  out: () => tune([-2, -3, -4, -9], 0.16, 0.15, 0.6),
  back: () => tune([3, 7, 10, 15, 19], 0.07),
  win: () => [...tune([3, 7, 10, 15, 10, 15, 19, 22], 0.12, 0.14, 1.2), ...tune([-9, -2, 3], 0.42, 0.1, 1.5)],
  rivalWin: () => tune([10, 7, 3], 0.18, 0.13, 1),
  turn: () => tune([7, 12], 0.14),
  next: () => tune([4], 0),
  nudge: () => tune([12, 7, 12, 7, 12], 0.16, 0.22, 0.35),
};

/** @param {keyof typeof SOUNDS} name @param {number} seconds */
export function synthesize(name, seconds) {
  const tones = SOUNDS[name](seconds);
  const end = Math.max(...tones.map(({ at, decay }) => at + decay));
  const samples = new Float32Array(Math.ceil(end * SAMPLE_RATE) + 1);
  for (const tone of tones) add(samples, tone);
  let peak = PEAK;
  for (let n = 0; n < samples.length; n++) peak = Math.max(peak, Math.abs(samples[n]));
  if (peak > PEAK) for (let n = 0; n < samples.length; n++) samples[n] *= PEAK / peak;
  return samples;
}

/** A dying sine follows from its last two samples, which is far cheaper than `Math.sin`. @param {Float32Array} samples @param {Tone} tone */
function add(samples, { at, decay, hertz, level }) {
  const [start, length] = [Math.floor(at * SAMPLE_RATE), Math.floor(decay * SAMPLE_RATE)];
  const [angle, fade] = [(2 * Math.PI * hertz) / SAMPLE_RATE, SILENT ** (1 / length)];
  const [a, b] = [2 * fade * Math.cos(angle), -fade * fade];
  let before = 0;
  let now = level * Math.sin(angle);
  for (let n = start; n < start + length; n++) {
    samples[n] += now;
    const next = a * now + b * before;
    before = now;
    now = next;
  }
}
