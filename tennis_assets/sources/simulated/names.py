"""Invented names. Different numbers give different names, even as `Surname G.`."""

# Heads and middles have fixed lengths, so no two choices spell the same word. The three counts are
# different primes, so numbers below their product never make the same three choices.
HEADS = (
    "Bal", "Bex", "Bor", "Cal", "Cor", "Cur", "Dal", "Dor", "Dun", "Elv", "Esk", "Fal", "Fen", "Fir", "Gal",
    "Gor", "Gud", "Hal", "Hev", "Hol", "Isk", "Jal", "Jor", "Kal", "Kes", "Kor", "Lan", "Lid", "Lum", "Mal",
    "Mer", "Mor", "Nal", "Nev", "Nor", "Olv", "Orm", "Pal", "Pel", "Por", "Quo", "Ral", "Ren", "Rud", "Sal",
    "Sev", "Sol", "Tal", "Tor", "Tul", "Ulm", "Val", "Ven", "Wil", "Yar", "Zan", "Zor", "Arv", "Emb",
)  # fmt: skip
MIDDLES = (
    "ba", "be", "bi", "bo", "bu", "da", "de", "di", "do", "du", "ka", "ke", "ki", "ko", "ku", "ma", "me",
    "mi", "mo", "mu", "ta", "te", "ti", "to", "tu", "va", "ve", "vi", "vo", "vu", "ar", "en", "il", "or",
    "us", "an", "el",
)  # fmt: skip
TAILS = (
    "berg", "by", "court", "dal", "dez", "field", "ford", "gard", "holm", "kov", "land", "lini", "lund",
    "mann", "mont", "nen", "netti", "quist", "rescu", "rez", "rini", "ros", "ski", "son", "stad", "ston",
    "tier", "vic", "ville", "wick", "worth",
)  # fmt: skip
GIVEN = {
    "atp": (
        "Anton", "Bruno", "Caspar", "Dario", "Emil", "Felix", "Goran", "Hugo", "Ivo", "Jonas", "Kai",
        "Luca", "Milo", "Nico", "Oskar", "Pavel",
    ),
    "wta": (
        "Alma", "Bianca", "Clara", "Dana", "Elin", "Freya", "Greta", "Hana", "Ines", "Jana", "Kira", "Lena",
        "Mira", "Nora", "Olga", "Petra",
    ),
}  # fmt: skip
WORDS = len(HEADS) * len(MIDDLES) * len(TAILS)


def invented_word(number: int) -> str:
    return (
        HEADS[number * 7 % len(HEADS)] + MIDDLES[number * 11 % len(MIDDLES)] + TAILS[number * 5 % len(TAILS)]
    )


def player_name(tour: str, number: int) -> tuple[str, str]:
    """The given name and surname. A surname comes round again only with another initial."""
    cycle, word = divmod(2 * number + (tour == "wta"), WORDS)
    given = GIVEN[tour]
    return given[(word // 2 * 5 + cycle) % len(given)], invented_word(word)


def town(number: int) -> str:
    return f"Port {invented_word(WORDS - 1 - number)}"
