"""Which known competition a file is of. Many countries have a Premier League or a Serie A."""

from __future__ import annotations

import re
from collections.abc import Collection

from core.league.clubs import Country
from core.league.competitions import COMPETITIONS, Competition
from core.league.names import country_of_clubs, spelling

# All of these patterns are for a name's spelling, which has no case, accents or punctuation.
_COUNTRIES = {
    Country.ENGLAND: "england|english|eng|efl|epl|sky bet",
    Country.SPAIN: "spain|spanish|esp|espana",
    Country.ITALY: "italy|italian|ita|italia",
    Country.GERMANY: "germany|german|ger|deu|deutsche|deutschland",
    Country.FRANCE: "france|french|fra",
    Country.SCOTLAND: "scotland|scottish|sco|spfl",
    Country.AUSTRIA: "austria|austrian|aut|osterr|osterreich|osterreichische",
    Country.BELGIUM: "belgium|belgian|bel|belgie|belgique|jupiler",
    Country.NETHERLANDS: "netherlands|dutch|holland|nederland|ned",
    Country.PORTUGAL: "portugal|portuguese|por",
    Country.TURKEY: "turkey|turkish|turkiye|tur",
    Country.BRAZIL: "brazil|brazilian|brasil|brasileiro|bra",
}
_NAMES_OF_ONE_COUNTRY = {
    Country.SPAIN: "la ?liga",
    Country.NETHERLANDS: "eredivisie",
    Country.BRAZIL: "brasileirao",
}
_SPONSORS = re.compile(
    r"\b(?:barclays|tim|enilive|santander|ea sports|uber eats|mcdonalds|tipico|admiral|cinch"
    r"|ladbrokes|william hill|betclic|bwin|trendyol|betano|vriendenloterij"
    r"|the|of|de|di|fussball|football|campeonato|season)\b"
)
_YEARS = re.compile(r"(?<![0-9])(?:[0-9]{4}(?: [0-9]{2}(?:[0-9]{2})?)?|[0-9]{2} [0-9]{2})(?![0-9])")
# The same clubs field all these sides.
_SIDES = {
    "women": r"\b(?:wom[ae]ns?|ladies|girls|frauen|femminile|fem[ei]nin[aeo]?s?|vrouwen|w)\b|女",
    "youth": r"\b(?:youth|junior\w*|academy|primavera|juvenil|jugend|(?:u|under|sub) ?[0-9]+s?)\b|青年",
    "reserves": r"\b(?:reserves?|development)\b|预备|預備",
    "other": r"\b(?:veterans?|vets|futsal|esports|fantasy)\b",
}
_CUP = re.compile(
    r"(?<!league and )\b(?:cup|trophy|shield|vase|plate|bowl)\b(?!.*\b(?:league|division)\b)"
    r"|pokal\b|\b(?:copa|coupe|coppa|taca|beker|supercup|supercopa)\b|[杯盃]"
)
_LOWER_TIER = re.compile(r"\b(?:[2-9]|ii|b|two|zweite|hypermotion|smartbank|challenger)\b")


def without_years(name: str) -> str:
    """Its spelling."""
    return " ".join(_YEARS.sub("", spelling(name)).split())


def sides_named(name: str) -> set[str]:
    """Such as "women". A league of men's first teams names none."""
    return {side for side, pattern in _SIDES.items() if re.search(pattern, spelling(name))}


def is_a_cup(name: str) -> bool:
    return bool(_CUP.search(spelling(name)))


def may_be_called(competition: Competition, division: str) -> bool:
    """By the name alone, in which other words may be a sponsor's."""
    name = without_years(division)
    if name == competition.file_code:
        return True
    rest, has_its_name = re.subn(rf"\b(?:{competition.in_files})\b", "", name)
    is_another = sides_named(name) or _LOWER_TIER.search(rest) or is_a_cup(name)
    return bool(has_its_name) and not is_another


def competition_in_file(division: str, country: str, teams: Collection[str]) -> Competition | None:
    """`division` and `country` are as the file gives them, and `country` may be empty."""
    name = without_years(division)
    stated = _country_named(spelling(country) if country else name, _COUNTRIES)
    if not stated and not country:
        stated = _country_named(name, _NAMES_OF_ONE_COUNTRY)
    of_clubs = country_of_clubs(teams)
    for competition in COMPETITIONS.values():
        if (country or stated) and stated is not competition.country:
            continue
        if name == competition.file_code and (stated or not competition.file_code_is_common):
            return competition
        is_borne_out = of_clubs is competition.country or (
            stated and not _other_words(competition, name)
        )
        if is_borne_out and may_be_called(competition, name):
            return competition
    return None


def _country_named(text: str, patterns: dict[Country, str]) -> Country | None:
    named = (country for country, words in patterns.items() if re.search(rf"\b(?:{words})\b", text))
    return next(named, None)


def _other_words(competition: Competition, name: str) -> list[str]:
    """They may be a new sponsor's, or make it another league, as in Northern Premier League."""
    own_words = rf"\b(?:{competition.in_files}|{_COUNTRIES[competition.country]})\b"
    return _SPONSORS.sub("", re.sub(own_words, "", name)).split()
