"""The sounds, rendered without a loudspeaker. Nobody has listened to them."""

import math

from tests.support import node

LEVELS = """({ SOUNDS, synthesize, SAMPLE_RATE }) => Object.fromEntries(Object.keys(SOUNDS).map((name) => [
  name,
  Array.from({ length: 20 }, () => {
    const samples = synthesize(name, 1.5);
    const peak = (part) => part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    const energy = samples.reduce((sum, sample) => sum + sample * sample, 0);
    return { peak: peak(samples), end: peak(samples.slice(-20)), energy, seconds: samples.length / SAMPLE_RATE };
  }),
]))"""


def test_every_sound_is_audible_leaves_headroom_fades_out_and_is_never_the_same(tmp_path):
    sounds = node.call(tmp_path, "ui/synth.js", LEVELS)
    assert {"rattle", "drum", "chip", "out", "back", "win", "rivalWin"} <= set(sounds)
    for name, takes in sounds.items():
        peaks = [20 * math.log10(take["peak"]) for take in takes]
        assert -24 < min(peaks) <= max(peaks) < -6, (name, peaks)
        assert max(take["end"] for take in takes) < 0.002, name  # A sound that is cut off would click.
        assert max(take["seconds"] for take in takes) < 2.5, name
        assert len({take["energy"] for take in takes}) == len(takes), name
    assert min(take["energy"] for take in sounds["win"]) > 2 * max(
        take["energy"] for take in sounds["rivalWin"]
    )
