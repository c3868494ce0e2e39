"""Splitting a card's text into sentences and words."""

import re
from functools import cache

_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IRREGULAR = {"an": "a", "has": "have", "are": "is", "does": "do", "dies": "die", "ones": "ones", "its": "its"}
_SPELLINGS = (
    (r"</?[bi]>|\[x\]", ""),
    (r"\|4\(([^,]*),[^)]*\)", r"\1"),
    ("\N{RIGHT SINGLE QUOTATION MARK}", "'"),
    ("[\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}]", '"'),
    (r"[\s_]+", " "),
    # Single quotation marks hold a text, or else a name.
    (r"(?<!\S)'([A-Z][^']*:[^']*)'(?!\w)", r'"\1"'),
    (r"(?<!\S)'([A-Z](?:[^']|'(?=\w))*)'(?!\w)", r"\1"),
)
_CONTRACTIONS = (
    (r"'ve\b", ""),
    (r"'re\b", " are"),
    (r"(twice) (\(except[^)]*\))", r"\2 \1"),
    (r"!\)", ")"),
    (r"n't\b", " not"),
    (r"\b([Ii]t)'s\b", r"\1 is"),
    (r"s'(?!\w)", "s's"),
    (r"\b(left|right)most", r"\1 most"),
    (r"\((\d+|\{\d\})\)", r" \1 "),
)
_WORD = re.compile(r"\"[^\"]*\"|\{\d\}|\d+|'s\b|[^\W\d]+|[^\s-]")
# A remark in brackets; or words, with any quotations and brackets among them, up to a full stop.
_SENTENCE = re.compile(
    r"""\s*(?: \( ((?:[^()]|\([^()]*\))*) \) \.?
        | (Casts\ When\ Bought) \.?
        | ( (?: "[^"]*(?<![.!])" | \((?![A-Z][^()]*[.!]\))[^()]*\) | (?<=\b[DMSJ]r)\. | [^.!"(] )+
            (?:"[^"]*")? ) [.!]* )""",
    re.VERBOSE,
)


def alternatives(text: str) -> list[str]:
    """Returns the texts that a card shows at different times, without markup. The first is the one to read."""
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    texts = [one.replace("@", "{0}").strip() for one in re.split(r'(?<=[.)"!])\s*@(?=\s*[A-Z])', text)]
    # "+{1} Health" is how a card shows "+{0}/+{1}" while {0} is 0.
    general = re.sub(r"\+\{\d\} (Attack|Health)|\+\{\d\}/\+\{\d\}", "", texts[0])
    same = [one for one in texts[1:] if re.sub(r"\+\{\d\}/\+\{\d\}", "", one) == general]
    return same[:1] + texts


def sentences(text: str) -> list[str] | None:
    """Returns the sentences, without full stops and without the brackets of a remark.

    None if anything else is left over.
    """
    found = list(_SENTENCE.finditer(text))
    if "".join(one[0] for one in found) != text:
        return None
    return [(one[1] or one[2] or one[3]).strip().rstrip(".!") for one in found]


def words(phrase: str) -> list[str]:
    """Splits a phrase into words, numbers and punctuation marks. A quotation is one word, and a hyphen is dropped."""
    parts = re.split(r'("[^"]*")', phrase)
    for pattern, replacement in _CONTRACTIONS:
        parts[::2] = (re.sub(pattern, replacement, part) for part in parts[::2])
    return _WORD.findall("".join(parts))


def stem(word: str) -> str:
    """Returns the word without its case, plural or third person."""
    word = word.lower()
    if word in _IRREGULAR or word.endswith(("ss", "us", "is", "'s")):
        return _IRREGULAR.get(word, word)
    return re.sub(r"(?<=[cs]h)es$|(?<=ss)es$|s$", "", re.sub("ies$", "y", word))


@cache
def stems(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem, words(phrase)))


def number(word: str) -> str | None:
    """Returns a figure, a number word or a template as the card language writes it, or None for any other word."""
    if word.lower() in _NUMBER_WORDS:
        return str(2 + _NUMBER_WORDS.index(word.lower()))
    if re.fullmatch(r"\{[0-5]\}", word):
        return f"n({word[1]})"
    return str(int(word)) if word.isdecimal() else None
