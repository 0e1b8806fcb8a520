"""What else players call this title's places, companies and privates."""

OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "A": ("Andalucian", "Andalusian", "Andalucian Railway"),
    "A14": ("Lisbon",),
    "A16": ("port",),
    "B9": ("Oporto",),
    "C2": ("Coruña", "A Coruña", "Corunna"),
    "C4": ("Ourense",),
    "E18": ("Seville",),
    "G18": ("Cordova",),
    "J1": ("port",),
    "J3": ("Donostia",),
    "L7": ("Saragossa",),
    "N7": ("Lleida",),
    "P7": ("Girona",),
}
