"""Well-known clubs by country, with their other names.

These decide which teams of a league's files are one team, so a new name may merge teams that are
stored as two. A club's first name is short enough for a phone. Commas and lines part clubs.
"""

from enum import Enum, auto

from core.league.clubs import big_four, britain, chinese, elsewhere, nicknames


class Country(Enum):
    ENGLAND = auto()
    SCOTLAND = auto()
    SPAIN = auto()
    ITALY = auto()
    GERMANY = auto()
    FRANCE = auto()
    NETHERLANDS = auto()
    PORTUGAL = auto()
    AUSTRIA = auto()
    BELGIUM = auto()
    TURKEY = auto()
    BRAZIL = auto()


# Other names of one word are towns' or everyday words, which any team may go by.
UNMISTAKABLE_WORDS = (
    *("Arsenal", "Chelsea", "Everton", "Liverpool", "Tottenham", "Barcelona", "Juventus", "Napoli"),
    *("Internazionale", "Bayern", "Leverkusen", "Dortmund", "PSG", "Anderlecht", "Hibernian"),
)


def _clubs(text: str) -> tuple[tuple[str, ...], ...]:
    clubs = text.strip().replace(", ", "\n").splitlines()
    return tuple(tuple(club.split(" = ")) for club in clubs)


CLUBS_IN = {
    Country.ENGLAND: _clubs(britain.ENGLAND),
    Country.SCOTLAND: _clubs(britain.SCOTLAND),
    Country.SPAIN: _clubs(big_four.SPAIN),
    Country.ITALY: _clubs(big_four.ITALY),
    Country.GERMANY: _clubs(big_four.GERMANY),
    Country.FRANCE: _clubs(big_four.FRANCE),
    Country.NETHERLANDS: _clubs(elsewhere.NETHERLANDS),
    Country.PORTUGAL: _clubs(elsewhere.PORTUGAL),
    Country.AUSTRIA: _clubs(elsewhere.AUSTRIA),
    Country.BELGIUM: _clubs(elsewhere.BELGIUM),
    Country.TURKEY: _clubs(elsewhere.TURKEY),
    Country.BRAZIL: _clubs(elsewhere.BRAZIL),
}
CLUBS = tuple(club for clubs in CLUBS_IN.values() for club in clubs)
NAMES_FOR_ASKING = (*_clubs(chinese.ONLY_FOR_ASKING), *_clubs(nicknames.NICKNAMES))
