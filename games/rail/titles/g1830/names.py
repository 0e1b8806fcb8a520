"""What else players call this title's places, companies and privates."""

OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "SV": ("SVR", "SVNRR"),
    "CS": ("C&SL", "CSL", "CStL"),
    "DH": ("D&H",),
    "MH": ("M&H",),
    "CA": ("C&A",),
    "BO": ("B&O",),
    "PRR": ("Pennsy",),
    "CPR": ("CP",),
    "NYNH": ("New Haven", "NH", "NNH", "NYNHH"),
    "A9": ("Canadian West",),
    "I1": ("Gulf",),
}
