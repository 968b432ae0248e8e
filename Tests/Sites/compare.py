"""Compares a site that was built with limn to the same site without it: compare.py WITH WITHOUT.

The pages must be the same but for the spans of tokens, so their text, numbers, marks and titles are intact.
"""

import re
import sys
from pathlib import Path

from pygments.token import STANDARD_TYPES

CLASSES = "|".join(filter(None, STANDARD_TYPES.values()))
# A token of one lexer's own type has further classes, as in `p p-Indicator`.
TOKEN = re.compile(rf'<span class="({CLASSES})(?: \1-[\w-]+)*">([^<]*)</span>')
# Material labels a block with its language, which is `text` for one that only limn has.
LABEL = re.compile(r'<div class="language-\S+ highlight"><span class="filename">[^<]*</span>')
PLAIN_LABEL = '<div class="language-text highlight"><span class="filename">Text Only</span>'
# Pygments leaves the name of a called method plain, so only limn can have made this.
CALLED_METHOD = '<span class="nf">title</span>'
FEATURES = ['class="hll"', "A title, numbers from 41", ">44<"]

with_limn, without_limn = map(Path, sys.argv[1:])
errors = []
index = (with_limn / "index.html").read_text()
errors += [f"the first page lacks {text}" for text in [CALLED_METHOD, *FEATURES] if text not in index]
if CALLED_METHOD in (without_limn / "index.html").read_text():
    errors.append("the site without limn has limn's tokens")

pages = sorted(page.relative_to(without_limn) for page in without_limn.rglob("*.html"))
token_count = 0
for page in pages:
    ours, count = TOKEN.subn(r"\2", (with_limn / page).read_text())
    token_count += count
    theirs = TOKEN.sub(r"\2", (without_limn / page).read_text())
    labels = zip(LABEL.findall(ours), LABEL.findall(theirs), strict=True)
    has_same_labels = all(other in (label, PLAIN_LABEL) for label, other in labels)
    if not has_same_labels or LABEL.sub("", ours) != LABEL.sub("", theirs):
        errors.append(f"{page} differs in more than its tokens")
print(f"{len(pages)} pages with {token_count} tokens")
sys.exit("\n".join(errors) or None)
