"""Writes spoken numbers in digits, as dictation leaves them: `seven point six`, `one ten`."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = dict(zip((*_SMALL, *_TENS), (*range(20), *range(20, 100, 10)), strict=True))
_DIGIT = "|".join(_SMALL[:10])
_NUMBER = re.compile(
    rf"\b(?:(one|two) (?:hundred (?:and )?|oh )?)?"
    rf"(?:({'|'.join(_TENS)})(?:[ -]({_DIGIT}))?|({'|'.join(_SMALL)}))\b(?: point ({_DIGIT})\b)?"
)


def in_digits(text: str) -> str:
    return _NUMBER.sub(_digits, text.lower())


def _digits(number: re.Match) -> str:
    hundreds, tens, units, small, tenths = (_VALUES.get(word, 0) for word in number.groups())
    return f"{100 * hundreds + tens + units + small}.{tenths}".removesuffix(".0")
