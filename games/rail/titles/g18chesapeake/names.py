"""What else players call this title's places, companies and privates."""

OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "B&OR": ("B&O",),
    "C&OC": ("C&O",),
    "CV": ("Vanderbilt",),
    "C-P": ("C&P",),
    "PRR": ("Pennsy",),
    "PLE": ("P&LE",),
    "A3": ("Pittsburgh",),
    "A13": ("West Virginia Coal",),
    "F8": ("Washington", "DC"),
    "J4": ("Philly",),
}
