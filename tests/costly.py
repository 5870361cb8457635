"""Messages that are costly to read or to answer, and a chat that is as full as it may be."""

from hypothesis import strategies as st

from bot.features.registry import COMMANDS
from tests.strategies import one_of, spelled

DEEP_SEARCH = "(d9+40)d(d32+20)!p>9kh29dl3dh7cs=12cs=5f=3f=15"
_DICE = [
    DEEP_SEARCH,
    "50#" + "+".join(["1"] * 60) + "+d2",
    "50#200d6kh100",
    "10#1000d6km500 # " + "长" * 900,
    "50#3d1000000rr>1",
    "d6 a" + ">" * 990,
    "+".join(["wide0"] * 160),
    "wide" + "0" * 990,
    ";".join(["v5 40 hunger 5"] * 50),
    "d100000",
    "50#attack +7 dmg 50d100 once 99d100 hp 999d100",
    "attack +7 ac 15 dmg 1d2 hp 9000",
    "1d20-10 until 300",
    "50#until 1/200",
    "until 1/3000",
    ";".join(["d100000"] * 5),
    ";".join(["attack +7 dmg 99d99"] * 5),
    ";".join(["+".join(["ndn"] * 45)] * 5) + " for n 1..60",
    "(n)d999kh9 for n 941..1000",
    "for n 1," * 120,
    "compare " + "d6 or " * 160,
    "50#risk 200 vs 200",
    ";".join(["gacha 0% pity 1000 soft 1 0.0001%"] * 28),
    "w40k attacks 200 hit 2 wound 2 save 6 dmg 5d6",
    "genesys 8 green 8 yellow 8 blue 8 purple 8 red 8 black",
    "wod 100 again 8 rote",
    "sr 100 edge 20",
    "1d20 " + "at least 3 or " * 70,
    "d6 and " * 140,
    "2d6" + "重掷1，" * 240,
    "5d6 " + "a pair or " * 99,
    "60 card deck " + "4 aces and " * 89,
    "how many attacks, +7 vs ac 15, 2d6 " + "drop 3 hp " * 96,
    "the " * 12 + "if " * 310,
    "[[d6 halved]]" * 50,
    "d6r2+" * 199 + "1",
    "50#let a = d6; " + "a+" * 146 + "a",
    "let a = 9d9; " + "+".join(f"count(a > nth(a, {rank}))" for rank in range(12)),
    "50#" + "+".join(["alike(9d9)"] * 20),
    "+".join(["{999#d6}"] * 9),
    "let a = d6; " + "abs(" * 30 + "a" + ")" * 30,
    "alike(deal(1000, " + ", ".join(f"9000 k{number}" for number in range(90)) + "))",
    "beats(1000d1000, 1000d1000)",
    "50#spell dc 15 dmg 8d6 at Goblins",
    "50#attack +7 dmg 9d9 once 9d9 at Goblin 1",
    "8d6 at " + "Goblin 1-50, " * 59 + "Goblin 1",
    "8d6 " + "at Goblim " * 99,
    "8d6 " + "dc 15 dex save " * 60 + "at Goblins",
]
KNOWN = {
    **dict.fromkeys(["roll", "odds", "secret", "inline"], _DICE),
    "char": [
        "show",
        "list",
        "export",
        f"set wide0 = {DEEP_SEARCH}",
        "set " + " ".join(f"v{number}a = dex+{number}" for number in range(60)),
        "set proficient " + "stealth " * 120,
        "set deep " + "(" * 290,
        "set " + "hp -1 " * 160,
        "new " + "Ann " * 240,
        "unset " + "value " * 160,
        "use " + "Ann" * 300,
    ],
    "macro": [
        "list",
        f"save wide0 {DEEP_SEARCH}",
        "save deep(a,b,c) " + "adb reroll c+" * 70 + "1",
        "delete " + "wide" * 240,
        "export",
    ],
    "init": [
        "add Orc " + "1 " * 490,
        "add Orc " + "hp 1+" * 190,
        "add " + "hiddan " * 140,
        f"join {DEEP_SEARCH}",
        "remove " + "Rat " * 240,
        "condition " + ", ".join(f"{'Rat' * 9} {number}" for number in range(1, 30)) + " prone",
        "list",
    ],
    "hp": [
        f"{'Rat' * 9} 1 -{DEEP_SEARCH}",
        f"{'Rat' * 9} 1," * 30 + " max 9",
        "-" * 990,
        "抽" * 990,
        "1" * 990,
    ],
    "promote": ["d6!" * 330, "5of7 " + "60% " * 245, "5胜" * 490, "15of30 target 80% by round"],
    "child": ["add " + "Ann " * 14, "add Ann 500of1000", "Ann " * 240, "list"],
    "board": ["5of7 " + "; ".join(f"Ann{'e' * n} 3-1" for n in range(17)), "Ann 3-1; " * 400, ""],
    "ladder": ["; ".join(f"{kyu}k 500of1000" for kyu in range(1, 31)), ""],
    "league": [
        "result " + "Club 1 1-0 Club 2; " * 300,
        "team " + "Club " * 190,
        "table",
        "results " + "Club 1 " * 850,
        "load " + "x as " * 1190,
        "new L: " + "a," * 2990,
        "rename " + "a to " * 195,
        "start " + "a," * 490,
        "follow " + "mon 9, " * 42,
        "reporters add " + " ".join(f"@a{number}" for number in range(170)),
    ],
    "table": [
        "roll 20#wide0",
        "show wide0",
        "save t " + "[[9d9]] [[wide0]], " * 200,
        "roll " + "x " * 490,
    ],
    "pick": ["a," * 200, "199 of " + ",".join(map(str, range(200))), "or " * 330, "[[" * 490],
    "history": ["50"],
    "cthulhu": [
        "set " + "".join(f"{chr(0x4E00 + number)}技50" for number in range(290)),
        "set " + "力量50" * 990,
        "set " + "hp9 hp+9d9 " * 20,
        "set " + "a-" * 1990,
        "check 50#b2 侦查60 " + "困 " * 480,
        "check " + "b" * 990,
        "versus 199,b2 199,p2",
        "sanity b2 9d99/10d100 50",
        "improve " + " ".join(f"{chr(0x4E00 + number)}50+9d9/10d10" for number in range(20)),
        "investigator 10",
    ],
    "session": ["export"],
}

_DICE_WORDS = (
    "d6 d20 9d9 1000d6 d1000000 (d9) d( ) { } [ ] , ; # ! !! !p kh3 dl2 rr1 ro<3 cs>4 f1 ds6 min2"
)
_DICE_WORDS += " let a = if then else alike( count( beats( deal( cards from with"
_DICE_WORDS += " until hp once spell save"
_DICE_WORDS += " + - * / 1 99 > >= vs dc adv crit in of 50# max( wide1 attack dmg coc v5 stats 优势"
_DICE_WORDS += (
    " [[ ]] reroll 1s drop lowest twice half and or then plus dice fire 5% not 至少 三个 出"
)
_DICE_WORDS += " pair straight same until cards deck draw hp save ac kill 对子 张 抽 多少次"
_WORDS = {
    "char": "set new unset dex 14 +2 = ( ) , ; + prof proficient saves stealth save coc 侦查 1d8 attack dmg a1",
    "hp": "Rat 1 , - + = 7 2d6 / temp max crit fire undo 临时 " + "Rat" * 9,
    "promote": "5of7 500of1000 3-1 60% W L bye 5k to 1d tries 3 target 80% form 12/20 7局 5胜 级 赢了 top players 100",
    "child": "add show share remove list Ann 乐乐 4k 2级 5of7 500of1000",
    "board": "add clear Ann Ben 乐乐 5of7 500of1000 3-1 2级 ; , top 20% rounds 7",
    "cthulhu": "侦查 困难 奖励骰 b p2 3# 60 +10 - 1/1d6 hp san & = : ( ) , @Ann vs show del spot hidden spend luck 5 点",
    "table": "save add rename to roll show wide0 t 1-50 51 + 2d6 ; , [[ ]] # x3 gold",
    "pick": "2 of a , ; and or 1-100 between number 从 中 选 两个 和 一",
    "ladder": "1k 2-5k 9d 5of7 500of1000 ; 7局5胜 级 reset",
    "league": "Club 1 2 63 1-0 v vs beat ; = 2026-09-01 +0.3 for meetings relegation h2h 积分榜",
}

_number = st.integers(0, 60)
_modifier = spelled(
    "{}{}", one_of("kh kl km dh dl cs= cs> f= ds> ro rr rr> min max !> !p> !!> !o"), _number
)
_size = one_of("6 20 50 1000 (d32+20) (d9) (d999) {1,2,2,5,9}")
_term = spelled(
    "{}d{}{}", one_of("1 9 40 1000 (d9+40)"), _size, st.lists(_modifier, max_size=9).map("".join)
)
_well_formed_dice = spelled(
    "{}{}{}",
    st.sampled_from(["", "", "5#", "50#"]),
    st.lists(_term, min_size=1, max_size=4).map("+".join),
    st.sampled_from(["", "", " >= 9", " vs 9d9", " = 9 in 50"]),
)


def _repetitions(words):
    piece = st.lists(st.sampled_from([*words.split(), " "]), min_size=1, max_size=4).map("".join)
    repeated = st.builds(str.__mul__, piece, st.integers(1, 8) | st.integers(1, 400))
    return st.lists(repeated, max_size=5).map("".join)


def texts_for(name):
    """What might follow a command, up to its limit."""
    command = COMMANDS.find(name)
    openings = [example.text for example in command.examples]
    for subcommand in command.subcommands:
        openings += [subcommand.name, f"{subcommand.name} wide0"]
    rest = (
        _repetitions(_WORDS[name])
        if name in _WORDS
        else _repetitions(_DICE_WORDS) | _well_formed_dice
    )
    opening = st.just("") | st.sampled_from(openings or [""])
    return spelled("{} {}", opening, rest).map(lambda text: text[: command.max_length])


async def fill_chat(bot):
    wide = "+".join(["d6"] * 60) + " # " + "x " * 400
    macros = "".join(f"wide{number} = {wide}\n" for number in range(200)).encode()
    values = "".join(f"value{number} = dex+prof+{number}\n" for number in range(230))
    character = f"name = Wide\n16 14 15 10 12 8 level 5 hp 44\n{values}".encode()
    clubs = "; ".join(f"Club {number} 1-0 Club {number + 32}" for number in range(32))
    for message, files in (
        ("/macro import", [("macros.txt", macros)]),
        ("/table save", [("wide0.txt", b"[[9d9]] [[2#wide0]] and some more words\n" * 200)]),
        ("/char import", [("character.txt", character)]),
        ("/session start", []),
        ("/init add " + "Rat" * 9 + " 1d20 x49", []),
        (f"/league load {clubs}", []),
        *[("/roll 50#d20 # " + "长" * 900, [])] * 40,
    ):
        assert (await bot.say(message, files=files)).ok, message


def priced_job(seconds, allowance):
    allowance.budget().pay(seconds)
    return seconds
