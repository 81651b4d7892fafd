"""Records the clips that the English voice lacks, and drops those that it no longer needs.

Piper is large and is not a dependency, so give it a throwaway environment. LAME must be on PATH.

    python -m venv /tmp/piper && /tmp/piper/bin/pip install -e ".[test]" piper-tts huggingface_hub
    /tmp/piper/bin/python -m tools.make_voice
"""

import json
import subprocess
from functools import cache
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from kiosk.screen.recordings import INDEX, RECORDINGS, clip_name, words
from tools.voice_script import script

_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
_FOR_CHILDREN = SynthesisConfig(length_scale=1.15)  # a little slower
_QUIET = 0.005  # low enough to keep the f of "four"
_MARGIN = 0.02  # seconds left round a clip. The encoder adds more, and the page evens it out.
_SHORT = 1.25  # seconds. A lone number, name or key has no sentence to explain it, so it gets more bits.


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
    said = script()
    index = {key: clip_name(words(text)) for key, text in said.items()}
    texts = {name: said[key] for key, name in index.items()}
    with ZipFile(RECORDINGS, "a") as old:
        files = {name: old.read(name) for name in old.namelist() if name in texts}
    for name in sorted(texts.keys() - files.keys()):
        print(texts[name], flush=True)
        files[name] = record(texts[name])
    files[INDEX] = json.dumps(index, sort_keys=True, indent=0).encode()
    with ZipFile(RECORDINGS, "w") as new:
        for name in sorted(files):
            new.writestr(ZipInfo(name), files[name], ZIP_DEFLATED, 9)
    print(f"{len(texts)} clips, {RECORDINGS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
