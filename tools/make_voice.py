"""Records the clips that the screen's voice lacks, and drops those that it no longer needs.

Piper is large and is not a dependency, so give it a throwaway environment. LAME must be on PATH.

    python -m venv /tmp/piper && /tmp/piper/bin/pip install -e . piper-tts huggingface_hub
    /tmp/piper/bin/python tools/make_voice.py
"""

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from calibration.advice import Advice
from kiosk.screen.aiming import AIMING
from kiosk.screen.ear_words import BY_EAR, KEYS
from kiosk.screen.little_ones import PICTURED_RULES
from kiosk.screen.speech import LARGEST_WHOLE, PARTS, RECORDINGS, clip_name, sentences, words
from kiosk.screen.words import COMPLAINTS, CUES, FINDINGS, QUIZ, WHAT_IS_WRONG
from kiosk.station.lesson import STEPS
from referee.cards import ACE, JOKER_RANK
from referee.rules import PRESETS, Rules
from referee.text.agreement import agreement
from referee.text.mascots import MASCOTS
from referee.text.phrases import PHRASES
from referee.text.wording import Wording

_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
_NOT_IN_PIECES = (
    "call.taken",
    "ask.",
    "answer.",
    "preset.",
    "unfinished",
    "rule.as-they-lie",
    "rule.levelled",
    "noted.handed",
)
# The sentences that changes.py and the referee's refusals make, with {it} for what varies.
_CHANGES = """Take back flip {it} to change how game {it} ended? Nothing to take back.
Nothing has been flipped in this game yet. Only the latest trick can be changed.
Count the cards to mend anything older. The counts become {it}. Then I'll say which cards to move.
Finish now? Fight this war to its end. Whoever has most wins this game."""
_FOR_CHILDREN = SynthesisConfig(length_scale=1.15)  # a little slower
_QUIET = 0.005  # low enough to keep the f of "four"
_MARGIN = 0.02  # seconds left round a clip. The encoder adds more, and the page evens it out.
_SHORT = 1.25  # seconds. A lone number, name or key has no sentence to explain it, so it gets more bits.


def whole_sentences() -> Iterator[str]:
    """What is said all the time is recorded in one breath."""
    say = Wording(Rules())
    ranks = range(2, JOKER_RANK + 1)
    for low, high in [*combinations(ranks, 2), (ACE, 2)]:
        yield say.sentence("beats", best=say.rank(high), other=say.rank(low))
    for rank in ranks:
        yield say.sentence("tie", number="two", ranks=PHRASES[f"ranks.{rank}"])
    for number in (2, 6, 10):
        yield from (say.sentence("takes", who=who, cards=say.cards(number)) for who in MASCOTS[:2])
    yield from (say.sentence("war.stake", cards=say.cards(number)) for number in (6, 10))
    yield from (say.sentence("war.lay", down=down) for down in ("one", "three"))
    yield from agreement(Wording(PRESETS["bicycle"]))
    yield from (say.sentence("call.taken", owner=who) for who in MASCOTS)
    yield from (*CUES.values(), WHAT_IS_WRONG, *(f"{text}." for text in COMPLAINTS.values()))
    yield from (f"Press {key.upper()}:" for key in KEYS)
    yield from PICTURED_RULES
    yield from AIMING.values()
    yield from (advice.value for advice in Advice)
    yield from (step.text for step in STEPS)


def pieces() -> Iterator[str]:
    """Anything else is put together from the phrases' fixed parts, and from what goes between them."""
    spoken = [phrase for key, phrase in PHRASES.items() if not key.startswith(_NOT_IN_PIECES)]
    for phrase in (*spoken, *BY_EAR.values(), *FINDINGS.values(), *QUIZ.values(), _CHANGES):
        yield from (part for text in sentences(phrase) for part in re.split(r"\{\w+\}(?:'s)?", text))
    yield from MASCOTS
    yield from (f"{who}'s" for who in MASCOTS)
    yield from ("minus", *(name for names in PARTS.values() for name in names))
    yield from (f"{who} {does}" for who in MASCOTS for does in ("takes", "has", "won."))
    yield f"{MASCOTS[0]} and {MASCOTS[1]} tied."
    yield from map(str, [*range(LARGEST_WHOLE + 1), 60, 70, 80, 90, "hundred", "thousand"])


@cache
def _voice() -> PiperVoice:
    hf_hub_download("rhasspy/piper-voices", f"{_VOICE}.json")
    return PiperVoice.load(hf_hub_download("rhasspy/piper-voices", _VOICE))


def record(text: str) -> bytes:
    chunks = list(_voice().synthesize(text, _FOR_CHILDREN))
    sound, rate = np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate
    loud, margin = np.flatnonzero(np.abs(sound) > _QUIET), round(_MARGIN * rate)
    trimmed = 0.85 * sound[max(0, loud[0] - margin) : loud[-1] + margin]
    # Every Safari decodes MP3. At a constant rate, it needs no header frame to tell its length.
    kilobits = 24 if len(trimmed) < _SHORT * rate else 16
    encode = f"lame --quiet -r -s {rate / 1000} -m m -q 2 -t -b {kilobits} --resample 16 --lowpass 7 - -"
    samples: bytes = (32767 * trimmed).astype("<i2").tobytes()
    return subprocess.run(encode.split(), input=samples, capture_output=True, check=True).stdout


def main() -> None:
    texts = [*pieces(), *(text for whole in whole_sentences() for text in sentences(whole))]
    script = {clip_name(words(text)): text.strip().lstrip(",:; ") for text in texts if words(text)}
    with ZipFile(RECORDINGS, "a") as old:
        clips = {name: old.read(name) for name in old.namelist() if name in script}
    for name in sorted(script.keys() - clips.keys()):
        print(script[name], flush=True)
        clips[name] = record(script[name])
    with ZipFile(RECORDINGS, "w") as new:
        for name in sorted(clips):
            new.writestr(ZipInfo(name), clips[name], ZIP_DEFLATED, 9)
    print(f"{len(clips)} clips, {RECORDINGS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
