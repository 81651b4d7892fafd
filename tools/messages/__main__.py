"""Lists prose that is outside the catalogue."""

import sys

from tools.messages.finding import in_the_product

for found in in_the_product():
    if not found.message and found.file.startswith(tuple(sys.argv[1:]) or ""):
        print(f"{found.file}:{found.line}: {found.text[:70]}")
