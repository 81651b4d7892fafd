"""Simulated children follow each spoken remedy to the letter. Their stacks must equal the table's counts."""

import argparse
import sys
from collections import Counter

from rigs.remedies import follow_remedies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20_000)
    followed = list(filter(None, map(follow_remedies, range(parser.parse_args().seeds))))
    amiss = [f"{kind}: {fault}" for kind, fault in followed if fault]
    print(*amiss[:20], f"remedies  {len(followed)} {dict(Counter(kind for kind, _ in followed))}", sep="\n")
    print(f"amiss     {len(amiss)}")
    sys.exit(bool(amiss))


if __name__ == "__main__":
    main()
