"""Cell types: text as designers type it, to values."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from chronodeck.errors import Message
from chronodeck.tables.words import YES_OR_NO, Words, is_nothing, quote

LARGEST_ID = 2**31 - 1
DEEPEST_JSON = 12
MOST_IDS = 1000
_NOISE = 1e-13

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_GROUPED_BY_DOTS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_GROUPED_BY_SPACES = re.compile(r"[+-]? ?[1-9]\d{0,2}( \d{3})+([.,]\d+)?")
_TWO_NUMBERS = re.compile(r"\d[.,]? [.,]?\d")
_DECIMAL = re.compile(r"[+-]?(\d++\.?+\d*+|\.\d++)([eE][+-]?\d{1,3})?")
_LIST_SEPARATOR = re.compile(r"[,/;|\n]")
_REPEATED = re.compile(r"(.+?)\s*[x×*]\s*(\d{1,3})", re.IGNORECASE)
_JSON_TEXT = re.compile(r'"(?:[^"\\]|\\.)*+"?')


@dataclass(frozen=True)
class Context:
    """What reading a cell may need to know."""

    words: Mapping[str, Words] = field(default_factory=dict)
    decimal_commas: bool = False  # the file is separated by semicolons


def context_of(info: ValidationInfo) -> Context:
    return info.context if isinstance(info.context, Context) else Context()


def number(value: object, decimal_commas: bool = False, whole: bool = False) -> float:
    if isinstance(value, bool):
        raise ValueError(Message("{value} is not a number.", value=quote(value)))
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split()).replace("−", "-")
    if _TWO_NUMBERS.search(text) and not _GROUPED_BY_SPACES.fullmatch(text):
        raise ValueError(
            Message("{value} is several numbers; separate a list with slashes.", value=quote(value))
        )
    text = text.replace(" ", "")
    by_commas, by_dots = _GROUPED.fullmatch(text), _GROUPED_BY_DOTS.fullmatch(text)
    if by_dots and (whole or by_dots[2] or text.count(".") > 1) and decimal_commas:
        text = text.replace(".", "").replace(",", ".")
    elif by_commas and (whole or by_commas[2] or text.count(",") > 1 or not decimal_commas):
        text = text.replace(",", "")
    elif (by_commas or by_dots) and decimal_commas:
        raise ValueError(
            Message(
                "{value} could be thousands or a decimal; write it with no separator, or with "
                "another number of decimals.",
                value=quote(value),
            )
        )
    else:
        text = text.replace(",", ".")
    if not _DECIMAL.fullmatch(text) or not math.isfinite(float(text)):
        raise ValueError(Message("{value} is not a number.", value=quote(value)))
    exact = _without_noise(float(text))
    if whole and not exact.is_integer():
        raise ValueError(Message("{value} is not a whole number.", value=quote(value)))
    return exact


def _without_noise(value: float) -> float:
    """A formula's 0.30000000000000004 is 0.3, and its 5.55e-17 is 0."""
    meant = float(f"{value:.10g}") if abs(value) > _NOISE else 0.0
    return meant if not meant or math.isclose(value, meant, rel_tol=_NOISE) else value


def _has_percent_sign(value: object) -> bool:
    return str(value).rstrip().endswith(("%", "％"))


def _bare(value: object, context: Context) -> float:
    digits = str(value).rstrip()[:-1] if _has_percent_sign(value) else value
    return number(digits or value, context.decimal_commas)


def _number(value: object, info: ValidationInfo) -> float:
    return number(value, context_of(info).decimal_commas)


def _whole(value: object, info: ValidationInfo) -> int:
    return int(number(value, context_of(info).decimal_commas, whole=True))


def _ratio(value: object, info: ValidationInfo) -> float:
    return round(_bare(value, context_of(info)) / (100 if _has_percent_sign(value) else 1), 12)


def _share(value: object, info: ValidationInfo) -> float:
    ratio = _ratio(value, info)
    if ratio > 1 and not _has_percent_sign(value):
        raise ValueError(
            Message(
                "{value} could mean {ratio:g}% or {scaled:g}%; write the one you mean.",
                value=quote(value),
                ratio=ratio,
                scaled=ratio * 100,
            )
        )
    return ratio


def _unambiguous(value: object, context: Context) -> float:
    points = _bare(value, context)
    if 0 < abs(points) < 1 and not _has_percent_sign(value):
        raise ValueError(
            Message(
                "{value} could mean {points:g}% or {scaled:g}%; write the one you mean.",
                value=quote(value),
                points=points,
                scaled=points * 100,
            )
        )
    return points


def _percent(value: object, context: Context, most: float = 100_000) -> float:
    points = _unambiguous(value, context)
    if not 0 <= points <= most:
        raise ValueError(
            Message("{value} is not from 0% to {most:,.0f}%.", value=quote(value), most=most)
        )
    return round(points / 100, 12)


def chance(value: object, context: Context) -> float:
    return _percent(value, context, 100)


def _read_by(read: Callable[[object, Context], float]) -> BeforeValidator:
    return BeforeValidator(lambda value, info: read(value, context_of(info)))


def split(value: object) -> list[str]:
    """A list, whether in JSON or separated by commas, slashes or semicolons."""
    if isinstance(value, list):
        return [str(item) for item in value]
    items = _LIST_SEPARATOR.split(str(value).strip().removeprefix("[").removesuffix("]"))
    return [" ".join(item.split()) for item in items if not is_nothing(item)]


def repeated(item: str) -> tuple[str, int]:
    """`9001x3` as the item and its count."""
    match = _REPEATED.fullmatch(item)
    return (match[1], int(match[2])) if match else (item, 1)


def id_list(value: object) -> tuple[int, ...]:
    ids: list[int] = []
    for item, count in map(repeated, split(value)):
        ids += [int(number(item, whole=True))] * count
        if len(ids) > MOST_IDS:
            raise ValueError(Message("It lists more than {limit:,} ids.", limit=MOST_IDS))
    return tuple(ids)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(Message("The JSON has the key {key} twice.", key=quote(key)))
        data[key] = value
    return data


def json_value(value: object) -> Any:
    # Word processors and spreadsheets curl quotes as they are typed.
    text = str(value) if '"' in str(value) else re.sub("[“”]", '"', str(value))
    depth = 0
    for bracket in re.findall(r"[][{}]", _JSON_TEXT.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST_JSON:
            raise ValueError(
                Message("The JSON is nested more than {limit} deep.", limit=DEEPEST_JSON)
            )
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(
            Message("Broken JSON at character {at}: {msg}.", at=error.pos + 1, msg=error.msg)
        ) from error


def json_object(value: object) -> dict[str, Any]:
    data = json_value(value)
    if data is not None and not isinstance(data, dict):
        raise ValueError(Message("The JSON must be an object, such as {}."))
    return data or {}


@dataclass(frozen=True)
class WordOf:
    """Reads one of the words that the pack's own rule tables define."""

    vocabulary: str

    def __call__(self, value: object, info: ValidationInfo) -> str:
        return context_of(info).words[self.vocabulary].read(value)


def word_of(vocabulary: str) -> BeforeValidator:
    return BeforeValidator(WordOf(vocabulary))


def without_unit(unit: str) -> BeforeValidator:
    """Drops the unit that a column is in anyway."""

    def read(value: object) -> object:
        if not isinstance(value, str):
            return value
        return re.sub(unit, "", value, flags=re.IGNORECASE) or value

    return BeforeValidator(read)


def between(low: float, high: float) -> Any:
    return Field(ge=low, le=high)


NOT_NEGATIVE = Field(ge=0)

Whole = Annotated[int, BeforeValidator(_whole)]
Id = Annotated[Whole, Field(ge=1, le=LARGEST_ID)]
Count = Annotated[Whole, Field(ge=0, le=10**9)]
Amount = Annotated[float, BeforeValidator(_number), Field(ge=0, le=10**9)]
Positive = Annotated[Amount, Field(gt=0)]
Points = Annotated[float, _read_by(_bare), Field(ge=-100_000, le=100_000)]  # 7 or 7%
Value = Annotated[float, _read_by(_unambiguous), Field(ge=-100_000, le=100_000)]
Ratio = Annotated[float, BeforeValidator(_ratio), Field(ge=0, le=1000)]  # 0.07 or 7%
Share = Annotated[float, BeforeValidator(_share), Field(ge=0, le=1000)]  # the same; a bare 7 is not
Percent = Annotated[float, _read_by(_percent)]  # 7 or 7%, read as 0.07
Chance = Annotated[float, _read_by(chance)]
Flag = Annotated[bool, BeforeValidator(lambda value: YES_OR_NO.read(value) == "yes")]
Text = Annotated[str, Field(max_length=200), AfterValidator(lambda text: " ".join(text.split()))]
Ids = Annotated[tuple[int, ...], BeforeValidator(id_list)]
Items = Annotated[tuple[str, ...], BeforeValidator(split)]
JsonObject = Annotated[dict[str, Any], BeforeValidator(json_object)]
