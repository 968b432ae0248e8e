"""Prints the disagreements in groups, and then their counts."""

from collections import defaultdict
from pathlib import Path

from .comparison import Comparison, Disagreement

# The places of a group mostly have one cause, and a few of them are enough to find it.
PLACES_PER_GROUP = 8
# Texts are cut to these numbers of characters, so that a place fits on a line of a wide terminal.
TEXT_WIDTH = 30
CONTEXT_WIDTH = 70


def printable(text: str) -> str:
    """The text with escapes in place of the characters that a terminal would act on."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def print_places(comparisons: list[Comparison], list_all: bool) -> None:
    """Prints a group for each language and pair of names, with a language's largest group first."""
    for language, files in _by_language(comparisons).items():
        groups: dict[str, list[Disagreement]] = defaultdict(list)
        for file in files:
            for place in file.disagreements:
                groups[f"lexer {place.lexer_name}, both layers {place.syntax_name}"].append(place)
        for names, places in sorted(groups.items(), key=lambda group: -len(group[1])):
            print(printable(f"{language}: {names} ({len(places)})"))
            shown = places if list_all else _varied(places)
            for place in shown:
                print(f"  {_describe(place)}")
            if len(shown) < len(places):
                print(f"  and {len(places) - len(shown)} more")
            print()


def print_counts(comparisons: list[Comparison]) -> None:
    print(f"{'language':<18}{'files':>7}{'lines':>10}{'places':>8}")
    for label, files in [*_by_language(comparisons).items(), ("total", comparisons)]:
        lines = sum(file.line_count for file in files)
        places = sum(len(file.disagreements) for file in files)
        print(f"{printable(label):<18}{len(files):>7}{lines:>10}{places:>8}")


def _by_language(comparisons: list[Comparison]) -> dict[str, list[Comparison]]:
    languages = defaultdict(list)
    for comparison in sorted(comparisons, key=lambda comparison: comparison.language):
        languages[comparison.language].append(comparison)
    return languages


def _varied(places: list[Disagreement]) -> list[Disagreement]:
    """A few of the places, in their order. Those whose text is new come before those that repeat a text."""
    first_with_text: dict[str, int] = {}
    for index, place in enumerate(places):
        first_with_text.setdefault(place.text, index)
    ranked = sorted(range(len(places)), key=lambda index: first_with_text[places[index].text] != index)
    return [places[index] for index in sorted(ranked[:PLACES_PER_GROUP])]


def _describe(place: Disagreement) -> str:
    path = place.path.relative_to(Path.cwd()) if place.path.is_relative_to(Path.cwd()) else place.path
    text = place.text if len(place.text) <= TEXT_WIDTH else place.text[:TEXT_WIDTH] + "…"
    context_start = max(0, place.column - CONTEXT_WIDTH // 2)
    context = place.line_text[context_start : context_start + CONTEXT_WIDTH].strip()
    return printable(f"{path}:{place.line}:{place.column}: «{text}» in {context}")
