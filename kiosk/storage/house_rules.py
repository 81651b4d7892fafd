"""A family's own rules, saved under a name as TOML."""

import json
import re
import tomllib
import unicodedata
from pathlib import Path

from kiosk.errors import InputError, UsageError
from kiosk.storage.home import home, save
from kiosk.storage.text_files import read_text
from referee.formats.settings import as_settings, preset, with_settings
from referee.rules import DEFAULT_PRESET, PRESETS, Rules, RulesError

VERSION = 4
_MOST_BYTES = 65_536
_PLAIN_PUNCTUATION = str.maketrans("“”„‘’\u00a0", '"""\'\' ')
_BARE_KEY = re.compile(r"^[ \t]*(\w[\w -]*?)[ \t]*=", re.MULTILINE)
_BARE_VALUE = re.compile(r"^(\S+ =)[ \t]*([A-Za-z][\w -]*?|\d+(?: *[,+] *\d+)+)(?=[ \t]*(#|$))", re.MULTILINE)


def named_rules(name: str) -> Rules:
    """The house rules saved under that name, or else a preset."""
    return load_rules(_path(name)) if is_saved(name) else preset(name, others=saved_names())


def is_saved(name: str) -> bool:
    """A later preset, such as `addition`, gives way to rules that were already saved under its name."""
    known = PRESETS.get(_file_name(name))
    return _file_name(name) in saved_names() and not (known and known.needs_version == 1)


def saved_names() -> list[str]:
    return sorted(unicodedata.normalize("NFC", path.stem) for path in (home() / "rules").glob("*.toml"))


def save_rules(name: str, rules: Rules, *, replace: bool = False) -> Path:  # english
    if not re.fullmatch(r"\w[\w-]{0,39}", _file_name(name)):
        raise UsageError(f"Cannot save rules as {name!r}. Use up to 40 letters, digits, spaces and dashes.")
    if _file_name(name) in PRESETS and not is_saved(name):
        raise UsageError(f"{name!r} is a preset. Choose another name for your own rules.")
    if _file_name(name) in saved_names() and not replace:
        raise UsageError(f"There are already rules saved as {name!r}. Add --replace, or choose another name.")
    base, _ = as_settings(rules)
    settings = {"version": rules.needs_version, "preset": base} | {
        k: getattr(rules, k) for k in rules.changes(PRESETS[base])
    }
    # Numbers, lists and these plain words are written the same in JSON and TOML.
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
    save(_path(name), "".join(["# House rules for the War table\n", *lines]).encode())
    return _path(name)


def load_rules(path: Path) -> Rules:  # english
    """A page leaves out a file that is refused, so only a command says why."""
    text = read_text(path, most_bytes=_MOST_BYTES).translate(_PLAIN_PUNCTUATION)
    try:
        # People write words as they say them: with spaces, and without quotes.
        text = _BARE_KEY.sub(lambda key: f"{key[1].replace(' ', '_')} =", text)
        table = tomllib.loads(_BARE_VALUE.sub(r'\1 "\2"', text))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'{path} is not TOML: {error}. Write one setting a line: won_cards = "pile"'
        ) from error
    settings = {key.lower(): value for key, value in table.items()}
    if str(version := settings.pop("version", 1)) not in map(str, range(1, VERSION + 1)):
        raise InputError(
            f"{path} is version {version} of house rules, and this wartable reads {VERSION}. Upgrade it."
        )
    try:
        base = preset(str(settings.pop("preset" if "preset" in settings else "rules", DEFAULT_PRESET)))
        return with_settings(base, [f"{key}={value}" for key, value in settings.items()])
    except RulesError as error:
        raise InputError(f"{path}: {error}") from error


def _file_name(name: str) -> str:
    words = re.sub("['’]", "", unicodedata.normalize("NFC", name.strip().lower()))
    return re.sub(r"[\s_-]+", "-", words)


def _path(name: str) -> Path:
    return home() / "rules" / f"{_file_name(name)}.toml"
