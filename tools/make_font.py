"""Cuts the pages' typeface from the whole of Nunito, which is `ofl/nunito` in Google Fonts' repository.

pip install "fonttools[woff]"
python tools/make_font.py "Nunito[wght].ttf"
"""

import argparse
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONT = Path(__file__).parents[1] / "kiosk" / "screen" / "page" / "fonts" / "nunito.woff2"
_KEPT = {
    "Latin-1 and Latin Extended-A": "20-7E A0-17F",
    "Romanian, Azerbaijani, Sami, Welsh and the capital ß": "218-21B 18F 259 1E5-1E9 1EF 292 1E80-1E85 1E9E",
    "Vietnamese": "1A0-1A1 1AF-1B0 1EA0-1EF9",
    "accents, and those that combine": "2BB-2BC 2C6-2DD 300-328",
    "Cyrillic": "400-45F 490-491",
    "spaces, punctuation and signs": "2007-203A 2044 20AC 2116 2122 2212 2215",
}
# Nunito lacks the narrow no-break space of French, and the no-break hyphen. It has their breaking twins.
_TWINS = {0x202F: 0x2009, 0x2011: 0x2010}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("whole", type=Path, help="the variable font, upright")
    font = TTFont(parser.parse_args().whole, recalcTimestamp=False)
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap |= {lacking: table.cmap[twin] for lacking, twin in _TWINS.items()}
    cutter = subset.Subsetter(subset.Options(notdef_outline=True))
    cutter.populate(unicodes=subset.parse_unicodes(" ".join(_KEPT.values())))
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(FONT)
    print(f"{FONT.name}: {len(font.getBestCmap())} characters, {FONT.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
