"""What an investigator starts with, in Call of Cthulhu's 7th edition."""

from __future__ import annotations

from core.tabletop.character import HIT_POINTS, MAX_HIT_POINTS, SANITY, Character

LUCK = "luck"
CHARACTERISTICS = ("str", "con", "siz", "dex", "app", "int", "pow", "edu", LUCK)
DAMAGE_BONUS = "db"
BUILD = "build"
MAGIC_POINTS = "mp"
MYTHOS = "cthulhu_mythos"
NOT_CHECKS = (MAGIC_POINTS, DAMAGE_BONUS, BUILD, "mov", "age")

_SKILLS_BY_BASE = {
    0: f"credit_rating {MYTHOS}",
    1: """anthropology archaeology artillery astronomy biology botany chemistry cryptography
        demolitions diving electronics engineering forensics geology hypnosis locksmith medicine
        meteorology operate_heavy_machinery other_language pharmacy physics pilot psychoanalysis
        read_lips science zoology""",
    5: """accounting acting animal_handling appraise art_and_craft computer_use disguise fast_talk
        fine_art forgery history law occult photography ride whip""",
    10: """chainsaw electrical_repair flail flamethrower heavy_weapons machine_gun mathematics
        mechanical_repair natural_world navigate persuade psychology sleight_of_hand survival
        track""",
    15: "axe bow charm garrote intimidate submachine_gun",
    20: "climb drive_auto handgun jump library_use listen spear stealth swim sword throw",
    25: "brawl rifle spot_hidden",
    30: "first_aid",
}
_BASES = {skill: str(base) for base, skills in _SKILLS_BY_BASE.items() for skill in skills.split()}
# By the highest sum of strength and size that has it.
_BUILDS = {64: -2, 84: -1, 124: 0, 164: 1, 204: 2}
_POINTS_A_FURTHER_BUILD = 80


def base_skills(character: Character) -> dict[str, str]:
    skills = dict(_BASES)
    if "dex" in character.values:
        skills["dodge"] = "dex/2"
    if "edu" in character.values:
        skills["own_language"] = "edu"
    if "pow" in character.values:
        skills[SANITY] = "pow"
    return skills


def derived(character: Character) -> dict[str, str]:
    values = character.values
    found: dict[str, str] = {}
    if "con" in values and "siz" in values:
        found |= {MAX_HIT_POINTS: "(con+siz)/10", HIT_POINTS: MAX_HIT_POINTS}
    if "pow" in values:
        found[MAGIC_POINTS] = "pow/5"
    strength, size = (values[key].plain_number if key in values else None for key in ("str", "siz"))
    if strength and size:
        build = _build_of(strength + size)
        found |= {BUILD: str(build), DAMAGE_BONUS: _damage_bonus_of(build)}
    return found


def _build_of(points: int) -> int:
    for highest, build in _BUILDS.items():
        if points <= highest:
            return build
    return 3 + (points - max(_BUILDS) - 1) // _POINTS_A_FURTHER_BUILD


def _damage_bonus_of(build: int) -> str:
    if build <= 0:
        return str(build)
    return "1d4" if build == 1 else f"{build - 1}d6"
