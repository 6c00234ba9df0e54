"""Soft sounds, each a few decaying sine waves."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

type Name = Literal["stone", "counter", "pass", "win", "loss", "draw", "low time"]

RATE = 22_050
BUFFER = 1024  # large enough that a silent mixer costs almost nothing
LOUDNESS = 0.22
ATTACK_SECONDS = 0.002


class Tone(NamedTuple):
    start: float
    hertz: float
    decay: float  # seconds in which it falls to 1/e
    level: float = 1.0


def _knock(start: float, hertz: float, level: float = 1.0) -> list[Tone]:
    """Overtones that are not in tune with each other, as in wood."""
    modes = ((1, 0.022, 1.0), (2.3, 0.012, 0.5), (4.1, 0.006, 0.3))
    return [Tone(start, hertz * ratio, decay, level * share) for ratio, decay, share in modes]


def _chime(*notes: float) -> list[Tone]:
    return [
        Tone(0.13 * beat, hertz * overtone, 0.24 / overtone, 0.55 / overtone**2)
        for beat, hertz in enumerate(notes)
        for overtone in (1, 2)
    ]


def _chord(start: float, decay: float, level: float, *notes: float) -> list[Tone]:
    return [Tone(start, hertz, decay, level) for hertz in notes]


TONES: dict[Name, list[Tone]] = {
    "stone": _knock(0, 420),
    "counter": [*_knock(0, 620), *_knock(0.16, 660, 0.35), *_knock(0.22, 700, 0.12)],
    "pass": _chime(440, 392),
    # A bright fanfare that ends on a major chord, against two low notes that sink gently.
    "win": [
        *_chime(523.3, 659.3, 784, 1046.5, 784),
        *_chord(0.68, 0.42, 0.4, 659.3, 784, 1046.5, 1318.5),
    ],
    "loss": [*_chord(0, 0.2, 0.45, 329.6, 392), *_chord(0.36, 0.34, 0.4, 261.6, 329.6)],
    "draw": _chime(523.3, 523.3),
    "low time": _chime(880),
}


def samples(name: Name) -> NDArray[np.int16]:
    length = max(tone.start + 7 * tone.decay for tone in TONES[name])
    moments = np.arange(int(length * RATE)) / RATE
    wave = np.zeros_like(moments)
    for start, hertz, decay, level in TONES[name]:
        age = np.maximum(moments - start, 0)
        envelope = np.minimum(age / ATTACK_SECONDS, 1) * np.exp(-age / decay)
        wave += level * envelope * np.sin(2 * np.pi * hertz * age)
    return (wave * LOUDNESS * np.iinfo(np.int16).max).astype(np.int16)


class Sounds:
    """The audio device can be slow to open, so it has a thread. With no device, no sound."""

    def __init__(self) -> None:
        self.muted = False
        self._thread = ThreadPoolExecutor(1, "sound")
        self._made: dict[Name, pygame.mixer.Sound] = {}
        self._tried = False

    def play(self, name: Name) -> None:
        if not self.muted:
            self._thread.submit(self._play, name)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._made.clear()

    def _play(self, name: Name) -> None:
        if not self._tried:
            self._tried = True
            with suppress(pygame.error):
                pygame.mixer.init(RATE, -16, 1, BUFFER, allowedchanges=0)
        if pygame.mixer.get_init():
            if name not in self._made:
                self._made[name] = pygame.mixer.Sound(buffer=samples(name).tobytes())
            self._made[name].play()
