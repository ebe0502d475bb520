"""Reads the number that follows the name of a test, as in `Hb 84 from 126`."""

import re

from pvmart.notes.spoken_numbers import in_digits

HEMOGLOBIN, INR, PRESSURE = "hemoglobin", "inr", "systolic pressure"
_PLAUSIBLE = {HEMOGLOBIN: (1.5, 25), INR: (0.5, 30), PRESSURE: (30, 300)}
# In `repeat Hb in 6 hours` and `INR at 14:00`, the number is a time.
_TIME = (
    r":\d\d|(?<!\d\d)/(?:7|24|52)\b"
    r"| ?(?:-\s?\d+ ?)?(?:min(?:ute)?s?|(?<=\d)h|hrs?|hours?|days?|w(?:ee)?ks?|months?|[ap]m)\b"
)
_NUMBER = rf"(\d{{1,3}}(?:[.,]\d{{1,2}})?)(?![\d%]|\.\d|{_TIME})"
_FILLER = (
    r"(?:[\s:?=(<>~,*↓↑-]|\b(?:is|was|of|at|now|today|has|had|level|only|on|arrival|admission|came"
    r"|back|low|high|down|up|dropped|drop|fell|fallen|fall|decreased|from|to|by|elevated|raised"
    r"|supratherapeutic|stable|nadir|returned|found|be|critical|greater|than|over|just|here|this|morning"
    r"|drifted|declined|initial|initially|repeat|result|resulted|measured|about|around|count|value|as|in|the|gas|vbg|poc|first|second)\b){0,16}"
)
_FIRST = re.compile(rf"({_FILLER}){_NUMBER}\s*(mmol)?", re.I)
_SECOND = re.compile(
    r"(?:[\s(,;]|g/d?l|/l|\b(?:l|today|now|down|a|her|his|which|is|on|at|arrival|admission|discharge|initially)\b){0,14}"
    r"(?:(to|-*>|→|then|and(?: then| now| is| later)*)|from"
    r"|having been|compared (?:to|with)"
    r"|against|vs|normally|baseline|b/?l|was|prev\w*|prior|usual\w*|last)"
    rf"(?:[\s:~]|\b(?:a|her|his|baseline|of|was|hb|hgb|week|month)\b){{0,8}}"
    rf"{_NUMBER}(?!/\d| ?(?:units?|u\b))",
    re.I,
)
_IS_FALL = re.compile(r"\b(?:drop|fall|down)(?: of)?[\s>~]*$", re.I)
_DROP = re.compile(rf"(?:[\s(,]|g/d?l)*(?:down|a (?:drop|fall) of)(?: by)? {_NUMBER}", re.I)
_GRAMS_PER_MMOL = 1.611
_LONGEST_RESULT = 120


def read_measure(concept: str, text: str, start: int) -> tuple[float | None, float | None]:
    """The value, and for hemoglobin how far it has fallen, both in g/dL."""
    text = text[start : start + _LONGEST_RESULT]
    if not (first := _FIRST.match(text)):
        text = in_digits(text)
        first = _FIRST.match(text)
    if not first:
        return None, None
    value, fall = float(first[2].replace(",", ".")), None
    if concept == HEMOGLOBIN:
        value, words = _in_grams(value, first[3]), first[1].lower().split()
        if "by" in words or _IS_FALL.search(first[1]):
            return None, value / 10 if value >= 10 else value
        if drop := _DROP.match(text, first.end()):
            fall = float(drop[1].replace(",", "."))
            fall = fall / 10 if fall >= 10 else fall
        elif second := _SECOND.match(text, first.end()):
            other = _in_grams(float(second[2].replace(",", ".")), first[3])
            earlier, value = (value, other) if second[1] else (other, value)
            fall = round(earlier - value, 2) if earlier > value else None
        elif words[-1:] == ["from"]:
            return None, None
    lowest, highest = _PLAUSIBLE[concept]
    return (round(value, 2), fall) if lowest <= value <= highest else (None, None)


def _in_grams(value: float, mmol: str | None) -> float:
    if mmol:
        return value * _GRAMS_PER_MMOL
    return value / 10 if value > _PLAUSIBLE[HEMOGLOBIN][1] else value
