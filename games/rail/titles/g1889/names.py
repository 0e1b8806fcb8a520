"""What else players call this title's places, companies and privates."""

OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "437": ("port",),
    "MF": ("Ferry",),
    "C4": ("Ozu",),
    "F3": ("Saijo",),
    "F9": ("Kochi",),
    "J5": ("Ritsurin Koen",),
}
